package install

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"planhooks/runtime/host"
	"planhooks/stdlib/files"
)

// Hook is an entry that runs planhooks.
type Hook struct {
	Moment  string // the host's name for the event
	Command string
	Matcher string        // "" for every tool
	Limit   time.Duration // the host's, or planhooks' own if that is shorter
}

// Survey is what a host makes of one file.
type Survey struct {
	Target
	Hooks   []Hook
	Dropped error  // why the host ignores the file
	Switch  string // the setting that turns the hooks off
	Edited  bool   // a plugin is not as install would write it
}

// Survey reads the file.
func (t Target) Survey() Survey { return t.survey("") }

// survey lists only the hooks for a moment, if one is given, since each costs a parse of its command.
func (t Target) survey(moment string) Survey {
	survey, format := Survey{Target: t}, t.Host.Setup.Format
	if t.Host.Setup.Disabled != nil {
		survey.Switch = t.Host.Setup.Disabled(filepath.Dir(t.Path))
	}
	data, err := files.ReadRegular(t.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist) || (err == nil && len(bytes.TrimSpace(data)) == 0):
		return survey
	case err != nil:
		survey.Dropped = err
		return survey
	case t.Host.Setup.Plugin != nil:
		survey.Hooks, survey.Edited = pluginHooks(data, t.Host), isEdited(data, t.Host)
		return survey
	}
	document, err := parseSettings(files.Text(data), format)
	if err != nil {
		survey.Dropped = err
		return survey
	}
	document.Standardize()
	settings := gjson.ParseBytes(document.Pack())
	if format.Switch != nil {
		survey.Switch = format.Switch(settings)
	}
	survey.Dropped = t.checkTop(settings)
	for name, list := range settings.Get("hooks").ForEach {
		known := slices.ContainsFunc(t.Host.Setup.Events, func(r host.Registration) bool { return r.HostName == name.Str })
		if known {
			survey.readList(name.Str, list, moment == "" || moment == name.Str)
		}
	}
	return survey
}

func (t Target) checkTop(settings gjson.Result) error {
	format := t.Host.Setup.Format
	if format.NoSymlink && isLink(t.Path) {
		return errors.New("it is a symbolic link")
	}
	if format.Versioned && settings.Get("version").Raw != "1" {
		return errors.New(`it lacks "version": 1`)
	}
	if hooks := settings.Get("hooks"); hooks.Exists() && !hooks.IsObject() {
		return errors.New(`"hooks" is not an object`)
	}
	for key := range settings.ForEach {
		if format.OnlyKeys != nil && !slices.Contains(format.OnlyKeys, key.Str) {
			return fmt.Errorf("it has the unknown key %q", key.Str)
		}
	}
	return nil
}

func (s *Survey) readList(moment string, list gjson.Result, wanted bool) {
	format := s.Host.Setup.Format
	s.demand(list.IsArray(), moment, "is not a list")
	for _, item := range list.Array() {
		hooks := []gjson.Result{item}
		if format.Grouped {
			s.demand(item.Get("hooks").IsArray(), moment, `has an entry with no list of "hooks"`)
			hooks = item.Get("hooks").Array()
		}
		matcher := item.Get("matcher")
		s.demand(!matcher.Exists() || matcher.Type == gjson.String, moment, `has a "matcher" that is not a string`)
		for _, hook := range hooks {
			timeout, command, args := hook.Get(format.TimeoutKey), hook.Get("command"), hook.Get("args")
			s.demand(hook.IsObject(), moment, "has an entry that is not an object")
			s.demand(!timeout.Exists() || timeout.Type == gjson.Number, moment, `has a "`+format.TimeoutKey+`" that is not a number`)
			s.demand(!command.Exists() || command.Type == gjson.String, moment, `has a "command" that is not a string`)
			s.demand(!args.Exists() || args.IsArray(), moment, `has "args" that are not a list`)
			if line := commandOf(hook); wanted && isOurs(line) {
				s.Hooks = append(s.Hooks, Hook{moment, line, strings.Trim(matcher.Str, ".*"), limitOf(line, timeout, format)})
			}
		}
	}
}

func (s *Survey) demand(holds bool, moment, otherwise string) {
	if !holds && s.Dropped == nil {
		s.Dropped = fmt.Errorf(`"hooks.%s" %s`, moment, otherwise)
	}
}

func limitOf(line string, timeout gjson.Result, format host.Format) time.Duration {
	limit := format.DefaultTimeout
	if timeout.Type == gjson.Number {
		limit = time.Duration(timeout.Num * float64(format.TimeoutUnit))
	}
	if _, seconds, found := strings.Cut(line, "--timeout "); found {
		limit = min(limit, time.Duration(gjson.Parse(seconds).Num*float64(time.Second)))
	}
	return limit
}

// commandOf gives an entry's line for a POSIX shell, under any host's key for it.
func commandOf(hook gjson.Result) string {
	words := []string{hook.Get("command").Str + hook.Get("bash").Str + hook.Get("exec").Str}
	for _, argument := range hook.Get("args").Array() {
		words = append(words, argument.Str)
	}
	return strings.Join(words, " ")
}

package install

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"planhooks/runtime/event"
	"planhooks/runtime/host"
	"planhooks/stdlib/files"
)

// Hook is an entry that runs planhooks.
type Hook struct {
	HostEvent string // the host's name for the event
	Command   string
	Matcher   string        // "" for every tool
	Limit     time.Duration // the host's, or planhooks' own if that is shorter
}

// HookFile is a settings file or plugin, as its host would read it.
type HookFile struct {
	Target
	Hooks   []Hook
	Dropped error  // why the host ignores the file
	Switch  string // the setting that turns the hooks off
	Edited  bool   // a plugin is not as install would write it
}

// Read finds planhooks' entries in the file, and whatever keeps the host from running them.
func (t Target) Read() HookFile { return t.ReadFor("") }

// Has reports whether the file has the same command for the same event.
func (f HookFile) Has(hook Hook) bool {
	return slices.ContainsFunc(f.Hooks, func(own Hook) bool { return own.HostEvent == hook.HostEvent && own.Command == hook.Command })
}

// IsOutdated reports whether an earlier version wrote the entry. Its lines had the manifest's time limits, and needed a POSIX shell.
func (h Hook) IsOutdated() bool {
	return h.HostEvent != event.SessionEnd && strings.HasPrefix(h.Command, "command -v planhooks") && strings.Contains(h.Command, " --timeout ")
}

// ReadFor lists only the hooks for one event, if one is given, since each costs a parse of its command.
func (t Target) ReadFor(hostEvent string) HookFile {
	file, format := HookFile{Target: t}, t.Host.Setup.Format
	data, err := files.ReadRegular(t.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist) || (err == nil && len(bytes.TrimSpace(data)) == 0):
		return file
	case err != nil:
		file.Dropped = err
		return file
	case t.Host.Setup.Plugin != nil:
		file.Hooks, file.Edited = pluginHooks(data, t.Host), isEdited(data, t.Host)
		return file
	}
	document, err := parseSettings(files.Text(data), format)
	if err != nil {
		file.Dropped = err
		return file
	}
	document.Standardize()
	settings := gjson.ParseBytes(document.Pack())
	if format.Switch != nil {
		file.Switch = format.Switch(settings)
	}
	file.Dropped = t.checkTop(settings)
	for name, list := range settings.Get("hooks").ForEach {
		known := slices.ContainsFunc(t.Host.Setup.AllEvents(), func(r host.Registration) bool { return r.HostName == name.Str })
		if known {
			file.readList(name.Str, list, hostEvent == "" || hostEvent == name.Str)
		}
	}
	return file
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

func (f *HookFile) readList(hostEvent string, list gjson.Result, wanted bool) {
	format := f.Host.Setup.Format
	f.demand(list.IsArray(), hostEvent, "is not a list")
	for _, item := range list.Array() {
		hooks := []gjson.Result{item}
		if format.Grouped {
			f.demand(item.Get("hooks").IsArray(), hostEvent, `has an entry with no list of "hooks"`)
			hooks = item.Get("hooks").Array()
		}
		matcher := item.Get("matcher")
		f.demand(!matcher.Exists() || matcher.Type == gjson.String, hostEvent, `has a "matcher" that is not a string`)
		for _, hook := range hooks {
			timeout, command, args := hook.Get(format.TimeoutKey), hook.Get("command"), hook.Get("args")
			f.demand(hook.IsObject(), hostEvent, "has an entry that is not an object")
			f.demand(!timeout.Exists() || timeout.Type == gjson.Number, hostEvent, `has a "`+format.TimeoutKey+`" that is not a number`)
			f.demand(!command.Exists() || command.Type == gjson.String, hostEvent, `has a "command" that is not a string`)
			f.demand(!args.Exists() || args.IsArray(), hostEvent, `has "args" that are not a list`)
			if line := commandOf(hook); wanted && isOurs(line) {
				tools := strings.Trim(matcher.Str, ".*")
				if tools == "manual" { // the only kind of compaction that Gemini CLI announces truly
					tools = ""
				}
				f.Hooks = append(f.Hooks, Hook{hostEvent, line, tools, limitOf(line, timeout, format)})
			}
		}
	}
}

func (f *HookFile) demand(holds bool, hostEvent, otherwise string) {
	if !holds && f.Dropped == nil {
		f.Dropped = fmt.Errorf(`"hooks.%s" %s`, hostEvent, otherwise)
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
	words := []string{cmp.Or(hook.Get("command").Str, hook.Get("bash").Str, hook.Get("exec").Str)}
	for _, argument := range hook.Get("args").Array() {
		words = append(words, argument.Str)
	}
	return strings.Join(words, " ")
}

package config

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"planhooks/runtime/event"
	"planhooks/stdlib/files"
	"planhooks/stdlib/shell"
)

// Values of the keys mode, on_error, repeat and match.
const (
	Off    = "off"
	Warn   = "warn"
	Ask    = "ask"
	Block  = "block"
	Once   = "once"
	Always = "always"
	All    = "all"
	Any    = "any"
)

const beforeAction = "before_action"

// Times in seconds.
const (
	defaultTimeout     = 2
	defaultGateTimeout = 4
	maxTimeout         = 3600
)

// Settings are the values of a rule's keys.
type Settings struct {
	On                        []string
	Matcher                   string
	Paths, Commands, Branches []string
	Match                     string
	Script, Message           string
	Mode                      string
	Options                   map[string]any
	Timeout                   float64
	OnError, Repeat           string
}

// RuleKeys are the keys of a [rules.NAME] table.
var RuleKeys = []Key[Settings]{
	{
		Name: "on", Doc: "The event, or events, on which the rule runs.",
		Field: func(s *Settings) any { return &s.On }, Choices: append(slices.Clip(event.Names), beforeAction),
	},
	{
		Name: "matcher", Doc: "Tool names joined by |, or a regular expression.",
		Field: func(s *Settings) any { return &s.Matcher }, check: checkMatcher,
	},
	{
		Name: "paths", Doc: "Globs from the repo root on the files that the action touches; ! excludes.",
		Field: func(s *Settings) any { return &s.Paths }, check: func(s *Settings) error { return checkGlobs(s.Paths) },
	},
	{
		Name: "commands", Doc: "Shell commands by program, subcommand and flags, such as \"git push --force\".",
		Field: func(s *Settings) any { return &s.Commands }, check: checkCommands,
	},
	{
		Name: "match", Doc: "With both paths and commands: whether all must match (the default), or any.",
		Field: func(s *Settings) any { return &s.Match }, Choices: []string{All, Any},
	},
	{
		Name: "branches", Doc: "Globs on the current branch; ! excludes.",
		Field: func(s *Settings) any { return &s.Branches }, check: func(s *Settings) error { return checkGlobs(s.Branches) },
	},
	{Name: "script", Doc: "The rule's Lua file, relative to the manifest.", Field: func(s *Settings) any { return &s.Script }},
	{Name: "message", Doc: "A fixed text, in place of a script.", Field: func(s *Settings) any { return &s.Message }},
	{
		Name: "mode", Doc: "Turns the rule off, or all that it says into a reminder, an ask or a denial.",
		Field: func(s *Settings) any { return &s.Mode }, Choices: []string{Off, Warn, Ask, Block},
	},
	{Name: "options", Doc: "Values for the options that the script declares.", Field: func(s *Settings) any { return &s.Options }},
	{
		Name: "timeout", Doc: "Seconds after which the rule is stopped.",
		Field: func(s *Settings) any { return &s.Timeout }, check: checkTimeout,
	},
	{
		Name: "on_error", Doc: "Whether a failure of the rule warns or blocks.",
		Field: func(s *Settings) any { return &s.OnError }, Choices: []string{Warn, Block},
	},
	{
		Name: "repeat", Doc: "Whether a reminder comes once in a while (the default), or always.",
		Field: func(s *Settings) any { return &s.Repeat }, Choices: []string{Once, Always},
	},
}

// RunsOn reports whether the rule is switched on for the named event.
func (s *Settings) RunsOn(name string) bool { return s.Mode != Off && slices.Contains(s.On, name) }

// TimeLimit is how long the rule may run on the named event.
func (s *Settings) TimeLimit(name string) time.Duration {
	seconds := s.Timeout
	if seconds == 0 {
		seconds = defaultTimeout
		if event.IsGate(name) {
			seconds = defaultGateTimeout
		}
	}
	return time.Duration(seconds * float64(time.Second))
}

// FailureKind is what a failure of the rule on the named event amounts to.
func (s *Settings) FailureKind(name string) event.Kind {
	switch {
	case s.OnError == Block:
		return event.Deny
	case s.OnError == Warn || !event.IsGate(name):
		return event.Context
	case s.Message != "":
		return s.InMode(event.Context) // no worse than if it had matched
	}
	return s.InMode(event.Deny)
}

// InMode gives what the rule's mode makes of a finding.
func (s *Settings) InMode(kind event.Kind) event.Kind {
	if kind == event.Allow || kind == event.Notify {
		return kind
	}
	switch s.Mode {
	case Warn:
		return event.Context
	case Ask:
		return event.Ask
	case Block:
		return event.Deny
	}
	return kind
}

// MatchesTool reports whether the matcher takes any of a tool's names.
func (s *Settings) MatchesTool(names ...string) bool {
	if s.TakesAnyTool() {
		return true
	}
	if isRegexp(s.Matcher) {
		return slices.ContainsFunc(names, regexp.MustCompile(s.Matcher).MatchString)
	}
	for listed := range strings.FieldsFuncSeq(s.Matcher, partsNames) {
		if slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, listed) }) {
			return true
		}
	}
	return false
}

// TakesAnyTool reports whether the matcher leaves no tool out.
func (s *Settings) TakesAnyTool() bool {
	return s.Matcher == "" || s.Matcher == "*" || s.Matcher == ".*"
}

func partsNames(c rune) bool { return c == '|' || c == ',' || c == ' ' }

func isRegexp(matcher string) bool { return strings.ContainsAny(matcher, `.*+?^$\()[]{}`) }

func checkMatcher(s *Settings) error {
	if s.TakesAnyTool() || !isRegexp(s.Matcher) {
		return nil
	}
	_, err := regexp.Compile(s.Matcher)
	return err
}

func checkGlobs(patterns []string) error {
	_, err := files.NewGlobs(patterns)
	return err
}

func checkCommands(s *Settings) error {
	var faults []error
	for _, pattern := range s.Commands {
		_, err := shell.ParsePattern(pattern)
		faults = append(faults, err)
	}
	return errors.Join(faults...)
}

func checkTimeout(s *Settings) error {
	if s.Timeout > 0 && s.Timeout <= maxTimeout {
		return nil
	}
	return fmt.Errorf("timeout is in seconds, above 0 and at most %d", maxTimeout)
}

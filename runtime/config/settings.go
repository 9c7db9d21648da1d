package config

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"planhooks/runtime/event"
	"planhooks/stdlib/files"
)

// Values of the keys mode, on_error, repeat and match.
const (
	Off    = "off"
	Log    = "log"
	Warn   = "warn"
	Ask    = "ask"
	Block  = "block"
	Once   = "once"
	Always = "always"
	All    = "all"
	Any    = "any"
)

// Values of the key tracks. Plan is also the value of the key needs.
const (
	Decisions = "decisions" // who writes the decisions in ESCALATIONS.md
	Plan      = "plan"      // the plan that a session is given, its turns and the tasks that it ticks
	Checks    = "checks"    // the files that a session changes and the checks that it runs
)

// Times in seconds.
const (
	defaultTimeout       = 2
	defaultCommitTimeout = 4
	defaultRunTimeout    = 60
	maxTimeout           = 3600
)

const maxRetries = 100

// mainAgent stands in the key agents for the agent that is no subagent.
const mainAgent = "main"

// Settings are the values of a rule's keys.
type Settings struct {
	On                        []string
	Matcher                   string
	Paths, Commands, Branches []string
	Match                     string
	Content, Agents           []string
	Destroys, Anywhere        bool
	Prints                    []string
	Script, Message           string
	Run                       Argv
	Mode                      string
	Options                   map[string]any
	Timeout                   float64
	OnError, Repeat           string
	Retries                   *int
	Tracks, StrictOn          []string
	Needs                     string
	Env                       Switches
	ExitStatusEnv             string

	// These serve init, doctor and upgrades, not the running of the rule.
	Presets, InitLines, SlashCommands []string
	Programs                          Programs
	FormerOn                          []string
}

// RunsOn reports whether the rule is switched on for the named event.
func (s *Settings) RunsOn(name string) bool { return s.Mode != Off && slices.Contains(s.On, name) }

// EnforcedOn is RunsOn for a rule that is not in the mode log, and so can have an effect.
func (s *Settings) EnforcedOn(name string) bool { return s.Mode != Log && s.RunsOn(name) }

// RunsLua reports whether the rule has a script, its own or a built-in's.
func (s *Settings) RunsLua() bool { return s.Message == "" && s.Run == nil }

// MatchesAgent reports whether the key agents takes the main agent, or a subagent of some kind.
func (s *Settings) MatchesAgent(isSubagent bool, kind string) bool {
	return len(s.Agents) == 0 || files.Globs(s.Agents).MatchFunc(func(pattern string) bool {
		if pattern = strings.ToLower(pattern); !isSubagent || pattern == mainAgent {
			return !isSubagent && pattern == mainAgent
		}
		return pattern == "*" || doublestar.MatchUnvalidated(pattern, strings.ToLower(kind))
	})
}

// MaxHolds is how often the rule may keep one turn from ending.
func (s *Settings) MaxHolds() int {
	if s.Retries == nil {
		return 1
	}
	return *s.Retries
}

// TimeLimit is how long the rule may run on the named event.
func (s *Settings) TimeLimit(name string) time.Duration {
	seconds := s.Timeout
	switch {
	case seconds > 0:
	case s.Run != nil:
		seconds = defaultRunTimeout
	case event.PhaseOf(name) == event.BeforeCommit:
		seconds = defaultCommitTimeout
	default:
		seconds = defaultTimeout
	}
	return time.Duration(seconds * float64(time.Second))
}

// FailureKind is what a failure of the rule on the named event amounts to.
func (s *Settings) FailureKind(name string) event.Kind {
	switch {
	case s.OnError == Block:
		return event.Deny
	case s.OnError == Warn || event.PhaseOf(name) != event.BeforeCommit:
		return event.Context
	case !s.RunsLua():
		return s.InMode(event.Context) // no worse than if it had matched
	}
	return s.InMode(event.Deny)
}

// InMode gives what the rule's mode makes of a finding.
func (s *Settings) InMode(kind event.Kind) event.Kind {
	if !kind.Traits().FollowsMode {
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

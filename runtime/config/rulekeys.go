package config

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"planhooks/runtime/event"
	"planhooks/stdlib/files"
	"planhooks/stdlib/shell"
)

// beforeAction is another name for PreToolUse.
const beforeAction = "before_action"

var eventChoices = append(event.Names(), beforeAction)

// RuleKeys are the keys of a [rules.NAME] table.
var RuleKeys = []Key[Settings]{
	{
		Name: "on", Doc: "The event, or events, on which the rule runs.",
		Field: func(s *Settings) any { return &s.On }, check: func(s *Settings) error { return resolveAlias(s.On) },
		Choices: eventChoices, noun: "event",
	},
	{
		Name: "matcher", Doc: "Tool names joined by |, or a regular expression.",
		Field: func(s *Settings) any { return &s.Matcher }, check: checkMatcher,
	},
	{
		Name: "paths", Doc: "Globs from the repo root on the files that the action touches, or lists such as <code>; ! excludes.",
		Field: func(s *Settings) any { return &s.Paths }, check: func(s *Settings) error { return checkPaths(&s.Paths) },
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
		Name: "content", Doc: "Regular expressions, one of which must match a line that the edit or commit adds.",
		Field: func(s *Settings) any { return &s.Content }, check: checkContent, exact: true,
	},
	{
		Name: "agents", Doc: "Globs on the kind of subagent; main is the agent that is none, * is any subagent, and ! excludes.",
		Field: func(s *Settings) any { return &s.Agents }, check: checkAgents,
	},
	{
		Name: "destroys", Doc: "On a tool call, run only if its shell line may destroy something that git cannot give back.",
		Field: func(s *Settings) any { return &s.Destroys },
	},
	{
		Name: "prints", Doc: "On a tool call, run only if it would show the model a file that these globs match, or a list such as <secrets>.",
		Field: func(s *Settings) any { return &s.Prints }, check: func(s *Settings) error { return checkPaths(&s.Prints) },
	},
	{
		Name: "anywhere", Doc: "Judge a tool call once and as a whole, also what it runs or prints in other repos.",
		Field: func(s *Settings) any { return &s.Anywhere },
	},
	{
		Name: "branches", Doc: "Globs on the current branch; ! excludes.",
		Field: func(s *Settings) any { return &s.Branches }, check: func(s *Settings) error { return checkGlobs(s.Branches) },
	},
	{
		Name: "script", Doc: "The rule's Lua file, relative to the manifest.",
		Field: func(s *Settings) any { return &s.Script }, check: func(s *Settings) error { return checkFilled("script", s.Script) },
	},
	{
		Name: "run", Doc: "A program and its arguments, in place of a script. The rule speaks if it fails. " +
			"{paths} stands for the matched files, and {here}/NAME for a file beside the manifest.",
		Field: func(s *Settings) any { return &s.Run },
	},
	{
		Name: "message", Doc: "A fixed text, in place of a script. With run, it opens the report of a failure.",
		Field: func(s *Settings) any { return &s.Message }, check: func(s *Settings) error { return checkFilled("message", s.Message) },
	},
	{
		Name: "mode", Doc: "Turns the rule off, or all that it says into an entry in the log, a reminder, an ask or a denial.",
		Field: func(s *Settings) any { return &s.Mode }, Choices: []string{Off, Log, Warn, Ask, Block},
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
		Name: "repeat", Doc: "Whether a reminder comes once in a while, or always. The default is once, and with run always.",
		Field: func(s *Settings) any { return &s.Repeat }, Choices: []string{Once, Always},
	},
	{
		Name: "retries", Doc: "How often the rule may keep one turn from ending: once by default. After that the person is told.",
		Field: func(s *Settings) any { return &s.Retries }, check: checkRetries,
	},
	{
		Name: "needs", Doc: "With plan, the rule runs only where the session may have a current plan.",
		Field: func(s *Settings) any { return &s.Needs }, Choices: []string{Plan}, noun: "value of needs",
	},
	{
		Name: "strict_on", Doc: "Further events while the rule's option strict is set, unless a later layer sets on.",
		Field: func(s *Settings) any { return &s.StrictOn }, check: func(s *Settings) error { return resolveAlias(s.StrictOn) },
		Choices: eventChoices, noun: "event", forPacks: true,
	},
	{
		Name: "tracks", Doc: "What planhooks must keep a record of between events, because the rule relies on it.",
		Field: func(s *Settings) any { return &s.Tracks }, Choices: []string{Decisions, Plan, Checks}, noun: "value of tracks", forPacks: true,
	},
	{
		Name: "env", Doc: "For each option, an environment variable that sets it whatever the manifests say.",
		Field: func(s *Settings) any { return &s.Env }, forPacks: true,
	},
	{
		Name: "exit_status_env", Doc: "An environment variable. While it is set, the rule denies by exit status 2.",
		Field: func(s *Settings) any { return &s.ExitStatusEnv }, forPacks: true,
	},
	{
		Name: "programs", Doc: "The programs that the rule runs, for doctor to look for.",
		Field: func(s *Settings) any { return &s.Programs }, forPacks: true,
	},
	{
		Name: "former_on", Doc: "An earlier value of on. A later layer that still has it gets the current one.",
		Field: func(s *Settings) any { return &s.FormerOn }, check: func(s *Settings) error { return resolveAlias(s.FormerOn) },
		Choices: eventChoices, noun: "event", forPacks: true,
	},
	{
		Name: "presets", Doc: "The presets with which init switches the rule on.",
		Field: func(s *Settings) any { return &s.Presets }, forPacks: true,
	},
	{
		Name: "init_lines", Doc: "Lines that init adds to the entry that it writes for the rule.",
		Field: func(s *Settings) any { return &s.InitLines }, forPacks: true,
	},
	{
		Name: "slash_commands", Doc: "Markdown files beside the manifest that init adds to Claude Code's commands.",
		Field: func(s *Settings) any { return &s.SlashCommands }, forPacks: true,
	},
}

func resolveAlias(events []string) error {
	for i, name := range events {
		if name == beforeAction {
			events[i] = event.PreToolUse
		}
	}
	return nil
}

func checkFilled(key, text string) error {
	if text == "" {
		return errors.New(key + " cannot be empty")
	}
	return nil
}

func checkMatcher(s *Settings) error {
	if s.TakesAnyTool() || !isRegexp(s.Matcher) {
		return nil
	}
	_, err := regexp.Compile(s.Matcher)
	return err
}

func checkAgents(s *Settings) error {
	if slices.ContainsFunc(s.Agents, func(kind string) bool { return strings.Contains(kind, "|") }) {
		return errors.New(`write several kinds as a list, such as agents = ["reviewer", "Explore"]`)
	}
	return checkGlobs(s.Agents)
}

// checkContent only parses, since most events never need the patterns.
func checkContent(s *Settings) error {
	for _, pattern := range s.Content {
		parsed, err := syntax.Parse(pattern, syntax.Perl)
		switch {
		case err != nil:
			return fmt.Errorf("content: %w", err)
		case pattern == "":
			return errors.New("content cannot be empty")
		case strings.Contains(pattern, "\b"):
			return errors.New(`in double quotes, \b is a backspace and no word boundary; put the pattern of content in single quotes`)
		case needsLineBreak(parsed):
			return errors.New("content is tested on one line at a time, so it cannot hold a line break")
		}
	}
	return nil
}

func needsLineBreak(pattern *syntax.Regexp) bool {
	isRequired := pattern.Op == syntax.OpConcat || pattern.Op == syntax.OpCapture || pattern.Op == syntax.OpPlus
	return pattern.Op == syntax.OpLiteral && slices.Contains(pattern.Rune, '\n') || isRequired && slices.ContainsFunc(pattern.Sub, needsLineBreak)
}

func checkPaths(paths *[]string) (err error) {
	if *paths, err = expandPathLists(*paths); err != nil {
		return err
	}
	return checkGlobs(*paths)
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

func checkRetries(s *Settings) error {
	if *s.Retries < 0 || *s.Retries > maxRetries {
		return fmt.Errorf("retries is a count from 0 to %d", maxRetries)
	}
	return nil
}

func checkTimeout(s *Settings) error {
	if s.Timeout > 0 && s.Timeout <= maxTimeout {
		return nil
	}
	return fmt.Errorf("timeout is in seconds, above 0 and at most %d", maxTimeout)
}

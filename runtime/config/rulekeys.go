package config

import (
	"errors"
	"fmt"
	"regexp"

	"planhooks/runtime/event"
	"planhooks/stdlib/files"
	"planhooks/stdlib/shell"
)

// beforeAction is another name for PreToolUse.
const beforeAction = "before_action"

// RuleKeys are the keys of a [rules.NAME] table.
var RuleKeys = []Key[Settings]{
	{
		Name: "on", Doc: "The event, or events, on which the rule runs.",
		Field: func(s *Settings) any { return &s.On }, check: resolveAlias,
		Choices: append(event.Names(), beforeAction), noun: "event",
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
	{
		Name: "script", Doc: "The rule's Lua file, relative to the manifest.",
		Field: func(s *Settings) any { return &s.Script }, check: func(s *Settings) error { return checkFilled("script", s.Script) },
	},
	{
		Name: "message", Doc: "A fixed text, in place of a script.",
		Field: func(s *Settings) any { return &s.Message }, check: func(s *Settings) error { return checkFilled("message", s.Message) },
	},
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

func resolveAlias(s *Settings) error {
	for i, name := range s.On {
		if name == beforeAction {
			s.On[i] = event.PreToolUse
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

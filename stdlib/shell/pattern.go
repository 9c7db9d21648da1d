package shell

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"planhooks/stdlib/anyof"
)

// Pattern selects commands by program, subcommand, flags and operands: "git push --force".
// Variables before the program must be set for the command on its line: "CI=* make".
type Pattern struct{ command Command }

// ParsePattern reads a pattern. Words may be quoted as in the shell, and * stands for any text.
func ParsePattern(text string) (Pattern, error) {
	argv, err := patternWords(text)
	var c Command
	for len(argv) > 0 && isAssignment(known(strings.ReplaceAll(argv[0].Text, "*", "_"))) {
		c.Env, argv = append(c.Env, argv[0].Text), argv[1:]
	}
	if err == nil && (len(argv) == 0 || strings.HasPrefix(argv[0].Text, "-")) {
		err = errors.New("it does not start with a program")
	}
	if err != nil {
		return Pattern{}, fmt.Errorf(`command pattern %q: %w; write one command, such as "git push --force"`, text, err)
	}
	argv, _ = c.unwrap(argv)
	c.Program = programName(argv[0])
	c.Args = slices.DeleteFunc(argv[1:], func(word Word) bool { return !word.Known })
	return Pattern{c}, nil
}

func patternWords(text string) (argv []Word, err error) {
	if !strings.ContainsAny(text, "'\"\\|&;<>()`") {
		for field := range strings.FieldsSeq(text) {
			argv = append(argv, known(field))
		}
		return argv, nil
	}
	w := walker{source: text, work: baseWork}
	for word, err := range syntax.NewParser().WordsSeq(&boundedReader{text: strings.NewReader(text)}) {
		if err != nil {
			return nil, err
		}
		argv = append(argv, known(w.single(word).Text))
	}
	return argv, nil
}

// Match reports whether any of the patterns matches c. It parses only those that name c's program
// or one of its wrappers. A faulty pattern matches nothing.
func Match(patterns []string, c Command) bool {
	for _, text := range patterns {
		first, _, _ := strings.Cut(strings.TrimSpace(text), " ")
		if !mayStart(first, c) {
			continue
		}
		if p, err := ParsePattern(text); err == nil && p.Matches(c) {
			return true
		}
	}
	return false
}

// mayStart reports whether a pattern that matches c can start with this word.
func mayStart(word string, c Command) bool {
	switch {
	case strings.ContainsAny(word, "'\"\t"):
		return true
	case strings.Contains(word, "="):
		return len(c.Env) > 0
	}
	name := programName(known(word))
	return sameProgram(name, c.Program) || c.Written != nil && sameProgram(strings.ToLower(name), c.Written[0].Text) ||
		slices.ContainsFunc(c.Wrappers, func(wrapper []Word) bool { return sameProgram(name, wrapper[0].Text) })
}

// Matches reports whether c, or a wrapper that starts it, is a command that the pattern describes.
func (p Pattern) Matches(c Command) bool {
	for _, want := range p.command.Env {
		if !slices.ContainsFunc(c.Env, func(got string) bool { return wildcard(want, got) }) {
			return false
		}
	}
	wanted := p.command.Wrappers
	for _, wrapper := range c.Wrappers {
		switch got := asCommand(wrapper); {
		case len(wanted) == 0 && matches(p.command, got):
			return true
		case len(wanted) > 0 && matches(asCommand(wanted[0]), got):
			wanted = wanted[1:]
		}
	}
	return len(wanted) == 0 && (matches(p.command, c) || c.Written != nil && p.command.Program != c.Program && matchesWritten(p.command, c.Written))
}

// matchesWritten compares a pattern such as Remove-Item -Recurse with a PowerShell command, in any letter case.
func matchesWritten(want Command, got []Word) bool {
	if !sameProgram(strings.ToLower(want.Program), got[0].Text) {
		return false
	}
	read := func(args []Word) Arguments {
		args = slices.Clone(args)
		for i := range args {
			args[i].Text = strings.ToLower(args[i].Text)
		}
		return Options{SingleDash: true}.Read(args)
	}
	wanted, given := read(want.Args), read(got[1:])
	return hasOptions(wanted.Options, given.Options) && hasOperands(wanted.Operands, given.Operands, 0)
}

func asCommand(argv []Word) Command { return Command{Program: argv[0].Text, Args: argv[1:]} }

func sameProgram(want, got string) bool {
	return got != "" && (wildcard(want, got) || want == family(got))
}

func matches(want, got Command) bool {
	switch {
	case !sameProgram(want.Program, got.Program):
		return false
	case len(want.Args) == 0:
		return true
	case want.Program == "git":
		return matchesGit(want, got)
	}
	subcommand, _ := got.Subcommand()
	options := optionsAfter(got.Program, subcommand)
	options.Values += " " + OptionsOf(got.Program).Values
	if matchesArguments(want, got, options) {
		return true
	}
	// --env=prod on either side shows that --env takes a value, so it equals --env prod.
	before := options.Values
	for _, o := range options.Read(want.Args).Options {
		if o.HasValue || slices.ContainsFunc(got.Args, func(w Word) bool { return strings.HasPrefix(w.Text, o.Name+"=") }) {
			options.Values += " " + o.Name
		}
	}
	return options.Values != before && matchesArguments(want, got, options)
}

func matchesArguments(want, got Command, options Options) bool {
	wanted, given := options.Read(want.Args), options.Read(got.Args)
	if got.Program == "rm" {
		shortenRemoval(wanted.Options)
		shortenRemoval(given.Options)
	}
	if !hasOptions(wanted.Options, given.Options) || !hasDashes(wanted, given) {
		return false
	}
	operands := given.Operands
	if len(wanted.Operands) == 0 || !hasSubcommands(got.Program) || !looksLikeSubcommand(wanted.Operands[0].Text) {
		return hasOperands(wanted.Operands, operands, 0)
	}
	// A word right after an option of unknown kind may be its value, and not the subcommand.
	for args := got.Args; len(operands) > 0; operands = operands[1:] {
		if hasOperands(wanted.Operands, operands, subcommandWords(got.Program, operands[0].Text)) {
			return true
		}
		i := slices.Index(args, operands[0])
		mayBeValue := i > 0 && strings.HasPrefix(args[i-1].Text, "-") && !strings.Contains(args[i-1].Text, "=")
		if !mayBeValue && !strings.HasPrefix(operands[0].Text, "+") || len(given.Operands)-len(operands) > maxNesting {
			break
		}
		args = args[i+1:]
	}
	return false
}

// shortenRemoval makes rm -rf stand for all its spellings, which are too many to list in a manifest.
func shortenRemoval(options []Option) {
	for i, o := range options {
		if anyof.Word(o.Name, "-R --recursive") {
			options[i].Name = "-r"
		} else if o.Name == "--force" {
			options[i].Name = "-f"
		}
	}
}

func subcommandWords(program, subcommand string) int {
	if isGroup(program, subcommand) {
		return 2
	}
	return 1
}

func looksLikeSubcommand(text string) bool {
	return text != "" && isLetter(text[:1]) && !strings.ContainsAny(text, "/.= ")
}

func hasOptions(wanted, given []Option) bool {
	for _, want := range wanted {
		if !slices.ContainsFunc(given, func(got Option) bool {
			return wildcard(want.Name, got.Name) && (!want.HasValue || got.HasValue && wildcard(want.Value.Text, got.Value.Text))
		}) {
			return false
		}
	}
	return true
}

// hasDashes reports whether operands follow a -- in given, if that is how wanted ends.
func hasDashes(wanted, given Arguments) bool {
	return wanted.Dashes != len(wanted.Operands) || 0 <= given.Dashes && given.Dashes < len(given.Operands)
}

// hasOperands reports whether wanted appear in order among given, the first few of them in place.
func hasOperands(wanted, given []Word, inPlace int) bool {
	for i, got := range given {
		switch {
		case len(wanted) == 0:
			return true
		case wildcard(wanted[0].Text, got.Text):
			wanted = wanted[1:]
		case i < inPlace:
			return false
		}
	}
	return len(wanted) == 0
}

// wildcard matches text against a pattern in which * stands for any text, slashes included.
func wildcard(pattern, text string) bool {
	literal, pattern, more := strings.Cut(pattern, "*")
	if !more {
		return literal == text
	}
	text, ok := strings.CutPrefix(text, literal)
	for ok {
		if literal, pattern, more = strings.Cut(pattern, "*"); !more {
			return strings.HasSuffix(text, literal)
		}
		_, text, ok = strings.Cut(text, literal)
	}
	return false
}

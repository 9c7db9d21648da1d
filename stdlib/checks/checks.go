// Package checks tells the commands that test, build, lint or type-check from those that start an app or do something else,
// and works out how each check on a command line ended.
package checks

import (
	"path"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
)

// Kind says what a command is for. A line of several commands has the highest kind among them.
type Kind int

// The kinds of command.
const (
	Unknown Kind = iota // not a program of the lists, and perhaps no command at all
	Action              // a known program that does something else, such as installing or formatting
	Probe               // a check only where a plan says so: grep, test, the project's own program
	Script              // the same for a script such as prove.sh
	Check               // it tests, builds, lints or type-checks
	Server              // it starts an app or a watcher, and may never end
)

// OfCommand classifies a program with its arguments.
func OfCommand(argv []string) Kind {
	if len(argv) == 0 {
		return Unknown
	}
	program, args := strings.TrimSuffix(path.Base(argv[0]), ".exe"), argv[1:]
	operands := operandsOf(args)
	switch {
	case slices.ContainsFunc(args, isWatchFlag) || anyof.Word(program, "tsc jest mocha") && slices.Contains(args, "-w"):
		return Server
	case slices.ContainsFunc(args, func(arg string) bool { return anyof.Word(arg, inquiryFlags) }),
		len(args) > 0 && args[len(args)-1] == "-h", anyof.Word(program, "just make ninja") && slices.Contains(args, "-n"):
		return Probe
	case enclosedCheck(program, args) != nil, asksOnlyToCheck(program, args, operands):
		return Check
	case anyof.Word(program, launchers):
		return max(OfCommand(afterFlags(args)), Action)
	case anyof.Word(program, checkers):
		return ofChecker(operands)
	case anyof.Word(program, interpreters):
		return ofInterpreter(args)
	case anyof.Word(program, runners):
		return ofRunner(program, args, operands)
	case anyof.Word(program, servers), program == "tail" && slices.Contains(args, "-f"):
		return Server
	case anyof.Word(program, probes), program == "git" && len(operands) > 0 && anyof.Word(operands[0], "diff grep ls-files check-ignore"):
		return Probe
	case anyof.Word(program, actions), anyof.Word(program, formatters), anyof.Word(program, containerTools):
		return Action
	case isScript(argv[0], len(args) > 0):
		return ofScript(argv[0], operands)
	}
	return Unknown
}

// enclosedCheck gives the check that a program runs in a container or an environment, or nil.
func enclosedCheck(program string, args []string) []string {
	from := slices.Index(args, "--")
	if anyof.Word(program, containerTools) {
		from = slices.IndexFunc(args, func(arg string) bool { return anyof.Word(arg, "develop exec run shell") })
	} else if !anyof.Word(program, "dotenv mise") {
		return nil
	}
	start := slices.IndexFunc(args[from+1:], func(arg string) bool {
		return anyof.Word(arg, checkers+" "+runners+" "+interpreters+" "+launchers+" "+actions) || strings.HasPrefix(arg, "./") && !strings.Contains(arg, ":")
	})
	if from < 0 || start < 0 || OfCommand(args[from+1+start:]) != Check {
		return nil
	}
	return args[from+1+start:]
}

// asksOnlyToCheck is for a formatter or an interpreter that is told to read the code and do no more.
func asksOnlyToCheck(program string, args, operands []string) bool {
	formats := anyof.Word(program, formatters) ||
		len(operands) > 0 && anyof.Word(operands[0], "fmt format") && (program == "ruff" || anyof.Word(program, runners))
	if formats {
		return slices.ContainsFunc(args, func(arg string) bool { return anyof.Word(arg, "check --check -check --check-only --verify-no-changes") })
	}
	return len(args) > 1 && anyof.Word(program+args[0], "node--check bash-n sh-n php-l ruby-c")
}

// isScript tells a script that is run from a file that is only named.
func isScript(name string, hasArgs bool) bool {
	isShell := anyof.Suffix(name, ".sh", ".ps1") && strings.Contains(name, "/")
	if strings.HasPrefix(name, "./") {
		return hasArgs || isShell || path.Ext(name) == ""
	}
	return hasArgs && (isShell || anyof.Prefix(name, "bin/", "scripts/"))
}

func isWatchFlag(arg string) bool {
	return anyof.Word(arg, "--watch --watchAll --watch=true --ui --reload --continuous --looponfail")
}

func ofChecker(operands []string) Kind {
	switch {
	case len(operands) > 0 && anyof.Word(operands[0], "watch dev open server"):
		return Server
	case len(operands) > 0 && anyof.Word(operands[0], "install init format codegen"):
		return Action
	}
	return Check
}

func ofInterpreter(args []string) Kind {
	rest := afterFlags(args)
	switch {
	case slices.Contains(args[:len(args)-len(rest)], "--test"):
		return Check
	case len(rest) == 0:
		return Action
	case slices.Contains(args, "-c") || slices.Contains(args, "-e"):
		return Probe
	case slices.Contains(args[:len(args)-len(rest)], "-m") && OfCommand(rest) != Unknown:
		return OfCommand(rest)
	}
	return ofScript(rest[0], operandsOf(rest[1:]))
}

// ofScript goes by the script's name and its first operand, as in "manage.py test".
func ofScript(script string, operands []string) Kind {
	name := strings.TrimSuffix(path.Base(script), path.Ext(script))
	if len(operands) > 0 && anyof.Word(name, "manage artisan") {
		name = operands[0]
	}
	switch kind := ofTarget(name); {
	case kind == Check || anyof.Part("/"+script, "/test/", "/tests/"):
		return Check
	case kind == Server || anyof.Word(name, "app main index run"):
		return Server
	case path.Ext(script) != "":
		return Script
	}
	return Probe
}

func ofRunner(program string, args, operands []string) Kind {
	if len(operands) == 0 {
		if anyof.Word(program, "make ninja") {
			return Check
		} else if program == "vite" {
			return Server
		}
		return Action
	}
	first, rest := operands[0], afterFlags(afterFlags(args)[1:])
	switch {
	case first == "run" && anyof.Word(program, runMeansApp):
		return Server
	case first == "ci" && program == "npm":
		return Action
	case first == "compose":
		return ofRunner("docker-compose", rest, operands[1:])
	case anyof.Word(first, "workspace run run-script exec x dlx") && len(rest) > 0:
		if first == "workspace" || program == "docker-compose" { // its name comes before the command
			rest = afterFlags(rest[1:])
		}
		if kind := OfCommand(rest); kind >= Check {
			return kind
		}
		if operands = operandsOf(rest); len(operands) == 0 {
			return Action
		}
	case anyof.Word(first, checkers):
		return ofChecker(operands[1:])
	case anyof.Word(first, "turbo nx lerna next vite") && anyof.Word(program, "pnpm yarn bun"):
		return ofRunner(first, rest, operands[1:])
	}
	if !anyof.Word(program, takesSeveralTargets) {
		operands = operands[:1]
	}
	kind := Action
	for _, target := range operands {
		kind = max(kind, ofTarget(target))
	}
	return kind
}

// ofTarget goes by the words of a subcommand, or of a name such as test:unit or dev-server.
func ofTarget(target string) Kind {
	words := strings.FieldsFunc(strings.ToLower(target), func(r rune) bool { return strings.ContainsRune(":-_.", r) })
	has := func(list string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return anyof.Word(word, list) })
	}
	switch {
	case has(watchWords):
		return Server
	case has(actionWords):
		return Action
	case has(checkWords) || anyof.Prefix(target[strings.LastIndexByte(target, ':')+1:], "test", "assemble", "compile", "lint"):
		return Check
	case has(serverWords):
		return Server
	}
	return Action
}

// afterFlags returns the arguments from the first operand on.
func afterFlags(args []string) []string {
	for len(args) > 0 && (anyof.Prefix(args[0], "-", "+") || strings.Contains(args[0], "=") || isDuration(args[0])) {
		if anyof.Word(args[0], flagsWithValue) && len(args) > 1 {
			args = args[1:]
		}
		args = args[1:]
	}
	return args
}

func isDuration(arg string) bool { return arg != "s" && strings.Trim(arg, "0123456789s") == "" }

func operandsOf(args []string) (operands []string) {
	for args = afterFlags(args); len(args) > 0; args = afterFlags(args[1:]) {
		operands = append(operands, args[0])
	}
	return operands
}

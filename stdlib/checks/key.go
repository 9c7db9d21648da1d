package checks

import (
	"path"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
)

// keyOf makes `uv run pytest -q tests/` and `python -m pytest tests` the same. Only of a
// well-known check can it tell which flags change nothing but the output.
func keyOf(argv []string, known bool) string {
	argv = withoutLaunchers(argv)
	var words []string
	for i, word := range argv {
		switch {
		case i == 0 && known:
			word = path.Base(word)
		case i == 1 && word == "run" && anyof.Word(argv[0], "npm pnpm yarn"):
			continue
		case known && (anyof.Word(word, outputFlags) || anyof.Prefix(word, "--tb=", "--reporter=", "--color=", "-count=", "-timeout=")):
			continue
		}
		if word == "python3" {
			word = "python"
		}
		words = append(words, strings.TrimSuffix(strings.TrimPrefix(word, "./"), "/"))
	}
	return strings.Join(words, " ")
}

func withoutLaunchers(argv []string) []string {
	for len(argv) > 1 {
		program, rest := path.Base(argv[0]), afterFlags(argv[1:])
		isModule := anyof.Word(program, interpreters) && slices.Contains(argv[:len(argv)-len(rest)], "-m")
		switch enclosed := enclosedCheck(program, argv[1:]); {
		case len(rest) == 0:
			return argv
		case enclosed != nil:
			argv = enclosed
		case anyof.Word(program, launchers) || isModule:
			argv = rest
		case anyof.Word(program, runners) && anyof.Word(rest[0], checkers):
			argv = rest
		case anyof.Word(program, runners) && len(rest) > 1 && (rest[0] == "exec" || rest[0] == "run" && anyof.Word(program, environments)):
			argv = afterFlags(rest[1:])
		default:
			return argv
		}
	}
	return argv
}

package gitsim

import (
	"slices"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/shell"
)

// generated returns what a known generator or task may write in the folder that it runs in.
func generated(command shell.Command) []write {
	has := func(words string) bool {
		return slices.ContainsFunc(command.Args, func(word shell.Word) bool { return anyof.Word(word.Text, words) })
	}
	whole := write{path: command.Dir, by: command.Program, possible: true}
	switch {
	case has("--check -check --diff -diff --dry-run --version --help"):
		return nil
	case shell.Match([]string{"go mod tidy", "go get"}, command):
		whole.endings = []string{"go.mod", "go.sum"}
	case shell.Match([]string{"go generate", "buf generate", "sqlc generate"}, command):
	case anyof.Word(command.Program, "make just npm pnpm yarn bun") && has("fmt format fix lint:fix lint-fix generate gen codegen"):
	default:
		return nil
	}
	return []write{whole}
}

package git

import (
	"path/filepath"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/shell"
)

// rewriter is a formatter or generator: it changes files that its line does not name as targets.
type rewriter struct {
	command string // the program and the subcommands that follow it
	needs   string // it writes only with one of these words
	endings string // of the files that it writes; "" for any
}

const (
	pythonFiles = ".py .pyi .ipynb"
	scriptFiles = ".js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte"
	webFiles    = scriptFiles + " .json .jsonc .css .scss .less .html .md .mdx .yml .yaml .graphql"
	fixTasks    = "fmt format fix lint:fix lint-fix generate gen codegen"
)

var rewriters = []rewriter{
	{"ruff format", "", pythonFiles},
	{"ruff", "--fix --fix-only", pythonFiles},
	{"black", "", pythonFiles},
	{"isort", "", pythonFiles},
	{"autopep8", "-i --in-place", pythonFiles},
	{"yapf", "-i --in-place", pythonFiles},
	{"gofmt", "-w", ".go"},
	{"gofumpt", "-w", ".go"},
	{"goimports", "-w", ".go"},
	{"go fmt", "", ".go"},
	{"go fix", "", ".go"},
	{"go generate", "", ""},
	{"go mod tidy", "", "go.mod go.sum"},
	{"go get", "", "go.mod go.sum"},
	{"golangci-lint", "fmt --fix", ".go"},
	{"prettier", "-w --write", webFiles},
	{"eslint", "--fix", scriptFiles},
	{"biome", "--write --fix --apply", webFiles},
	{"deno fmt", "", webFiles},
	{"cargo fmt", "", ".rs"},
	{"cargo", "fix --fix", ".rs"},
	{"rustfmt", "", ".rs"},
	{"clang-format", "-i", ".c .h .cc .cpp .hpp .m .proto"},
	{"stylua", "", ".lua"},
	{"shfmt", "-w --write", ".sh .bash"},
	{"rubocop", "-a -A --autocorrect --autocorrect-all", ".rb"},
	{"terraform fmt", "", ".tf .tfvars"},
	{"buf generate", "", ""},
	{"sqlc generate", "", ""},
	{"patch", "", ""},
	{"make", fixTasks, ""},
	{"just", fixTasks, ""},
	{"npm", fixTasks, ""},
	{"pnpm", fixTasks, ""},
	{"yarn", fixTasks, ""},
	{"bun", fixTasks, ""},
}

// rewrites returns what a known formatter or generator may write.
func rewrites(command shell.Command) []write {
	words := append([]string{command.Program}, texts(command.Args)...)
	for _, tool := range rewriters {
		args, ok := tool.match(words)
		if !ok && (command.Program == "yarn" || command.Program == "pnpm") {
			args, ok = tool.match(words[1:])
		}
		if ok {
			return tool.writes(command.Dir, args)
		}
	}
	return nil
}

func (t rewriter) match(words []string) (args []string, ok bool) {
	for name := range strings.FieldsSeq(t.command) {
		if len(words) == 0 || words[0] != name {
			return nil, false
		}
		words = words[1:]
	}
	has := func(list string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return anyof.Word(word, list) })
	}
	return words, (t.needs == "" || has(t.needs)) && !has("--check -check --check-only --diff -diff --dry-run --version --help")
}

// writes takes the arguments that are folders or files of the tool's kind for
// its targets, and without any the folder that it runs in.
func (t rewriter) writes(dir string, args []string) []write {
	whole := write{path: dir, by: t.command, guessed: true}
	if t.endings == "" {
		return []write{whole}
	}
	whole.endings = strings.Fields(t.endings)
	var writes []write
	for _, arg := range args {
		w := whole
		w.path = inFolder(dir, strings.TrimSuffix(arg, "/..."))
		if strings.ContainsAny(arg, "$`*{") {
			return []write{whole}
		}
		if isDir(w.path) || exists(w.path) && w.covers(filepath.Base(w.path)) {
			writes = append(writes, w)
		}
	}
	if writes == nil {
		return []write{whole}
	}
	return writes
}

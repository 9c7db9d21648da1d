package shell

import (
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
)

// formatter rewrites the files that it is given, and those of its kind in a folder.
type formatter struct {
	program, subcommand string
	needs               string // it writes only with one of these options
	endings             string // of the files that it takes from a folder
	values              string // its options that take a value, beside the usual ones
}

const (
	pythonFiles = ".py .pyi .ipynb"
	scriptFiles = ".js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte"
	styleFiles  = ".css .scss .less"
	webFiles    = scriptFiles + " " + styleFiles + " .json .jsonc .html .md .mdx .yml .yaml .graphql"

	formatterValues = "--config --config-path --exclude --extend-exclude --ignore-path --ignore-pattern --manifest-path --stdin-filename"
	// With these a formatter only reports.
	formatterChecks = "--check -check --check-only --diff -diff --dry-run --stdin-filename --stdin-filepath"
)

var formatters = []formatter{
	{"ruff", "format", "", pythonFiles, ""},
	{"ruff", "", "--fix --fix-only", pythonFiles, ""},
	{"black", "", "", pythonFiles, "-c --code"},
	{"isort", "", "", pythonFiles, "-p -s --project --settings-path --skip --src"},
	{"autopep8", "", "-i --in-place", pythonFiles, ""},
	{"autoflake", "", "-i --in-place", pythonFiles, ""},
	{"yapf", "", "-i --in-place", pythonFiles, "-e --style"},
	{"gofmt", "", "-w", ".go", "-r"},
	{"gofumpt", "", "-w", ".go", ""},
	{"goimports", "", "-w", ".go", "-local"},
	{"go", "fmt", "", ".go", ""},
	{"go", "fix", "", ".go", ""},
	{"golangci-lint", "fmt", "", ".go", "-c"},
	{"golangci-lint", "", "--fix", ".go", "-c"},
	{"prettier", "", "-w --write", webFiles, "--plugin"},
	{"eslint", "", "--fix", scriptFiles, "-c"},
	{"oxlint", "", "--fix", scriptFiles, "-c"},
	{"stylelint", "", "--fix", styleFiles, "-c"},
	{"markdownlint", "", "-f --fix", ".md", "-c -i --ignore"},
	{"biome", "", "--write --fix --apply", webFiles, ""},
	{"deno", "fmt", "", webFiles, "-c"},
	{"dprint", "fmt", "", webFiles, "-c"},
	{"cargo", "fmt", "", ".rs", ""},
	{"cargo", "fix", "", ".rs", ""},
	{"cargo", "", "--fix", ".rs", ""},
	{"rustfmt", "", "", ".rs", ""},
	{"clang-format", "", "-i", ".c .h .cc .cpp .hpp .m .proto", ""},
	{"stylua", "", "", ".lua", "-f -g --glob"},
	{"shfmt", "", "-w --write", ".sh .bash", ""},
	{"rubocop", "", "-a -A --autocorrect --autocorrect-all", ".rb", "-c"},
	{"dart", "format", "", ".dart", ""},
	{"mix", "format", "", ".ex .exs", ""},
	{"terraform", "fmt", "", ".tf .tfvars", ""},
	{"tofu", "fmt", "", ".tf .tfvars", ""},
}

// formatterOf returns the formatter that c runs in a way that writes, and its operands.
func formatterOf(c Command) (tool *formatter, operands []Word) {
	if anyof.Word(c.Program, "yarn pnpm bun") && len(c.Args) > 0 {
		c.Program, c.Args = c.Args[0].Text, c.Args[1:]
	}
	for i := range formatters {
		if tool = &formatters[i]; tool.program != c.Program {
			continue
		}
		options := OptionsOf(c.Program)
		options.Values += " " + formatterValues + " " + tool.values
		args := options.Read(c.Args)
		name, _ := c.Subcommand()
		reports := args.Has(formatterChecks+" --check-formatted --help --version -h") || slices.Contains(args.Operands, known("-")) ||
			anyof.Word(c.Program, "black isort stylua") && args.Has("-c --code")
		if !reports && (tool.subcommand == "" || tool.subcommand == name) && (tool.needs == "" || args.Has(tool.needs)) {
			return tool, args.Operands
		}
	}
	return nil, nil
}

// format records possible writes to the operands that name files or folders or, without any, to the folder that the formatter runs in.
func (e effects) format() {
	tool, operands := formatterOf(*e.Command)
	if tool == nil {
		return
	}
	how := PossibleWrite{Endings: strings.Fields(tool.endings), Everywhere: anyof.Word(tool.program, "gofmt goimports")}
	e.WritesUnknown = e.WritesUnknown || e.in.unknown
	placed, anywhere := false, false
	for i, name := range operands {
		before := len(e.PossibleWrites)
		name.Text = strings.TrimSuffix(name.Text, "/...")
		switch {
		case i == 0 && name.Text == tool.subcommand:
			continue
		case !name.Known:
			e.mayWrite(name, how)
		case strings.ContainsAny(name.Text, "*?{"): // a glob that the formatter expands
			e.mayWrite(Word{shape: globShape(name.Text)}, how)
		case e.namesFolder(name):
			e.mayWriteInside(name, how)
		case strings.Contains(name.Text, "/") || anyof.Suffix(name.Text, how.Endings...):
			e.mayWriteFile(name)
		default:
			continue // a subcommand, or the value of an option
		}
		placed, anywhere = true, anywhere || len(e.PossibleWrites) == before
	}
	if !placed || anywhere {
		e.mayWriteInside(known("."), how)
	}
}

package install

import (
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"planhooks/stdlib/files"
)

const (
	shebang    = "#!/bin/sh\n"
	blockStart = "# planhooks: begin (planhooks uninstall --git removes this)\n"
	blockEnd   = "# planhooks: end\n"
)

// GitHooks gives the edits that add planhooks to the hooks in dir, or that take
// it out. A hook that is there already keeps all its lines.
func GitHooks(dir string, add bool) (edits []Edit) {
	// husky rewrites the hooks in its folder "_", which give those one level up to sh.
	_, err := os.Stat(filepath.Join(dir, "husky.sh"))
	byHusky := filepath.Base(dir) == "_" && (err == nil || filepath.Base(filepath.Dir(dir)) == ".husky")
	if byHusky {
		dir = filepath.Dir(dir)
	}
	for _, hook := range []struct{ name, gate string }{{"pre-commit", "--staged"}, {"pre-push", "--push"}} {
		edit := Edit{Path: filepath.Join(dir, hook.name), executable: true}
		// stdin is left for the hook's own lines.
		line := "planhooks gate " + hook.gate + " --if-manifest </dev/null"
		edit.change = func(old []byte) ([]byte, error) {
			script := withoutBlock(string(old))
			switch {
			case add && script != "" && !byHusky && !isExecutable(edit.Path):
				return nil, &files.Error{Text: "this hook is not executable, so git skips it; make it executable or remove it"}
			case add:
				return withBlock(script, line)
			case old == nil || (script == shebang && script != string(old)):
				return nil, nil
			}
			return []byte(script), nil
		}
		edits = append(edits, edit)
	}
	return edits
}

// withBlock puts the block first, since the hook may end in an exec or an exit.
func withBlock(script, line string) ([]byte, error) {
	first, rest := shebang, ""
	if script != "" {
		first, rest = "", script
		if strings.HasPrefix(script, "#!") {
			first, rest, _ = strings.Cut(script, "\n")
			first += "\n"
		}
		if !isShell(first) || strings.ContainsRune(script, 0) {
			return nil, &files.Error{Text: "this hook is no shell script; make it run `" + line + "` and fail if that fails"}
		}
	}
	block := blockStart +
		"if command -v planhooks >/dev/null; then\n\t" + line + " || exit 1\n" +
		"else\n\techo 'planhooks is not on PATH, so its rules are not checked.' >&2\nfi\n" +
		blockEnd
	return []byte(first + block + rest), nil
}

func withoutBlock(script string) string {
	before, rest, _ := strings.Cut(script, blockStart)
	if _, after, found := strings.Cut(rest, blockEnd); found {
		return before + after
	}
	return script
}

func isExecutable(file string) bool {
	info, err := os.Stat(file)
	return err == nil && (info.Mode()&0o100 != 0 || runtime.GOOS == "windows")
}

// isShell also takes a script with no #! line, which git gives to sh.
func isShell(firstLine string) bool {
	return firstLine == "" || slices.ContainsFunc(strings.Fields(firstLine), func(word string) bool {
		return slices.Contains([]string{"sh", "bash", "dash", "zsh", "ksh"}, path.Base(word))
	})
}

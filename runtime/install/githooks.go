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

// GitHooks gives the edits that add planhooks to the hooks in dir, or that take
// it out. A hook that is there already keeps all its lines.
func GitHooks(dir string, add bool) (edits []Edit) {
	// husky rewrites the hooks in its folder "_", which give those one level up to sh.
	_, err := os.Stat(filepath.Join(dir, "husky.sh"))
	byHusky := filepath.Base(dir) == "_" && (err == nil || filepath.Base(filepath.Dir(dir)) == ".husky")
	if byHusky {
		dir = filepath.Dir(dir)
	}
	for _, hook := range gitHooks() {
		edit := Edit{Path: filepath.Join(dir, hook.name), executable: true}
		edit.change = func(old []byte) ([]byte, error) {
			script := withoutBlock(string(old))
			switch {
			case add && script != "" && !byHusky && !isExecutable(edit.Path):
				return nil, &files.Error{Text: "this hook is not executable, so git skips it; make it executable or remove it"}
			case add && !isShell(script):
				return nil, &files.Error{Text: "this hook is no shell script; make it run " + hook.advice + ", and fail if that fails"}
			case add:
				return []byte(withBlock(script, hook.block(namesOf(edit.Path)))), nil
			case old == nil || (script == shebang && script != string(old) && len(namesOf(edit.Path)) == 1 && !isLink(edit.Path)):
				return nil, nil
			}
			return []byte(script), nil
		}
		edits = append(edits, edit)
	}
	return edits
}

// namesOf lists the hooks that are one script with the given one, through links.
func namesOf(hook string) []string {
	dir, script, names := filepath.Dir(hook), files.Resolve(hook), []string{filepath.Base(hook)}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if entry.Name() != names[0] && files.Resolve(filepath.Join(dir, entry.Name())) == script {
			names = append(names, entry.Name())
		}
	}
	return names
}

func isExecutable(file string) bool {
	info, err := os.Stat(file)
	return err == nil && (info.Mode()&0o100 != 0 || runtime.GOOS == "windows")
}

// isShell also takes a script with no #! line, which git gives to sh.
func isShell(script string) bool {
	first, _ := cutShebang(script)
	namesShell := slices.ContainsFunc(strings.Fields(first), func(word string) bool {
		return slices.Contains([]string{"sh", "bash", "dash", "zsh", "ksh"}, path.Base(word))
	})
	return (first == "" || namesShell) && !strings.ContainsRune(script, 0)
}

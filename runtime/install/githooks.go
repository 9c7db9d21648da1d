package install

import (
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"planhooks/runtime/hookmanager"
	"planhooks/stdlib/files"
)

// The endings under which pre-commit and lefthook keep a hook that they replace. Only pre-commit goes on running it.
const keptByPreCommit, keptByLefthook = ".legacy", ".old"

// GitHooks gives the edits that add planhooks to the hooks in dir, or that take
// it out. A hook that is there already keeps all its lines.
func GitHooks(dir string, add bool) (edits []Edit) {
	dir, byHusky := scriptsDir(dir)
	for _, hook := range gitHooks() {
		file := filepath.Join(dir, hook.name)
		if add {
			edits = append(edits, addBlock(file, hook.block(namesOf(file)), hook.advice, byHusky))
		} else {
			edits = append(append(edits, removeBlock(file)), removeBlocks(file+keptByPreCommit, file+keptByLefthook)...)
		}
	}
	return edits
}

// ManagedHooks gives the edits for hooks that a manager writes, whose config is to run the gate.
// A block from before stays until the manager has taken over.
func ManagedHooks(manager *hookmanager.Manager, dir string) (edits []Edit) {
	for _, hook := range gitHooks() {
		file := filepath.Join(dir, hook.name)
		blocks := []string{file, file + keptByPreCommit}
		_, whole, _ := manager.Lists(hook.name)
		takenOver := whole && manager.Wrote(hook.name)
		if hook.name == hookmanager.Push && manager.HidesRefs {
			kept := file + keptByPreCommit
			if !manager.Wrote(hook.name) && readScript(file) != "" {
				kept = file // pre-commit will move it there
			}
			if takenOver || !strings.Contains(readScript(kept), hookmanager.GatePush) {
				edits = append(edits, addBlock(kept, marked(hookmanager.SaveRefs), hook.advice, false))
			}
			blocks = blocks[:1]
		}
		if takenOver {
			edits = append(edits, removeBlocks(blocks...)...)
		}
	}
	return edits
}

// scriptsDir is where the hooks' lines belong. husky rewrites the hooks in its folder "_", which give those one level up to sh.
func scriptsDir(dir string) (scripts string, byHusky bool) {
	_, err := os.Stat(filepath.Join(dir, "husky.sh"))
	if filepath.Base(dir) == "_" && (err == nil || filepath.Base(filepath.Dir(dir)) == ".husky") {
		return filepath.Dir(dir), true
	}
	return dir, false
}

func addBlock(file, block, advice string, byHusky bool) Edit {
	return Edit{Path: file, executable: true, change: func(old []byte) ([]byte, error) {
		script := withoutBlock(string(old))
		switch {
		case script == "" && strings.HasSuffix(file, keptByPreCommit):
			script = envShebang
		case script == "":
			script = shebang
		case !byHusky && !isExecutable(file):
			return nil, &files.Error{Text: "this hook is not executable, so git skips it; make it executable or remove it"}
		case !isShell(script):
			return nil, &files.Error{Text: "this hook is no shell script; make it run " + advice + ", and fail if that fails"}
		}
		return []byte(withBlock(script, block)), nil
	}}
}

// removeBlock removes a file that held nothing else.
func removeBlock(file string) Edit {
	return Edit{Path: file, change: func(old []byte) ([]byte, error) {
		script := withoutBlock(string(old))
		wasOnlyOurs := script != string(old) && (script == shebang || script == envShebang)
		if old == nil || wasOnlyOurs && len(namesOf(file)) == 1 && !isLink(file) {
			return nil, nil
		}
		return []byte(script), nil
	}}
}

// removeBlocks has an edit only for each script that holds a block.
func removeBlocks(scripts ...string) (edits []Edit) {
	for _, file := range scripts {
		if strings.Contains(readScript(file), blockStart) {
			edits = append(edits, removeBlock(file))
		}
	}
	return edits
}

func readScript(file string) string {
	data, _ := files.ReadRegular(file)
	return files.Text(data)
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

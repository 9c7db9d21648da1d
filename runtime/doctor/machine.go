package doctor

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"planhooks/runtime/install"
	"planhooks/runtime/store"
)

func (e *examination) checkPrograms() {
	self, _ := os.Executable()
	if onPath := install.OnPath(); onPath == "" {
		fix := "Add " + filepath.Dir(self) + " to the PATH of the shell in which you start your agent."
		if strings.Contains(self, "node_modules") {
			fix = "Install its npm package with --global, or start your agent with the project's node_modules/.bin on PATH."
		}
		e.report(Fault, fix, "planhooks is not on PATH, so the hooks do nothing.")
	} else if !sameFile(self, onPath) {
		e.report(Note, "If that one is older, replace it.", "The hooks run %s, which is not this binary.", onPath)
	} else {
		e.report(OK, "", "planhooks is on PATH.")
	}
	if _, err := exec.LookPath("git"); err != nil {
		e.report(Fault, "Install git.", "git is not on PATH, so no commit can be judged.")
	} else if e.Git == nil {
		e.report(Note, "Run `git init`.", "This is not a git repository, so the rules on commits and branches do nothing.")
	}
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// checkStateFolder looks at the nearest folder that exists, and creates none.
func (e *examination) checkStateFolder() {
	for _, dir := range []string{store.Dir(), filepath.Join(store.Dir(), "sessions")} {
		info, err := os.Stat(dir)
		for err != nil && filepath.Dir(dir) != dir {
			dir = filepath.Dir(dir)
			info, err = os.Stat(dir)
		}
		if err != nil || !info.IsDir() || !isWritable(dir) {
			e.report(Fault, "Make "+dir+" a folder that you can write to, or set XDG_STATE_HOME to one.",
				"The state folder cannot be written, so reminders repeat or are lost, and trust and the log are not kept.")
			return
		}
	}
}

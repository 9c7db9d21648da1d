// Package ruletest tests rules as an agent meets them. It gives testscript a
// scratch repo and a few commands; docs/testing.md is their manual.
package ruletest

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"planhooks/runtime/config"
)

// Suite says what the scripts run against.
type Suite struct {
	Binary string // planhooks itself
	// Files are the manifest and the rules' scripts, by their path from the root.
	// A script's own file of the same name wins.
	Files  map[string]string
	Update bool   // rewrite the golden files that cmp reads
	Root   string // the repo under test, if any: $REPO, whose own tools are on PATH
}

// Params sets testscript up. The caller adds the scripts to run.
func (s Suite) Params() testscript.Params {
	return testscript.Params{
		Setup:               s.setup,
		UpdateScripts:       s.Update,
		RequireUniqueNames:  true,
		RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"send":   send,
			"expect": expect,
			"save":   save,
			"rules":  enableRules,
			"only":   only,
		},
	}
}

// setup makes $WORK a repo on the branch feat/test whose rules are trusted.
// Its one commit holds the suite's files and the manifest; the script's other files are untracked.
func (s Suite) setup(env *testscript.Env) error {
	// Beside the repo, so that a rule sees the home folder as outside.
	home, err := os.MkdirTemp(filepath.Dir(env.WorkDir), "home")
	if err != nil {
		return err
	}
	env.Defer(func() { os.RemoveAll(home) })
	bin := filepath.Join(home, "bin")
	path := []string{bin}
	if s.Root != "" {
		env.Setenv("REPO", s.Root)
		for _, tools := range []string{".venv/bin", ".venv/Scripts", "node_modules/.bin"} {
			path = append(path, filepath.Join(s.Root, tools))
		}
	}
	for name, value := range map[string]string{
		"HOME": home, "USERPROFILE": home, "TMPDIR": home, "GIT_CONFIG_NOSYSTEM": "1",
		"PATH": strings.Join(append(path, env.Getenv("PATH")), string(os.PathListSeparator)),
	} {
		env.Setenv(name, value)
	}
	env.Values[answerKey{}] = &answer{}

	stage := []string{"git", "add", "--force", "--"}
	for name, text := range s.Files {
		stage = append(stage, name)
		err = errors.Join(err, create(filepath.Join(env.WorkDir, name), text))
	}
	err = errors.Join(err,
		create(filepath.Join(home, ".gitconfig"), "[user]\nname = Tester\nemail = tester@example.com\n[maintenance]\nauto = false\n"),
		create(filepath.Join(env.WorkDir, ".git/info/exclude"), "*.golden\n"),
		linkBinary(s.Binary, bin))
	if err != nil {
		return err
	}
	steps := [][]string{{"git", "init", "-q", "--template=", "-b", "main"}}
	if _, err := os.Stat(filepath.Join(env.WorkDir, config.FileName)); err == nil {
		steps = append(steps, append(stage, config.FileName), []string{s.Binary, "trust", "--yes"})
	}
	steps = append(steps, []string{"git", "commit", "-q", "--allow-empty", "-m", "Start"}, []string{"git", "checkout", "-qb", "feat/test"})
	for _, argv := range steps {
		command := exec.Command(argv[0], argv[1:]...)
		command.Dir, command.Env = env.WorkDir, env.Vars
		if output, err := command.CombinedOutput(); err != nil {
			return fmt.Errorf("setting up the scratch repo: %v: %w\n%s", argv, err, output)
		}
	}
	return nil
}

// create leaves a file alone if it exists. It makes a shell script executable.
func create(path, text string) error {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	if strings.HasPrefix(text, "#!") {
		return os.WriteFile(path, []byte(text), 0o755)
	}
	return os.WriteFile(path, []byte(text), 0o644)
}

func linkBinary(binary, dir string) error {
	if err := os.Mkdir(dir, 0o755); err != nil {
		return err
	}
	if runtime.GOOS != "windows" {
		return os.Symlink(binary, filepath.Join(dir, "planhooks"))
	}
	// A symlink takes a privilege there.
	data, err := os.ReadFile(binary)
	return errors.Join(err, os.WriteFile(filepath.Join(dir, "planhooks.exe"), data, 0o755))
}

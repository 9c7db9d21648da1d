package hookmanager

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
)

func preCommit(hooksDir string) *Manager {
	config, install := ".pre-commit-config.yaml", "pre-commit install -t pre-commit -t pre-push"
	script, _ := files.ReadRegular(filepath.Join(hooksDir, Commit))
	if named := regexp.MustCompile(`--config=([^\s')]+)`).FindSubmatch(script); named != nil && string(named[1]) != config {
		config = string(named[1])
		install += " -c " + config
	}
	return &Manager{
		Name: "pre-commit", Install: install, HidesRefs: true,
		mark: "hook-impl", configs: []string{config}, jobs: preCommitJobs, whole: runsAtStage, lines: preCommitLines,
	}
}

// hookID is the gate's id in .pre-commit-hooks.yaml.
func hookID(hook string) string {
	if hook == Push {
		return "planhooks-push"
	}
	return "planhooks"
}

func preCommitJobs(config table, hook string) []table {
	return tablesIn(config["repos"], func(job table) bool {
		return RunsGate(job["entry"], hook) || job["entry"] == nil && job["id"] == hookID(hook)
	})
}

func runsAtStage(job table, hook string) bool {
	stages, limited := job["stages"].([]any)
	oldName := hook[len("pre-"):]
	return !limited || slices.Contains(stages, any(hook)) || slices.Contains(stages, any(oldName))
}

// Without verbose, pre-commit would hide the reminders of a gate that passes.
const preCommitJob = `
      - id: %[1]s
        name: %[1]s
        entry: %[2]s
        language: system
        stages: [%[3]s]
        pass_filenames: false
        always_run: true
        verbose: true`

func preCommitLines(_ string, hooks []string) (string, error) {
	lines := []byte("repos:\n  - repo: local\n    hooks:")
	for _, hook := range hooks {
		lines = fmt.Appendf(lines, preCommitJob, hookID(hook), gateOf(hook), hook)
	}
	return string(lines), nil
}

// refsFile lies in a worktree's git folder.
const refsFile = "planhooks-push"

// SaveRefs are shell lines that keep git's whole list of pushed refs for PushedRefs, and then give it to the
// rest of the script. They go in the earlier pre-push hook, which pre-commit keeps and runs before its jobs.
const SaveRefs = "planhooks_refs=$(git rev-parse --git-path " + refsFile + ")\n" +
	`cat >"$planhooks_refs" && exec <"$planhooks_refs"` + "\n"

// PushedRefs gives the refs of a push to a job of pre-commit, which gets no stdin: the one that pre-commit
// names, and those that SaveRefs kept. Outside such a job there are none.
func PushedRefs(gitDir string) ([]git.Update, error) {
	source := os.Getenv("PRE_COMMIT_LOCAL_BRANCH")
	if source == "" {
		return nil, nil
	}
	// pre-commit gives no hashes if the push holds a root commit.
	named := git.Update{Source: source, New: cmp.Or(os.Getenv("PRE_COMMIT_TO_REF"), source), Old: os.Getenv("PRE_COMMIT_FROM_REF")}
	path := filepath.Join(gitDir, refsFile)
	list, _ := files.ReadRegular(path)
	_ = os.Remove(path)
	saved, err := git.ParseUpdates(string(list))
	return append([]git.Update{named}, saved...), err
}

package git

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"planhooks/stdlib/proc"
)

const (
	// maxOutput is the most that is read from one run of git, and so the largest diff of one commit.
	maxOutput = 64 << 20
	// A push may hold any commit ever made. These keep its scan within a rule's memory.
	maxFrugalOutput = 16 << 20
	maxFrugalLines  = 500_000
	// maxWait ends a git that hangs. Once a repo has lost that much time, it asks no more.
	maxWait = 10 * time.Second
	// maxHistoryWait is for reading all the commits of a range in one run.
	maxHistoryWait = 60 * time.Second
)

// ErrTooMuch is the cause of a run of git that passed a limit of size or time.
var ErrTooMuch = errors.New("past a limit")

const (
	// errTooLarge marks a diff, or another answer, that is past maxOutput.
	errTooLarge limitError = "too large to check (the limit is 64 MB a commit, and 32 MB a file marked binary); commit less at a time"
	errHangs    limitError = "git does not answer; see whether `git status` does"
)

type limitError string

func (e limitError) Error() string { return string(e) }
func (e limitError) Unwrap() error { return ErrTooMuch }

// readOnly turns off whatever would write to the repo or start a program on the side.
var readOnly = []string{
	"-c", "core.hooksPath=" + os.DevNull,
	"-c", "core.fsmonitor=",
	"-c", "hook.post-index-change.enabled=false",
	"-c", "core.splitIndex=false",
	"-c", "index.sparse=false",
	"-c", "diff.autoRefreshIndex=false",
	"-c", "filter.lfs.process=", "-c", "filter.lfs.clean=", "-c", "filter.lfs.required=false",
	"-c", "filter.annex.process=", "-c", "filter.annex.clean=", "-c", "filter.annex.required=false",
}

// runner starts git in one setting. Its methods return changed copies.
type runner struct {
	dir     string
	config  []string // options before the subcommand
	env     []string
	stdin   string
	tail    int  // if set, only so much of the end of the output is wanted
	frugal  bool // it keeps to the lower limits of a push
	planned bool // the repo is yet to be made, so each run gets an empty one

	wait time.Duration  // 0 is maxWait
	lost *time.Duration // the repo's time in runs that gave no answer
}

// asker runs git and returns what it printed.
type asker func(ctx context.Context, args ...string) (string, error)

func (r *Repo) git() runner {
	git := runner{dir: r.Root, config: readOnly, planned: r.planned, lost: &r.lost}
	if r.explicit {
		git.env = []string{"GIT_DIR=" + r.GitDir, "GIT_WORK_TREE=" + r.Root}
	} else if r.planned {
		git.env = []string{"GIT_WORK_TREE=" + r.Root}
	}
	return git
}

func (g runner) with(env ...string) runner {
	g.env = slices.Concat(g.env, env)
	return g
}

func (g runner) maxBytes() int {
	if g.frugal {
		return maxFrugalOutput
	}
	return maxOutput
}

func (g runner) fed(stdin string) runner {
	g.stdin = stdin
	return g
}

// exitError is a git that ran and failed.
type exitError struct {
	command, stderr string
	status          int
}

func (e *exitError) Error() string {
	return fmt.Sprintf("git %s failed with status %d: %s", e.command, e.status, e.stderr)
}

func (g runner) run(ctx context.Context, args ...string) (string, error) {
	if g.planned {
		gitDir, err := emptyGitDir()
		defer os.RemoveAll(gitDir)
		if err != nil {
			return "", err
		}
		g = g.with("GIT_DIR=" + gitDir)
	}
	command := proc.Command{
		Argv: slices.Concat([]string{"git"}, g.config, args),
		Dir:  g.dir, Env: append(environment(), g.env...), Limit: cmp.Or(g.tail, g.maxBytes()),
	}
	if g.stdin != "" {
		command.Stdin = strings.NewReader(g.stdin)
	}
	result, err := g.await(ctx, command)
	switch {
	case err != nil:
		return "", err
	case result.Truncated && g.tail == 0, g.frugal && bytes.Count(result.Stdout, []byte("\n")) > maxFrugalLines:
		return "", fmt.Errorf("the output of git %s is %w", args[0], errTooLarge)
	case result.Status != 0:
		err = &exitError{command: args[0], status: result.Status, stderr: strings.TrimSpace(string(result.Stderr))}
	}
	return string(result.Stdout), err
}

// await keeps each rule in turn from waiting for a git that hangs.
func (g runner) await(ctx context.Context, command proc.Command) (proc.Result, error) {
	if g.lost != nil && *g.lost >= maxWait {
		return proc.Result{}, errHangs
	}
	started := time.Now()
	ctx, cancel := context.WithTimeoutCause(ctx, cmp.Or(g.wait, maxWait), errHangs)
	defer cancel()
	result, err := proc.Run(ctx, command)
	if err != nil && g.lost != nil {
		*g.lost += time.Since(started)
	}
	return result, err
}

// environment keeps git's variables that say where its settings are, and drops
// those that name another repo or change the output.
func environment() []string {
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return strings.HasPrefix(entry, "GIT_") &&
			!strings.HasPrefix(entry, "GIT_CONFIG_") && !strings.HasPrefix(entry, "GIT_EXEC_PATH=")
	})
	// With no protocol allowed, a git too old for GIT_NO_LAZY_FETCH cannot fetch either.
	return append(env, "LC_ALL=C", "GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none", "GIT_TERMINAL_PROMPT=0")
}

func scratchDir() (string, error) {
	dir, err := os.MkdirTemp("", "planhooks-git-")
	if err != nil {
		return "", fmt.Errorf("no scratch folder for git; check TMPDIR: %w", err)
	}
	return filepath.Abs(dir)
}

// emptyGitDir makes the least that git accepts as a repo.
func emptyGitDir() (string, error) {
	dir, err := scratchDir()
	if err != nil {
		return "", err
	}
	return dir, errors.Join(
		os.Mkdir(filepath.Join(dir, "objects"), 0o700),
		os.Mkdir(filepath.Join(dir, "refs"), 0o700),
		os.WriteFile(filepath.Join(dir, "HEAD"), []byte("ref: refs/heads/main\n"), 0o600))
}

type answer struct {
	out string
	err error
}

// ask runs git once for each question. A run that was cut short is not remembered.
func (r *Repo) ask(ctx context.Context, args ...string) (string, error) {
	key := strings.Join(args, "\x00")
	if known, ok := r.answers[key]; ok {
		return known.out, known.err
	}
	out, err := r.git().run(ctx, args...)
	if ctx.Err() == nil {
		if r.answers == nil {
			r.answers = map[string]answer{}
		}
		r.answers[key] = answer{out, err}
	}
	return out, err
}

// optional takes the answer of a command whose status 1 is no failure.
func optional(out string, err error) (string, error) {
	if exit, ok := errors.AsType[*exitError](err); ok && exit.status == 1 {
		err = nil
	}
	return strings.TrimSuffix(out, "\n"), err
}

// list runs a command that ends each item with a NUL.
func (g runner) list(ctx context.Context, args ...string) ([]string, error) {
	out, err := g.run(ctx, args...)
	return splitNUL(out), err
}

// value runs a command that prints one line.
func (g runner) value(ctx context.Context, args ...string) (string, error) {
	out, err := g.run(ctx, args...)
	return strings.TrimSuffix(out, "\n"), err
}

// commitOf returns the hash of the commit that rev names, or "" if there is none.
func commitOf(ctx context.Context, ask asker, rev string) (string, error) {
	if strings.HasPrefix(rev, "-") {
		return "", nil
	}
	return optional(ask(ctx, "rev-parse", "--quiet", "--verify", rev+"^{commit}"))
}

// treeish returns the commit, or the empty tree for "".
func (g runner) treeish(ctx context.Context, commit string) (string, error) {
	if commit != "" {
		return commit, nil
	}
	return g.value(ctx, "hash-object", "-t", "tree", "--stdin")
}

func splitNUL(out string) []string {
	if out == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(out, "\x00"), "\x00")
}

func joinNUL(items []string) string {
	if len(items) == 0 {
		return ""
	}
	return strings.Join(items, "\x00") + "\x00"
}

// literal turns paths from the root into pathspecs that match nothing else.
func literal(paths ...string) []string {
	specs := make([]string, len(paths))
	for i, path := range paths {
		if path == "." {
			path = ""
		}
		specs[i] = ":(top,literal)" + path
	}
	return specs
}

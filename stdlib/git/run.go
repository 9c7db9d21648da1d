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

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/proc"
)

const (
	// maxOutput is the most that is read from one run of git, and so the largest diff of one commit.
	maxOutput = 64 << 20
	// A push may hold any commit ever made. These keep its scan within a rule's memory.
	maxPushOutput = 16 << 20
	maxPushLines  = 500_000
	// maxWait ends a git that hangs. Once that much has been spent waiting in a repo, git is not started there again.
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

// Runner starts git with a given folder, options and environment. In and the With methods return changed copies.
type Runner struct {
	dir       string
	config    []string // options before the subcommand
	env       []string
	stdin     string
	tail      int  // if set, only so much of the end of the output is wanted
	lowLimits bool // use the lower limits of a push
	planned   bool // the repo is yet to be made, so each run gets an empty one

	wait   time.Duration  // 0 is maxWait
	waited *time.Duration // how long the repo's runs that gave no answer have taken
}

// queryFunc runs git and returns what it printed.
type queryFunc func(ctx context.Context, args ...string) (string, error)

// Runner returns a git that works at the root, and that starts no hook or filter which could write.
func (r *Repo) Runner() Runner {
	git := Runner{dir: r.Root, config: readOnly, planned: r.planned, waited: &r.waited}
	if r.namedByOptions {
		git.env = []string{"GIT_DIR=" + r.GitDir, "GIT_WORK_TREE=" + r.Root}
	} else if r.planned && r.Root != "" {
		git.env = []string{"GIT_WORK_TREE=" + r.Root}
	}
	return git
}

// In makes git run in another folder.
func (g Runner) In(dir string) Runner {
	g.dir = dir
	return g
}

// WithOptions adds options that go before the subcommand.
func (g Runner) WithOptions(options ...string) Runner {
	g.config = slices.Concat(g.config, options)
	return g
}

// WithEnv adds NAME=value pairs to the environment.
func (g Runner) WithEnv(env ...string) Runner {
	g.env = slices.Concat(g.env, env)
	return g
}

func (g Runner) maxBytes() int {
	if g.lowLimits {
		return maxPushOutput
	}
	return maxOutput
}

// WithStdin gives git this text to read.
func (g Runner) WithStdin(stdin string) Runner {
	g.stdin = stdin
	return g
}

// ExitError is a git that ran and failed.
type ExitError struct {
	command, Stderr string
	Status          int
}

func (e *ExitError) Error() string {
	return fmt.Sprintf("git %s failed with status %d: %s", e.command, e.Status, e.Stderr)
}

// Run runs a subcommand and returns what it printed.
func (g Runner) Run(ctx context.Context, args ...string) (string, error) {
	if g.planned {
		gitDir, err := emptyGitDir()
		defer os.RemoveAll(gitDir)
		if err != nil {
			return "", err
		}
		g = g.WithEnv("GIT_DIR=" + gitDir)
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
	case result.Truncated && g.tail == 0, g.lowLimits && bytes.Count(result.Stdout, []byte("\n")) > maxPushLines:
		return "", fmt.Errorf("the output of git %s is %w", args[0], errTooLarge)
	case result.Status != 0:
		err = &ExitError{command: args[0], Status: result.Status, Stderr: strings.TrimSpace(string(result.Stderr))}
	}
	return string(result.Stdout), err
}

// await runs the command within the time limit. Once git has hung in a repo, later calls fail at once.
func (g Runner) await(ctx context.Context, command proc.Command) (proc.Result, error) {
	if g.waited != nil && *g.waited >= maxWait {
		return proc.Result{}, errHangs
	}
	started := time.Now()
	ctx, cancel := context.WithTimeoutCause(ctx, cmp.Or(g.wait, maxWait), errHangs)
	defer cancel()
	result, err := proc.Run(ctx, command)
	if err != nil && g.waited != nil {
		*g.waited += time.Since(started)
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

// query runs git once for each question. A run that was cut short is not remembered.
func (r *Repo) query(ctx context.Context, args ...string) (string, error) {
	key := strings.Join(args, "\x00")
	if known, ok := r.answers[key]; ok {
		return known.out, known.err
	}
	out, err := r.Runner().Run(ctx, args...)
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
	if exit, ok := errors.AsType[*ExitError](err); ok && exit.Status == 1 {
		err = nil
	}
	return strings.TrimSuffix(out, "\n"), err
}

// List runs a command that ends each item with a NUL.
func (g Runner) List(ctx context.Context, args ...string) ([]string, error) {
	out, err := g.Run(ctx, args...)
	return splitNUL(out), err
}

// Value runs a command that prints one line.
func (g Runner) Value(ctx context.Context, args ...string) (string, error) {
	out, err := g.Run(ctx, args...)
	return strings.TrimSuffix(out, "\n"), err
}

// CommitOf returns the hash of the commit that rev names, or "" if there is none.
func (g Runner) CommitOf(ctx context.Context, rev string) (string, error) {
	return commitOf(ctx, g.Run, rev)
}

func commitOf(ctx context.Context, query queryFunc, rev string) (string, error) {
	if strings.HasPrefix(rev, "-") {
		return "", nil
	}
	return optional(query(ctx, "rev-parse", "--quiet", "--verify", rev+"^{commit}"))
}

// Treeish returns the commit, or the empty tree for "".
func (g Runner) Treeish(ctx context.Context, commit string) (string, error) {
	if commit != "" {
		return commit, nil
	}
	return g.Value(ctx, "hash-object", "-t", "tree", "--stdin")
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

// Literal turns paths from the root into pathspecs that match nothing else.
func Literal(paths ...string) []string {
	specs := make([]string, len(paths))
	for i, path := range paths {
		if path == "." {
			path = ""
		}
		specs[i] = ":(top,literal)" + path
	}
	return specs
}

// IgnoreRefusal returns nil if git refused the command's arguments, as it would refuse them to the user, and else err.
func IgnoreRefusal(err error) error {
	if exit, ok := errors.AsType[*ExitError](err); ok && isRefusal(exit) {
		return nil
	}
	return err
}

// isRefusal tells a bad path from a git that broke, which must not pass for "nothing added".
func isRefusal(exit *ExitError) bool {
	return exit.Status == 1 || exit.Status == 129 || anyof.Part(exit.Stderr,
		"pathspec", "Pathspec", "outside repository", "not removing", "would be replaced by",
		"does not have a commit checked out", "cannot be used together", "could not resolve", "Unable to mark",
	)
}

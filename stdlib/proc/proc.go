// Package proc runs a program with no shell, bounded in time and output.
package proc

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"syscall"
	"time"
)

const (
	// defaultLimit is how much of each output stream is kept.
	defaultLimit = 1 << 20
	// A grandchild may hold the pipes open long after the program has ended.
	pipeGrace = 200 * time.Millisecond
)

// ErrMissing marks a program that is not installed.
var ErrMissing = errors.New("is not installed, or not on PATH")

// Command is a program to run.
type Command struct {
	Argv  []string
	Dir   string
	Env   []string // the whole environment; nil inherits it
	Stdin io.Reader
	Limit int // bytes kept of each stream; 0 is 1 MB
}

// Result is what a program that ended by itself left behind.
type Result struct {
	Stdout, Stderr []byte
	Status         int  // -1 after a signal
	Truncated      bool // a stream passed the limit, and only its end was kept
}

// Run waits for the program. A non-zero status is no error. When ctx ends, the
// program and its children are killed and the error wraps context.Cause. They
// are killed too if this process is told to end.
func Run(ctx context.Context, command Command) (Result, error) {
	if len(command.Argv) == 0 {
		return Result{}, errors.New("no program was named")
	}
	if command.Limit == 0 {
		command.Limit = defaultLimit
	}
	name := command.Argv[0]
	stdout, stderr := &tail{limit: command.Limit}, &tail{limit: command.Limit}
	ctx, release := untilSignal(ctx)
	defer release()
	cmd := exec.CommandContext(ctx, name, command.Argv[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdin = command.Dir, command.Env, command.Stdin
	cmd.Stdout, cmd.Stderr = stdout, stderr
	cmd.WaitDelay = pipeGrace
	endWithChildren(cmd)

	err := cmd.Run()
	result := Result{
		Stdout: stdout.bytes(), Stderr: stderr.bytes(),
		Status: cmd.ProcessState.ExitCode(), Truncated: max(stdout.seen, stderr.seen) > command.Limit,
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return result, fmt.Errorf("%s was stopped: %w", name, context.Cause(ctx))
	case errors.Is(err, exec.ErrNotFound):
		return result, fmt.Errorf("%s %w", name, ErrMissing)
	case cmd.ProcessState == nil:
		return result, fmt.Errorf("cannot run %s: %w", name, whyNotStarted(cmd, err))
	}
	return result, nil
}

// whyNotStarted puts a script's usual faults into words, which the system's own do not name.
func whyNotStarted(cmd *exec.Cmd, err error) error {
	failure, ok := errors.AsType[*fs.PathError](err)
	if _, noDir := os.Stat(cmp.Or(cmd.Dir, ".")); noDir != nil {
		return noDir
	} else if !ok || failure.Op != "fork/exec" {
		return err
	}
	switch _, absent := os.Stat(cmd.Path); {
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("%w; make it executable with `chmod +x`", failure.Err)
	case errors.Is(err, syscall.ENOEXEC):
		return fmt.Errorf("%w; a script needs a first line such as #!/bin/sh", failure.Err)
	case errors.Is(err, fs.ErrNotExist) && absent == nil:
		return errors.New("its #! line names no program that exists, or ends in CRLF")
	}
	return failure.Err
}

// tail keeps the end of a stream, which is where programs report failure.
type tail struct {
	kept        []byte
	seen, limit int
}

func (t *tail) Write(p []byte) (int, error) {
	t.seen += len(p)
	t.kept = append(t.kept, p...)
	if len(t.kept) > 2*t.limit {
		t.kept = append(t.kept[:0], t.bytes()...)
	}
	return len(p), nil
}

func (t *tail) bytes() []byte { return t.kept[max(0, len(t.kept)-t.limit):] }

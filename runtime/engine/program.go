package engine

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"planhooks/runtime/config"
	"planhooks/runtime/event"
	"planhooks/stdlib"
	"planhooks/stdlib/files"
	"planhooks/stdlib/proc"
	"planhooks/stdlib/shell"
)

// This file carries out the key run.

const (
	// maxArguments is how many bytes of paths one start of a program gets. A batch file on Windows takes no more.
	maxArguments = 7000
	// maxShownCommand is how much of a command line a message repeats.
	maxShownCommand = 200
)

// runProgram says nothing unless the program fails.
func (r *run) runProgram(ctx context.Context, env *stdlib.Env) error {
	own, err := r.rule.OwnFiles()
	if err != nil {
		return err
	}
	ownRoot := "."
	if r.trigger.rangePlace != nil && slices.ContainsFunc(own, r.differsOnDisk) {
		scratch, err := os.MkdirTemp("", "planhooks-scratch-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(scratch)
		ownRoot = filepath.Join(scratch, r.outcome.Folder)
		if err := writeCopies(ownRoot, own); err != nil {
			return err
		}
	}
	for _, batch := range r.batches(ctx, r.programPaths) {
		argv, line := withPaths(r.rule.Command(ownRoot), batch.paths), shell.Quote(withPaths(r.rule.Command("."), batch.paths)...)
		if _, err := r.Permit(stdlib.RunPrograms, line); err != nil {
			return err
		} else if r.ranBefore(line) {
			continue
		}
		if batch.program != "" {
			argv[0] = batch.program
		}
		result, err := env.RunProgram(ctx, proc.Command{Argv: argv, Dir: env.Root})
		if err != nil {
			return err
		} else if result.Status != 0 {
			r.sayFailure(line, result, batch.paths)
		}
	}
	return nil
}

// differsOnDisk reports whether the work tree has another text than the manifest's revision.
func (r *run) differsOnDisk(chunk config.Chunk) bool {
	text, err := files.ReadText(files.Dir(r.outcome.Root), chunk.Path)
	return !filepath.IsAbs(chunk.Path) && (err != nil || text != chunk.Text)
}

// writeCopies lets a range run the rule's files as they were at its start, so that its commits cannot change their own check.
func writeCopies(root string, chunks []config.Chunk) error {
	err := os.MkdirAll(root, 0o700)
	for _, chunk := range chunks {
		name := filepath.Join(root, chunk.Path)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(chunk.Text), 0o700))
	}
	return err
}

// batch is the files for one start of a program.
type batch struct {
	program string // the copy that is installed nearest to them, if it was looked for
	paths   []string
	size    int
}

// batches sorts files by the project whose tools serve them, and splits what no command line can hold.
func (r *run) batches(ctx context.Context, paths []string) (all []*batch) {
	if len(paths) == 0 {
		return []*batch{{}}
	}
	programs, open := map[string]string{}, map[string]*batch{}
	for _, name := range paths {
		program, known := programs[path.Dir(name)]
		if !known {
			program, _ = r.trigger.workspace.Which(ctx, r.rule.Run[0], path.Dir(name))
			programs[path.Dir(name)] = program
		}
		if open[program] == nil || open[program].size+len(name) > maxArguments {
			open[program] = &batch{program: program}
			all = append(all, open[program])
		}
		open[program].paths, open[program].size = append(open[program].paths, name), open[program].size+len(name)+len(` "./"`)
	}
	return all
}

func withPaths(words config.Argv, paths []string) (argv []string) {
	for _, word := range words {
		if word != config.PathsWord {
			argv = append(argv, word)
			continue
		}
		for _, name := range paths {
			argv = append(argv, stdlib.NotAnOption(name))
		}
	}
	return argv
}

// ranBefore reports whether the rule has run the same line for an earlier commit, or for the call before its rewrite.
// All of them see one working tree.
func (r *run) ranBefore(line string) (ran bool) {
	r.record(func() {
		key := r.outcome.Root + "\n" + r.rule.Name + "\n" + line
		if r.engine.ran == nil {
			r.engine.ran = map[string]bool{}
		}
		ran, r.engine.ran[key] = r.engine.ran[key], true
	})
	return ran
}

func (r *run) sayFailure(line string, result proc.Result, paths []string) {
	if line = sanitized(line); len(line) > maxShownCommand {
		line = strings.ToValidUTF8(line[:maxShownCommand], "") + "…"
	}
	text, tail := fmt.Sprintf("`%s` failed with status %d", line, result.Status), stdlib.Tail(result)
	if result.Status < 0 {
		text = fmt.Sprintf("`%s` was ended by a signal", line)
	}
	if tail == "" {
		text += "."
	} else {
		text += ":\n" + tail
	}
	if r.rule.Message != "" {
		text = r.rule.Message + "\n" + text
	}
	// At a stop a reminder holds the turn too, but only a denial reaches the person once the retries are spent.
	kind := event.Context
	if event.PhaseOf(r.trigger.name) == event.AtStop {
		kind = event.Deny
	}
	r.Say(stdlib.Message{Kind: string(kind), Text: text, Places: r.placesIn(stdlib.Uncoloured(result.Stdout)+"\n"+stdlib.Uncoloured(result.Stderr), paths)})
}

// placesIn gives the files that a program's output names at the start of a line, as in "a.go:3: …", or else all that it was given.
func (r *run) placesIn(output string, paths []string) (places []files.Place) {
	root, seen := r.trigger.workspace.Root, map[files.Place]bool{}
	for line := range strings.Lines(filepath.ToSlash(output)) {
		name, rest, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(line), filepath.ToSlash(root)+"/"), ":")
		digits, _, _ := strings.Cut(rest, ":")
		number, _ := strconv.Atoi(digits)
		place := files.Place{Path: path.Clean(name), Line: max(number, 0)}
		if seen[place] || len(places) == maxPerKind {
			continue
		}
		if seen[place] = true; slices.Contains(paths, place.Path) || number > 0 && isFileIn(root, place.Path) {
			places = append(places, place)
		}
	}
	if places == nil {
		return placesOf(paths)
	}
	return places
}

func isFileIn(root, name string) bool {
	info, err := os.Stat(filepath.Join(root, name))
	return filepath.IsLocal(name) && err == nil && info.Mode().IsRegular()
}

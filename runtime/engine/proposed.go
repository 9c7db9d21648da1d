package engine

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"planhooks/runtime/event"
	"planhooks/stdlib/files"
	"planhooks/stdlib/gitsim"
	"planhooks/stdlib/shell"
)

// WouldChange implements stdlib.Effects.
func (r *run) WouldChange(ctx context.Context, path string) bool {
	seen := false
	for _, file := range r.trigger.files() {
		if file.read || file.name() != path && file.alias != path {
			continue
		} else if seen = true; !r.trigger.leavesAlone(ctx, file) {
			return true
		}
	}
	mayWrite := func(write *possibleWrite) bool {
		return slices.ContainsFunc(r.possiblyWritten(write), func(file fileAccess) bool { return file.name() == path })
	}
	return slices.ContainsFunc(r.trigger.possibleWrites, mayWrite) || !seen && r.trigger.commit != nil
}

// leavesAlone reports whether a file is sure to be the same after one access.
func (t *trigger) leavesAlone(ctx context.Context, file fileAccess) bool {
	path := filepath.FromSlash(file.absolute)
	_, err := os.Lstat(path)
	switch absent := errors.Is(err, fs.ErrNotExist); {
	case file.removes || absent:
		return file.removes && absent
	case file.createsOnly:
		return true
	}
	old, err := files.ReadRegular(path)
	switch {
	case err != nil:
	case file.restores != "":
		return t.isAsRestored(ctx, file, files.Text(old))
	case file.change != nil:
		updated, known := file.change.Apply(files.Text(old))
		isVague := slices.ContainsFunc(file.change.Replacements, func(r event.Replacement) bool { return r.Old == "" })
		return known && !isVague && updated == files.Text(old)
	case file.content != nil:
		return !file.appends && *file.content == string(old)
	case file.copyOf != "":
		// Another command of the line may change the source first.
		source, err := files.ReadRegular(file.copyOf)
		return err == nil && len(t.script.Commands) == 1 && bytes.Equal(source, old)
	}
	return false
}

// isAsRestored reports whether git would put back the very text that a file has.
func (t *trigger) isAsRestored(ctx context.Context, file fileAccess, text string) bool {
	if file.path == "" || t.workspace.Git == nil {
		return false
	}
	const index = ""
	sources := []string{file.restores}
	if file.restores == "HEAD" { // it may stand for the index
		sources = append(sources, index)
		if c := gitsim.ReadCommand(t.script.Commands[0]); len(t.script.Commands) == 1 && !c.Args.Has("-S --staged -s --source") &&
			!slices.Contains(shell.Texts(c.Args.Operands), "HEAD") {
			sources = sources[1:]
		}
	}
	texts, err := t.workspace.Git.Holding(file.path).FileAt(ctx, file.path, sources...)
	return err == nil && !slices.ContainsFunc(texts, func(stored string) bool { return files.Text([]byte(stored)) != text })
}

// Proposed implements stdlib.Engine.
func (r *run) Proposed(path string) (text string, known bool, err error) {
	text, err = files.ReadText(r.trigger.workspace.FS, path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", false, err
	}
	text, known = r.trigger.textAfter(path, text)
	return text, known, nil
}

// textAfter gives what the action makes of a file's text.
func (t *trigger) textAfter(path, text string) (_ string, known bool) {
	for _, file := range t.files() {
		switch {
		case file.read || (file.name() != path && file.alias != path):
		case file.change != nil:
			if text, known = file.change.Apply(text); !known {
				return "", false
			}
		case file.removes:
			text = ""
		case file.content == nil:
			return "", false
		case file.appends:
			text += *file.content
		default:
			text = *file.content
		}
	}
	return text, true
}

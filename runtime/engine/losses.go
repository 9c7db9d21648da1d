package engine

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"planhooks/runtime/config"
	"planhooks/runtime/copies"
	"planhooks/stdlib/files"
	"planhooks/stdlib/loss"
)

// maxSavedCommand is how many bytes of the command line are stored with a copy, for `undo --list`.
const maxSavedCommand = 300

func (r *run) mayDestroy() bool {
	return r.trigger.script != nil && loss.Possible(r.trigger.script, r.outcome.repoRoot())
}

// Losses implements stdlib.Effects.
func (r *run) Losses(ctx context.Context) ([]loss.Loss, error) {
	if r.losses != nil || r.trigger.script == nil {
		return r.losses, nil
	}
	found, err := loss.Find(ctx, r.trigger.script, r.outcome.repoRoot(), r.trigger.wholeRepo())
	if err == nil {
		r.losses = append([]loss.Loss{}, found...)
	}
	return found, err
}

// SaveLosses implements stdlib.Effects.
func (r *run) SaveLosses(ctx context.Context) (id string, incomplete error) {
	if r.saved == nil {
		r.saved = &copies.Copy{Project: copies.Path(r.outcome.repoRoot())}
		r.unsaved = r.save(ctx)
	}
	return r.saved.ID, r.unsaved
}

func (r *run) save(ctx context.Context) error {
	losses, err := r.Losses(ctx)
	switch {
	case len(losses) == 0:
		return err
	case r.rule.Mode == config.Log:
		r.withhold(wouldWrite, "a copy of what the line destroys")
		return nil
	case r.engine.NoWrites:
		r.note("would save a copy of what the line destroys")
		return nil
	}
	known := slices.DeleteFunc(slices.Clone(losses), func(one loss.Loss) bool { return one.Kind == loss.Unknown })
	if len(known) < len(losses) { // an unknown target may be any file, so all uncommitted work is saved
		all, _ := loss.Work(ctx, r.outcome.repoRoot())
		taken := map[string]bool{}
		for _, one := range known {
			taken[one.Path] = taken[one.Path] || one.Object == ""
		}
		known = append(known, slices.DeleteFunc(all, func(one loss.Loss) bool { return taken[one.Path] })...)
		err = errors.New("only the shell knows what the command takes")
	}
	command := sanitized(r.engine.event.Command)
	r.saved.Command = command[:min(len(command), maxSavedCommand)]
	links := files.Resolver{}
	for _, command := range r.trigger.script.Commands {
		for _, write := range command.Writes {
			if write.Remove && !write.Transfer {
				r.saved.Removed = append(r.saved.Removed, copies.Path(links.Folder(write.Path)))
			}
		}
	}
	return cmp.Or(r.saved.Save(ctx, known), err)
}

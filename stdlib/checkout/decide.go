package checkout

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"planhooks/stdlib/escalation"
	"planhooks/stdlib/proc"
	"planhooks/stdlib/secret"
	"planhooks/stdlib/spec"
	"planhooks/stdlib/spelling"
)

// ErrNoEntry marks an id that no entry has.
var ErrNoEntry = errors.New("no spec has a pending entry")

var errSeveralSpecs = errors.New("several specs have an entry")

// EditEscalations rewrites a spec's ESCALATIONS.md, also one that a sparse checkout leaves out.
func (c *Checkout) EditEscalations(ctx context.Context, s *spec.Spec, change func(old []byte) ([]byte, error)) error {
	name, plans := s.EscalationsPath(), c.Plans(ctx, c.Branch())
	err := c.Disk.Update(name, func(old []byte) ([]byte, error) {
		if len(old) == 0 {
			old, _ = fs.ReadFile(plans.FS, name) // it may be absent
		}
		return change(old)
	})
	c.Invalidate()
	c.Ledger(ctx, c.Branch()).Look()
	return err
}

// Decide records a person's decision on an entry, and gives the entry as it then is. One that was lost is written anew.
func (c *Checkout) Decide(ctx context.Context, s *spec.Spec, id, choice, note string) (decided *escalation.Entry, err error) {
	entries, _ := s.Escalations() // escalation.Decide names a fault
	ledger := c.Ledger(ctx, c.Branch())
	response := escalation.Response{Choice: choice, Note: secret.Mask(note), By: escalation.OpenedBy, Branch: c.Branch(), At: time.Now()}
	if choice != string(escalation.Withdrawn) {
		response.By = c.person(ctx)
	}
	err = c.EditEscalations(ctx, s, func(text []byte) ([]byte, error) {
		if entry := escalation.Find(entries, id); entry != nil && entry.Lost {
			text = escalation.Restore(text, s.Slug, entry)
		}
		text, err := escalation.Decide(text, id, response)
		if err != nil {
			return nil, err
		}
		written, _ := escalation.Parse(s.EscalationsPath(), text)
		decided = escalation.Find(written, id)
		return text, ledger.Count(decided)
	})
	if err != nil {
		return nil, fmt.Errorf("spec %s: %w", s.Slug, err)
	}
	return decided, nil
}

func (c *Checkout) person(ctx context.Context) string {
	result, _ := proc.Run(ctx, proc.Command{Argv: []string{"git", "config", "user.name"}, Dir: c.Root})
	return cmp.Or(strings.TrimSpace(string(result.Stdout)), os.Getenv("USER"), os.Getenv("USERNAME"), "a person")
}

// SpecWithEntry takes the spec with this slug; without one, the spec whose entry holds the work at hand, else the
// current one if it has the entry, else the only one in which the entry waits. Ids repeat across specs, so it never guesses.
func (c *Checkout) SpecWithEntry(ctx context.Context, slug, id string) (*spec.Spec, error) {
	plans := c.Plans(ctx, c.Branch())
	all, err := plans.All()
	if slug != "" {
		if s, _ := plans.Spec(slug); s != nil {
			return s, nil
		}
		return nil, cmp.Or(err, spelling.Unknown("spec", slug, slugsOf(all)))
	}
	var faults []error
	having := func(specs []*spec.Spec, entries func(*spec.Spec) ([]escalation.Entry, error)) []*spec.Spec {
		faults = nil
		return slices.DeleteFunc(slices.Clone(specs), func(s *spec.Spec) bool {
			list, err := entries(s)
			faults = append(faults, err)
			return escalation.Find(list, id) == nil
		})
	}
	blocking, _ := plans.Blocking()
	found := having(blocking.Specs, (*spec.Spec).Pending)
	if current, _ := plans.Current(); len(found) == 0 && current != nil && !current.Guessed {
		found = having(current.Specs, (*spec.Spec).Escalations)
	}
	if len(found) == 0 {
		found = having(all, (*spec.Spec).Pending)
	}
	switch len(found) {
	case 0:
		return nil, errors.Join(append(faults, fmt.Errorf("%w %s; `planhooks status --all` lists those that wait", ErrNoEntry, id))...)
	case 1:
		return found[0], nil
	}
	return nil, fmt.Errorf("%w %s; name one with --spec: %s", errSeveralSpecs, id, strings.Join(slugsOf(found), ", "))
}

func slugsOf(specs []*spec.Spec) (slugs []string) {
	for _, s := range specs {
		slugs = append(slugs, s.Slug)
	}
	return slugs
}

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

	"planhooks/stdlib/plan"
	"planhooks/stdlib/proc"
	"planhooks/stdlib/spelling"
)

// ErrNoEntry marks an id that no entry has.
var ErrNoEntry = errors.New("no spec has a pending entry")

// EditEscalations rewrites a spec's ESCALATIONS.md, also one that a sparse checkout leaves out.
func (c *Checkout) EditEscalations(ctx context.Context, spec *plan.Spec, change func(old []byte) ([]byte, error)) error {
	name, plans := spec.EscalationsPath(), c.Plans(ctx, c.Branch())
	err := c.Disk.Update(name, func(old []byte) ([]byte, error) {
		if len(old) == 0 {
			old, _ = fs.ReadFile(plans.FS, name) // it may be absent
		}
		return change(old)
	})
	c.Wrote()
	c.Ledger(ctx, c.Branch()).Look()
	return err
}

// Decide records a person's decision on an entry, and gives the entry as it then is. One that was lost is written anew.
func (c *Checkout) Decide(ctx context.Context, spec *plan.Spec, id, choice, note string) (decided *plan.Escalation, err error) {
	entries, _ := spec.Escalations() // plan.Decide names a fault
	ledger := c.Ledger(ctx, c.Branch())
	response := plan.Response{Choice: choice, Note: note, By: plan.OpenedBy, Branch: c.Branch(), At: time.Now()}
	if choice != string(plan.Withdrawn) {
		response.By = c.person(ctx)
	}
	err = c.EditEscalations(ctx, spec, func(text []byte) ([]byte, error) {
		if entry := plan.Find(entries, id); entry != nil && entry.Lost {
			text = plan.Restore(text, spec.Slug, entry)
		}
		text, err := plan.Decide(text, id, response)
		if err != nil {
			return nil, err
		}
		written, _ := plan.ParseEscalations(spec.EscalationsPath(), text)
		decided = plan.Find(written, id)
		return text, ledger.Count(decided)
	})
	if err != nil {
		return nil, fmt.Errorf("spec %s: %w", spec.Slug, err)
	}
	return decided, nil
}

func (c *Checkout) person(ctx context.Context) string {
	result, _ := proc.Run(ctx, proc.Command{Argv: []string{"git", "config", "user.name"}, Dir: c.Root})
	return cmp.Or(strings.TrimSpace(string(result.Stdout)), os.Getenv("USER"), os.Getenv("USERNAME"), "a person")
}

// SpecWithEntry takes the spec with this slug; without one, the spec whose entry holds the work at hand, else the
// current one if it has the entry, else the only one in which the entry waits. Ids repeat across specs, so it never guesses.
func (c *Checkout) SpecWithEntry(ctx context.Context, slug, id string) (*plan.Spec, error) {
	plans := c.Plans(ctx, c.Branch())
	all, err := plans.All()
	if slug != "" {
		if spec, _ := plans.Spec(slug); spec != nil {
			return spec, nil
		}
		return nil, cmp.Or(err, spelling.Unknown("spec", slug, slugsOf(all)))
	}
	var faults []error
	having := func(specs []*plan.Spec, entries func(*plan.Spec) ([]plan.Escalation, error)) []*plan.Spec {
		faults = nil
		return slices.DeleteFunc(slices.Clone(specs), func(spec *plan.Spec) bool {
			list, err := entries(spec)
			faults = append(faults, err)
			return plan.Find(list, id) == nil
		})
	}
	holding, _ := plans.Holding()
	found := having(holding.Specs, (*plan.Spec).Pending)
	if current, _ := plans.Current(); len(found) == 0 && current != nil && !current.Guessed {
		found = having(current.Specs, (*plan.Spec).Escalations)
	}
	if len(found) == 0 {
		found = having(all, (*plan.Spec).Pending)
	}
	switch len(found) {
	case 0:
		return nil, errors.Join(append(faults, fmt.Errorf("%w %s; `planhooks status --all` lists those that wait", ErrNoEntry, id))...)
	case 1:
		return found[0], nil
	}
	return nil, fmt.Errorf("several specs have an entry %s; name one with --spec: %s", id, strings.Join(slugsOf(found), ", "))
}

func slugsOf(specs []*plan.Spec) (slugs []string) {
	for _, spec := range specs {
		slugs = append(slugs, spec.Slug)
	}
	return slugs
}

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"time"

	"planhooks/runtime/cmdline"
	"planhooks/runtime/workspace"
	"planhooks/stdlib/escalation"
	"planhooks/stdlib/secret"
	"planhooks/stdlib/spec"
	"planhooks/stdlib/spelling"
)

func decideCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "decide",
		Usage:     "record a person's decision on an escalation or a hard gate",
		ArgsUsage: "ID|GATE approve|narrow|reject|LETTER",
		Description: "approve lifts the gate for this branch, and makes the spec's lane high-risk.\n" +
			"narrow keeps the lane, and lifts the gate for the entry's files and dependencies only.\n" +
			"reject keeps commits that trip the gate denied.\n" +
			"A letter picks one of the entry's options.\n\n" +
			examples("planhooks decide E001 approve", `planhooks decide E002 B --spec cart --note "half is enough"`,
				"planhooks decide data-loss/migration narrow"),
		Flags: []cmdline.Flag{
			{Name: "spec", Value: "SLUG", Usage: "the spec's SLUG, if it is not the current one"},
			{Name: "note", Value: "TEXT", Usage: "TEXT to record with the decision"},
		},
		Action: runDecide,
	}
}

func runDecide(ctx context.Context, command *cmdline.Command) error {
	if len(command.Args) != 2 {
		return command.Misuse("give an entry's id and a decision, or a gate's name and a decision")
	}
	w, err := nearest()
	if err != nil {
		return err
	}
	id, choice := command.Args[0], command.Args[1]
	var s *spec.Spec
	where := w.Checkout
	if escalation.IsID(id) {
		where, s, err = w.FindEntry(ctx, command.String("spec"), id)
	} else {
		s, id, err = openForGate(ctx, w, command.String("spec"), id, choice)
	}
	if err != nil {
		return err
	}
	entry, err := where.Decide(ctx, s, id, choice, command.String("note"))
	if err != nil {
		return err
	}
	say("%s %s: %s in %s. Commit it with the work, so that CI sees it.",
		green.paint("recorded"), entry.ID, cmp.Or(entry.Answer, string(entry.Decision)), w.PathIn(where, entry.Path))
	if entry.IsHardGate() && entry.Decision == escalation.Answered {
		say("That option lifts no gate. To let the change through, decide approve or narrow.")
	}
	return nil
}

// openForGate gives the entry that waits for a decision on a gate, and opens one for the branch's work if none does.
func openForGate(ctx context.Context, w *workspace.Workspace, slug, name, choice string) (s *spec.Spec, id string, err error) {
	decisions := []string{string(escalation.Approve), string(escalation.Narrow), string(escalation.Reject)}
	decision, known := spelling.Canonical(choice, decisions)
	if !known {
		return nil, "", spelling.Unknown("decision", choice, decisions)
	}
	request, err := requestFor(ctx, w, name)
	if err != nil {
		return nil, "", err
	}
	if s, err = specForGate(ctx, w, slug); err != nil {
		return nil, "", err
	}
	entries, _ := s.Escalations() // escalation.Open names a fault
	if waiting := escalation.WaitingOnlyFor(entries, request.Gates[0].Name); waiting != nil {
		return s, waiting.ID, nil
	} else if decision == string(escalation.Narrow) && len(request.Evidence) == 0 {
		return nil, "", fmt.Errorf("nothing on this branch trips %s, so narrow would cover no file; use approve", name)
	}
	err = w.EditEscalations(ctx, s, func(old []byte) (updated []byte, err error) {
		updated, id, err = escalation.Open(old, s.Slug, request)
		return updated, err
	})
	for _, evidence := range request.Evidence {
		say("%s", evidence)
	}
	return s, id, err
}

func requestFor(ctx context.Context, w *workspace.Workspace, name string) (escalation.Request, error) {
	request := escalation.Request{At: time.Now(), Branch: w.Branch(), Separate: true}
	gates, err := w.Config.Gates(true)
	if err != nil {
		return request, err
	} else if w.Git == nil {
		return request, errNoGit
	}
	var names []string
	for _, gate := range gates {
		names = append(names, gate.Name)
	}
	gate, known := spelling.Canonical(name, names)
	if !known {
		return request, spelling.Unknown("entry or gate", name, names)
	}
	request.Gates = []escalation.Gate{{Name: gate}}
	hits, err := w.WorkHits(ctx)
	for _, hit := range hits {
		if hit.Gate == gate {
			request.Add(escalation.Hit{Gate: gate, Path: hit.Path, Name: hit.Name, Line: hit.Line, Evidence: secret.Mask(hit.Evidence)})
		}
	}
	return request, err
}

// specForGate takes the named spec, else the current one, else a new one that is named after the branch.
func specForGate(ctx context.Context, w *workspace.Workspace, slug string) (*spec.Spec, error) {
	plans := w.Plans(ctx, w.Branch())
	if slug != "" {
		if s, _ := plans.Spec(slug); s != nil {
			return s, nil
		}
	} else if current, _ := plans.Current(); current != nil && !current.Guessed {
		return current.Main(), nil
	} else if !plans.Ledger.OnBase() {
		slug = path.Base(plans.Branch)
	}
	if s := plans.NewSpec(slug); s != nil {
		return s, nil
	}
	return nil, errors.New("no spec belongs to this branch; name one, old or new, with --spec SLUG")
}

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v3"

	"planhooks/runtime/engine"
	"planhooks/stdlib/plan"
	"planhooks/stdlib/proc"
	"planhooks/stdlib/spelling"
)

func decideCommand() *cli.Command {
	return &cli.Command{
		Name:      "decide",
		Usage:     "record a person's decision on an escalation",
		ArgsUsage: "ID approve|narrow|reject",
		Description: "approve covers the gate and makes the spec's lane high-risk.\n" +
			"narrow keeps the lane, and lifts the gate for the entry's files only.\n" +
			"reject keeps commits that trip the gate denied.\n\n" +
			examples("planhooks decide E001 approve", `planhooks decide E002 narrow --spec cart --note "a scratch table"`),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "spec", Usage: "the spec's `SLUG`, if it is not the current one"},
			&cli.StringFlag{Name: "note", Usage: "`TEXT` to record with the decision"},
		},
		Action: runDecide,
	}
}

func runDecide(ctx context.Context, command *cli.Command) error {
	if command.NArg() != 2 {
		return misuse(command, errors.New("give an entry's id and a decision"))
	}
	id, decisions := command.Args().Get(0), []string{string(plan.Approve), string(plan.Narrow), string(plan.Reject)}
	decision, ok := spelling.Canonical(command.Args().Get(1), decisions)
	if !ok {
		return spelling.Unknown("decision", command.Args().Get(1), decisions)
	}
	workspace, err := here()
	if err != nil {
		return err
	}
	spec, err := specToDecide(ctx, workspace, command.String("spec"), id)
	if err != nil {
		return err
	}
	path, by := spec.EscalationsPath(), personAt(ctx, workspace.Root)
	err = workspace.Disk.Update(path, func(old []byte) ([]byte, error) {
		return plan.Decide(old, id, plan.Decision(decision), command.String("note"), by, time.Now())
	})
	if err != nil {
		return fmt.Errorf("spec %s: %w", spec.Slug, err)
	}
	say("%s %s: %s in %s. Commit it with the work, so that CI sees it.", green.paint("recorded"), id, decision, path)
	return nil
}

// specToDecide takes the named spec; else the current one if it has the entry;
// else the only one in which the entry waits. Ids repeat across specs, so it never guesses.
func specToDecide(ctx context.Context, workspace *engine.Workspace, slug, id string) (*plan.Spec, error) {
	plans := workspace.Plans(ctx, workspace.Branch())
	all, err := plans.All()
	if slug != "" {
		if spec, _ := plans.Spec(slug); spec != nil {
			return spec, nil
		}
		return nil, cmp.Or(err, spelling.Unknown("spec", slug, slugsOf(all)))
	}
	var faults []error
	having := func(specs []*plan.Spec, entries func(*plan.Spec) ([]plan.Escalation, error)) []*plan.Spec {
		return slices.DeleteFunc(slices.Clone(specs), func(spec *plan.Spec) bool {
			list, err := entries(spec)
			faults = append(faults, err)
			return !slices.ContainsFunc(list, func(entry plan.Escalation) bool { return entry.Is(id) })
		})
	}
	var found []*plan.Spec
	if current, _ := plans.Current(); current != nil && !current.Guessed {
		found = having(current.Specs, (*plan.Spec).Escalations)
	}
	if len(found) == 0 {
		faults = nil
		found = having(all, (*plan.Spec).Pending)
	}
	switch len(found) {
	case 0:
		none := fmt.Errorf("no spec has a pending entry %s; `planhooks status --all` lists those that wait", id)
		return nil, errors.Join(append(faults, none)...)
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

func personAt(ctx context.Context, root string) string {
	result, _ := proc.Run(ctx, proc.Command{Argv: []string{"git", "config", "user.name"}, Dir: root})
	return cmp.Or(strings.TrimSpace(string(result.Stdout)), os.Getenv("USER"), os.Getenv("USERNAME"), "a person")
}

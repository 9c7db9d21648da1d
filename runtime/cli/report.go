package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"planhooks/runtime/ciformat"
	"planhooks/runtime/cmdline"
	"planhooks/runtime/report"
)

func reportCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "report",
		Usage:       "set the plan beside what happened, as Markdown for a pull request",
		Description: examples("planhooks report", "planhooks report --range origin/main..HEAD --json"),
		Flags: []cmdline.Flag{
			{Name: "range", Value: "A..B", Usage: "the commits of A..B, by B's plans; without it, all the branch's work"},
			{Name: "branch", Value: "NAME", Usage: "with --range: the branch's NAME, where HEAD is detached"},
			{Name: "json", Usage: "print JSON"},
		},
		Action: runReport,
	}
}

// runReport shows all that can be read, and then fails on what cannot.
func runReport(ctx context.Context, command *cmdline.Command) error {
	w, err := nearest()
	if err != nil {
		return err
	} else if w.Git == nil {
		return errNoGit
	}
	var r *report.Report
	switch revisions := command.String("range"); {
	case command.IsSet("range"):
		r, err = report.OfRange(ctx, w, revisions, cmp.Or(command.String("branch"), branchAtEnd(revisions)))
	case command.IsSet("branch"):
		return command.Misuse("--branch goes with --range")
	default:
		r, err = report.OfWork(ctx, w)
	}
	if r == nil {
		return err
	} else if command.Bool("json") {
		return errors.Join(err, sayJSON(r))
	}
	fmt.Print(ciformat.Inert(printable(r.Markdown())))
	return err
}

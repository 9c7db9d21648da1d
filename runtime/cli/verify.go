package cli

import (
	"context"
	"fmt"
	"strings"
	"time"

	"planhooks/runtime/cmdline"
	"planhooks/runtime/verify"
	"planhooks/stdlib/checks"
)

func verifyCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "verify",
		Usage:     "run the current plan's checks, and record the results",
		ArgsUsage: "[TASK...]",
		Description: "Without a task's id it runs those of the ticked tasks and of the whole plan. Exits with 1 if one fails or none is found.\n\n" +
			examples("planhooks verify", "planhooks verify 1.2 1.3 --timeout 60"),
		Flags:  []cmdline.Flag{{Name: "timeout", Value: "SECONDS", Usage: "stop each check after SECONDS", Default: "600"}},
		Action: runVerify,
	}
}

func runVerify(ctx context.Context, command *cmdline.Command) error {
	limit, err := timeout(command)
	if err != nil || limit == 0 || limit > 24*time.Hour {
		return command.Misuse("--timeout is in seconds, above 0 and at most a day")
	}
	w, err := nearest()
	if err != nil {
		return err
	}
	v, err := verify.Prepare(ctx, w, command.Args)
	if err != nil {
		return err
	}
	defer recordChecks(v)
	failed := 0
	for _, line := range v.Commands {
		say("%s", bold.paint("$ "+line))
		outcome, err := v.Run(ctx, line, limit)
		if err != nil {
			return err
		}
		if outcome.Output != "" {
			say("  %s", indented(strings.ReplaceAll(outcome.Output, "\r", ""), 2))
		}
		switch outcome.Result {
		case checks.Passed:
			say("%s", green.paint("passed"))
		case checks.Failed:
			failed++
			say("%s  %s", red.paint("failed"), outcome.Detail)
		default:
			say("%s  %s", yellow.paint("unknown"), outcome.Detail)
		}
	}
	if failed > 0 {
		return fmt.Errorf("%d of %s of %q failed", failed, count(len(v.Commands), "check"), v.Title)
	}
	return nil
}

func recordChecks(v *verify.Verification) {
	unrecorded, err := v.Record()
	if err != nil {
		say("The results cannot be saved from here: %v\n%s", err, strings.Join(unrecorded, "\n"))
	}
}

package cli

import (
	"context"
	"fmt"

	"planhooks/runtime/cmdline"
	"planhooks/runtime/doctor"
)

func doctorCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "doctor",
		Usage:       "check the whole set-up, and say how to mend each fault",
		Description: "It changes nothing, and exits with 1 on a fault.\n\n" + examples("planhooks doctor"),
		Action:      runDoctor,
	}
}

func runDoctor(ctx context.Context, _ *cmdline.Command) error {
	w, err := here()
	if err != nil {
		return err
	}
	const margin = len("fault ")
	faults := 0
	for _, finding := range doctor.Examine(ctx, w) {
		shade := green
		switch finding.Level {
		case doctor.Fault:
			shade, faults = red, faults+1
		case doctor.Note:
			shade = yellow
		}
		say("%s%s", shade.paint(fmt.Sprintf("%-*s", margin, finding.Level)), indented(finding.Text, margin))
		if finding.Fix != "" {
			say("%*s%s", margin, "", finding.Fix)
		}
	}
	if faults > 0 {
		say("\n%s to mend.", count(faults, "fault"))
		return exitStatus(1)
	}
	say("\nNothing to mend.")
	return nil
}

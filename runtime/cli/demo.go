package cli

import (
	"context"
	"path/filepath"

	"github.com/urfave/cli/v3"

	"planhooks/runtime/demo"
	"planhooks/runtime/engine"
)

func demoCommand() *cli.Command {
	return &cli.Command{
		Name:        "demo",
		Usage:       "play an agent's session in a scratch repo, and show each verdict",
		Description: examples("planhooks demo"),
		Action:      runDemo,
	}
}

func runDemo(ctx context.Context, _ *cli.Command) error {
	shop, err := demo.Build(ctx)
	if err != nil {
		return err
	}
	for _, scene := range demo.Story {
		say("%s", bold.paint(scene.Title))
		for _, step := range scene.Steps {
			if err := playStep(ctx, shop, step); err != nil {
				return err
			}
		}
		say("")
	}
	page := filepath.Join(filepath.Dir(shop.Root), "board.html")
	if err := writeBoard(ctx, engine.Open(shop.Root), page); err != nil {
		return err
	}
	say("The repo is in %s\nOpen its board in a browser: %s", shop.Root, page)
	return nil
}

func playStep(ctx context.Context, shop *demo.Shop, step demo.Step) error {
	switch {
	case step.Prompt != "":
		say("  %s %q", faint.paint("person types"), step.Prompt)
	case step.Approve != "":
		say("  %s  planhooks decide %s approve", faint.paint("person runs"), step.Approve)
	case step.Bash != "":
		say("  %s   %s", faint.paint("agent runs"), step.Bash)
	default:
		say("  %s %s", faint.paint("agent writes"), step.Write)
	}
	verdict, err := shop.Play(ctx, step)
	for _, finding := range verdict.Findings {
		sayFinding("      ", finding)
	}
	return err
}

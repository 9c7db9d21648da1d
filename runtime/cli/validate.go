package cli

import (
	"context"
	"errors"

	"github.com/urfave/cli/v3"
)

func validateCommand() *cli.Command {
	return &cli.Command{
		Name:        "validate",
		Usage:       "check the manifests and the rules' scripts",
		Description: examples("planhooks validate"),
		Action:      runValidate,
	}
}

func runValidate(ctx context.Context, _ *cli.Command) error {
	workspace, err := configured()
	if err != nil {
		return err
	}
	for _, doubt := range workspace.Doubts() {
		say("%s %s", yellow.paint("warning"), doubt)
	}
	if faults := workspace.Validate(ctx); len(faults) > 0 {
		return errors.Join(faults...)
	}
	say("%s %s", green.paint("ok"), count(len(workspace.Config.Rules), "rule"))
	return nil
}

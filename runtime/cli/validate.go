package cli

import (
	"context"
	"errors"
	"os"

	"planhooks/runtime/cmdline"
	"planhooks/runtime/config"
	"planhooks/runtime/engine"
	"planhooks/stdlib/files"
)

func validateCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "validate",
		Usage:       "check the manifests and the rules' scripts",
		Description: examples("planhooks validate"),
		Action:      runValidate,
	}
}

func runValidate(ctx context.Context, _ *cmdline.Command) error {
	workspaces, err := configured(ctx)
	if err != nil {
		return err
	}
	var faults []error
	for _, w := range workspaces {
		for _, warning := range w.Warnings() {
			say("%s %s", yellow.paint("warning"), warning)
		}
		found := engine.Validate(ctx, w)
		if faults = append(faults, found...); len(found) == 0 {
			say("%s %s%s", green.paint("ok"), count(len(w.Config.Rules), "rule"), inFolder(w.Folder))
		}
	}
	_, err = os.Lstat(config.FileName)
	if own, _ := nearest(); err == nil && !files.Same(own.Root, ".") {
		say("%s the %s here does not apply, since it lies among tests, samples, vendored code or dotfiles", yellow.paint("warning"), config.FileName)
	}
	return errors.Join(faults...)
}

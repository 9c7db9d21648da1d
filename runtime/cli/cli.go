// Package cli is the command line: a file or two for each command. Only this package
// prints or chooses an exit status.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"planhooks/runtime/ciformat"
	"planhooks/runtime/cmdline"
	"planhooks/runtime/workspace"
	"planhooks/stdlib/secret"
)

// exitStatus is an error that only sets the exit status, for a command that has printed its own output.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// Main runs a command line and gives its exit status. A failure is never
// status 2, which agents read as "block".
func Main(args []string) (status int) {
	// A fatal error of Go's runtime would exit with 2. This makes it a signal.
	debug.SetTraceback("crash")
	defer func() { status = failOpen(args, status) }()
	defer func() {
		if cause := recover(); cause != nil {
			status = fail(fmt.Errorf("internal error: %v", cause))
		}
	}()
	if rule, isLink := strings.CutSuffix(filepath.Base(args[0]), ".sh"); isLink {
		args = append([]string{"planhooks", "hook", "--rule", rule}, args[1:]...)
	}
	err := rootCommand(args).Run(context.Background(), args[1:], os.Stdout)
	if status, said := errors.AsType[exitStatus](err); said {
		return int(status)
	} else if err != nil {
		return fail(err)
	}
	return 0
}

func fail(err error) int {
	fmt.Fprintln(os.Stderr, "planhooks:", ciformat.Inert(printable(secret.Mask(err.Error()))))
	return 1
}

func rootCommand(args []string) *cmdline.Command {
	root := &cmdline.Command{
		Name:        "planhooks",
		Usage:       "keep coding agents on their plans",
		Description: "Start with `planhooks demo`, then run `planhooks init` in your repo.",
		Flags:       []cmdline.Flag{{Name: "version", Short: "v", Usage: "print the version"}},
		Commands:    []*cmdline.Command{hookCommand()},
		Action:      runRoot,
	}
	// A hook runs on every tool call, and does not pay for the other commands.
	if len(args) > 1 && args[1] == "hook" {
		return root
	}
	root.Commands = append(root.Commands,
		demoCommand(),
		initCommand(),
		installCommand(),
		uninstallCommand(),
		validateCommand(),
		doctorCommand(),
		trustCommand(),
		explainCommand(),
		rulesCommand(),
		testCommand(),
		logCommand(),
		gateCommand(),
		statusCommand(),
		verifyCommand(),
		reportCommand(),
		decideCommand(),
		undoCommand(),
		boardCommand(),
		completionCommand(),
	)
	return root
}

func runRoot(_ context.Context, command *cmdline.Command) error {
	if !command.Bool("version") {
		return command.Help(os.Stdout)
	}
	say("planhooks version %s", version())
	return nil
}

// release is set by the release build.
var release string

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && release == "" {
		return info.Main.Version
	}
	return release
}

// examples lays out command lines for a command's help.
func examples(lines ...string) string { return "Examples:\n  " + strings.Join(lines, "\n  ") }

// timeout reads the flag of that name, which is in seconds.
func timeout(command *cmdline.Command) (time.Duration, error) {
	seconds, err := command.Number("timeout", 1e6)
	return time.Duration(seconds * float64(time.Second)), err
}

// here opens the workspace of the current folder's repo.
func here() (*workspace.Workspace, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	return workspace.Open(dir), nil
}

// nearest opens the workspace of the manifest that is nearest to the current folder.
func nearest() (*workspace.Workspace, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	return workspace.Nearest(dir), nil
}

// configured opens each workspace that has a manifest for the current folder or for one below. It needs at least one.
func configured(ctx context.Context) ([]*workspace.Workspace, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	around, err := workspace.Open(dir).Around(ctx, dir)
	around = slices.DeleteFunc(around, func(w *workspace.Workspace) bool { return len(w.Config.Layers) == 0 })
	if err == nil && len(around) == 0 {
		return nil, errNoManifest
	}
	return around, err
}

var (
	errNoManifest = errors.New("there is no planhooks.toml here; `planhooks init` writes one")
	errNoGit      = errors.New("this is not a git repository")
)

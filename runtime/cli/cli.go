// Package cli is the command line: one file a command. Only this package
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

	"github.com/urfave/cli/v3"

	"planhooks/runtime/ciformat"
	"planhooks/runtime/stack"
	"planhooks/runtime/workspace"
	"planhooks/stdlib/secret"
	"planhooks/stdlib/spelling"
)

// exitStatus ends a command that has said all that it has to say.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// Main runs a command line and gives its exit status. A failure is never
// status 2, which agents read as "block".
func Main(args []string) (status int) {
	// A fatal error of Go's runtime would exit with 2. This makes it a signal.
	debug.SetTraceback("crash")
	stack.Grow()
	defer func() { status = blockNothing(args, status) }()
	defer func() {
		if cause := recover(); cause != nil {
			status = fail(fmt.Errorf("internal error: %v", cause))
		}
	}()
	if rule, isLink := strings.CutSuffix(filepath.Base(args[0]), ".sh"); isLink {
		args = append([]string{"planhooks", "hook", "--rule", rule}, args[1:]...)
	}
	if len(args) > 2 && args[1] == "help" && args[2] != "help" { // the library's own goes only one command deep
		args = slices.Concat(args[:1], args[2:], []string{"--help"})
	}
	err := rootCommand(args).Run(context.Background(), args)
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

func rootCommand(args []string) *cli.Command {
	root := &cli.Command{
		Name:     "planhooks",
		Usage:    "keep coding agents on their plans",
		Commands: []*cli.Command{hookCommand()},
		// The library would exit by itself, with statuses of its own.
		ExitErrHandler: func(context.Context, *cli.Command, error) {},
		Action:         unknownCommand,
	}
	// A hook runs on every tool call, and does not pay for the other commands.
	isHook := len(args) > 1 && args[1] == "hook"
	if !isHook || args[len(args)-1] == "--generate-shell-completion" {
		root.Version, root.EnableShellCompletion = version(), true
		root.ConfigureShellCompletionCommand = showCompletion
		root.Description = "Start with `planhooks demo`, then run `planhooks init` in your repo."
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
		)
		_ = root.Walk(func(command *cli.Command) error {
			if command != root {
				command.ShellComplete, command.HideHelpCommand = complete, true
			}
			return nil
		})
	}
	refuseMisuse(root)
	return root
}

// refuseMisuse answers a wrong flag or a stray argument with one line, not with the whole help.
func refuseMisuse(command *cli.Command) {
	command.OnUsageError = func(_ context.Context, command *cli.Command, err error, _ bool) error {
		return misuse(command, err)
	}
	if action := command.Action; action != nil && command.ArgsUsage == "" && len(command.Commands) == 0 {
		command.Action = func(ctx context.Context, command *cli.Command) error {
			if command.Args().Present() {
				return misuse(command, fmt.Errorf("unexpected argument %q", command.Args().First()))
			}
			return action(ctx, command)
		}
	}
	for _, inner := range command.Commands {
		refuseMisuse(inner)
	}
}

func misuse(command *cli.Command, err error) error {
	return fmt.Errorf("%w (see `%s --help`)", err, command.FullName())
}

func unknownCommand(_ context.Context, command *cli.Command) error {
	if !command.Args().Present() {
		return cli.ShowRootCommandHelp(command)
	}
	var names []string
	for _, known := range command.VisibleCommands() {
		names = append(names, known.Name)
	}
	return spelling.Unknown("command", command.Args().First(), names)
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

var errNoManifest = errors.New("there is no planhooks.toml here; `planhooks init` writes one")

package cli

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/urfave/cli/v3"

	"planhooks/runtime/engine"
	"planhooks/runtime/event"
	"planhooks/runtime/host"
)

// How long a host may take to send its payload.
const stdinPatience = 3 * time.Second

func hookCommand() *cli.Command {
	return &cli.Command{
		Name:        "hook",
		Usage:       "answer one event of a coding agent, read as JSON on stdin",
		Description: examples("planhooks hook < payload.json", "planhooks hook --rule branch-guard < payload.json"),
		Flags: []cli.Flag{
			hostFlag(),
			payloadFlag(),
			&cli.StringFlag{Name: "rule", Usage: "run only the rule `NAME`, with or without a manifest"},
			&cli.FloatFlag{Name: "timeout", Usage: "answer before the host's limit of `SECONDS`", HideDefault: true},
		},
		Action: runHook,
	}
}

func hostFlag() cli.Flag {
	return &cli.StringFlag{Name: "host", Value: host.All[0].Name, Usage: "the coding agent's `NAME`: " + strings.Join(host.Names(), ", ")}
}

func payloadFlag() cli.Flag {
	return &cli.StringFlag{Name: "payload", Usage: "read the event from `FILE`, not from stdin", TakesFile: true}
}

func runHook(ctx context.Context, command *cli.Command) error {
	caller, ev, err := readEvent(command)
	if err != nil {
		return err
	}
	judge := engine.New(ev, engine.Options{
		Only:      command.String("rule"),
		HostLimit: time.Duration(command.Float("timeout") * float64(time.Second)),
	})
	report, err := judge.Judge(ctx)
	if err != nil {
		return err
	}
	response, err := caller.Respond(ev, report.Verdict(), judge.Session)
	if err != nil {
		return err
	}
	os.Stdout.Write(response.Stdout)
	os.Stderr.Write(response.Stderr)
	// The answer stands even if the log cannot be written; doctor reports that.
	_ = judge.Log(report)
	return exitStatus(response.Status)
}

func readEvent(command *cli.Command) (*host.Host, event.Event, error) {
	caller, err := host.Find(command.String("host"))
	if err != nil {
		return nil, event.Event{}, err
	}
	input := os.Stdin
	if command.IsSet("payload") {
		if input, err = os.Open(command.String("payload")); err != nil {
			return nil, event.Event{}, err
		}
		defer input.Close()
	}
	giveUp := time.AfterFunc(stdinPatience, func() {
		os.Exit(fail(fmt.Errorf("no whole payload came on stdin within %v", stdinPatience)))
	})
	payload, err := host.ReadPayload(input)
	giveUp.Stop()
	if err != nil {
		return nil, event.Event{}, err
	}
	ev, err := caller.Decode(payload)
	return caller, ev, err
}

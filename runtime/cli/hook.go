package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"planhooks/runtime/cmdline"
	"planhooks/runtime/doctor"
	"planhooks/runtime/engine"
	"planhooks/runtime/event"
	"planhooks/runtime/host"
	"planhooks/runtime/install"
)

// How long a host may take to send its payload.
const stdinTimeout = 3 * time.Second

func hookCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "hook",
		Usage:       "answer one event of a coding agent, read as JSON on stdin",
		Description: examples("planhooks hook < payload.json", "planhooks hook --rule branch-guard < payload.json"),
		Flags: []cmdline.Flag{
			hostFlag(),
			payloadFlag(),
			{Name: "rule", Value: "NAME", Usage: "run only the rule NAME, with or without a manifest", Choices: ruleNames},
			{Name: "project", Usage: "stay silent if the user's own settings run planhooks too"},
			{Name: "user", Usage: "stay silent if the project's settings run planhooks too"},
			{Name: "timeout", Value: "SECONDS", Usage: "answer before the host's limit of SECONDS"},
		},
		Action: runHook,
	}
}

func hostFlag() cmdline.Flag {
	return cmdline.Flag{Name: "host", Value: "NAME", Usage: "the coding agent's NAME: " + strings.Join(host.Names(), ", "), Default: host.Default.Name, Choices: host.Names}
}

func payloadFlag() cmdline.Flag {
	return cmdline.Flag{Name: "payload", Value: "FILE", Usage: "read the event from FILE, not from stdin"}
}

func runHook(ctx context.Context, command *cmdline.Command) error {
	call, ev, err := readEvent(command)
	if err != nil {
		return err
	}
	limit, err := timeout(command)
	if err != nil {
		return err
	}
	judge := engine.New(ev, engine.Options{Only: command.String("rule"), HostLimit: limit})
	call.Project, call.User = command.Bool("project"), command.Bool("user")
	var verdict event.Verdict
	if !command.IsSet("rule") {
		if call.Yields(ev.Name, judge.Session) || call.Caller.IsEcho(ev, judge.Session) {
			return exitStatus(respond(call.Caller.Silence()))
		}
		verdict = startVerdict(ctx, call, ev, judge)
	}
	report, err := judge.Judge(ctx)
	if err != nil {
		return err
	}
	if !call.Caller.Can.Ask {
		judge.AskInChat(report, call.Payload.ToolInput(), strings.Join(os.Args[1:], " "))
	}
	response, err := call.Caller.Respond(ev, verdict.With(report.Verdict()), judge.Session)
	if err != nil {
		return err
	}
	status := respond(response)
	// The answer stands even if the log cannot be written; doctor reports that.
	_ = judge.Log(report)
	return exitStatus(status)
}

// startVerdict gives what is said beside the event's own verdict: the notices on a
// clone's set-up, or the reminders of a start that the host has not raised.
func startVerdict(ctx context.Context, call install.Call, ev event.Event, judge *engine.Engine) event.Verdict {
	if ev.Name == event.SessionStart {
		return doctor.AtStart(call.Caller, ev.Dir)
	}
	start, due := call.Caller.StartAfterCompaction(call.Payload, ev, judge.Session)
	if !due {
		return event.Verdict{}
	}
	starter := engine.New(start, judge.Options)
	starter.Session = judge.Session
	report, _ := starter.Judge(ctx) // only --rule can fail it
	_ = starter.Log(report)
	return report.Verdict().AsReminders()
}

func respond(response host.Response) (status int) {
	os.Stdout.Write(response.Stdout)
	os.Stderr.Write(response.Stderr)
	return response.Status
}

func readEvent(command *cmdline.Command) (call install.Call, ev event.Event, err error) {
	if call.Named, err = host.Find(command.String("host")); err != nil {
		return call, ev, err
	}
	input := os.Stdin
	if command.IsSet("payload") {
		if input, err = os.Open(command.String("payload")); err != nil {
			return call, ev, err
		}
		defer input.Close()
	}
	giveUp := time.AfterFunc(stdinTimeout, func() {
		os.Exit(failOpen(os.Args, fail(fmt.Errorf("no whole payload came on stdin within %v", stdinTimeout))))
	})
	payload, err := host.ReadPayload(input)
	giveUp.Stop()
	if err != nil {
		return call, ev, err
	}
	if call.Caller, err = call.Named.Caller(payload); err != nil {
		return call, ev, err
	}
	call.Payload = payload
	ev, err = call.Caller.Decode(payload)
	return call, ev, err
}

// failOpen ends a failed hook in a way that its host does not take for a
// denial. It reads the arguments itself, since they may be what failed.
func failOpen(args []string, status int) int {
	if status != 1 || len(args) < 2 || args[1] != "hook" {
		return status
	}
	name := ""
	words := strings.Fields(strings.ReplaceAll(strings.Join(args, " "), "=", " "))
	if at := slices.Index(words, "--host"); at >= 0 && at+1 < len(words) {
		name = words[at+1]
	}
	return respond(host.Failure(name))
}

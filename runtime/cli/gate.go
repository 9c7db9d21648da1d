package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"planhooks/runtime/cmdline"
	"planhooks/runtime/engine"
	"planhooks/runtime/event"
	"planhooks/stdlib/git"
)

var errStopped = errors.New("the rules stop this; see above")

func gateCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:  "gate",
		Usage: "run the commit rules, for git's hooks and CI",
		Description: "Exits with 1 on a denial, an ask, no manifest or missing history.\n\n" +
			examples("planhooks gate --staged", "planhooks gate --range origin/main..HEAD --branch feat/cart --trust --format github"),
		Flags: []cmdline.Flag{
			{Name: "staged", Usage: "judge the commit that the index holds"},
			{Name: "push", Usage: "judge a push: the refs that git lists on stdin, or else the current branch"},
			{Name: "range", Value: "A..B", Usage: "judge each commit of A..B, by A's manifest and B's plans"},
			{Name: "branch", Value: "NAME", Usage: "the branch's NAME, where HEAD is detached"},
			{Name: "trust", Usage: "trust the manifest's rules for this run"},
			{Name: "format", Value: "FORMAT", Usage: "print findings in FORMAT: text, json, github or sarif", Default: asText, Choices: gateFormats},
			{Name: "json", Usage: "print a line of JSON for each finding, as --format json does"},
			{Name: "if-manifest", Usage: "pass if there is no manifest"},
		},
		Action: runGate,
	}
}

func runGate(ctx context.Context, command *cmdline.Command) error {
	if len(command.Given("staged", "push", "range")) != 1 {
		return command.Misuse("give one of --staged, --push and --range")
	}
	printer, err := newGatePrinter(command)
	if err != nil {
		return err
	}
	w, err := here()
	if err != nil {
		return err
	} else if w.Git == nil {
		return errNoGit
	}
	name, inRange := event.PreCommit, command.IsSet("range")
	var commits []*git.Commit
	switch {
	case inRange:
		history, err := w.Git.Range(ctx, command.String("range"))
		if err != nil {
			return err
		}
		if w, err = w.AtRange(ctx, history); err != nil {
			return err
		}
		commits, printer.tip = history.Commits, history.To
	case command.Bool("push"):
		updates, err := pushedRefs(w.Git)
		if err != nil {
			return err
		}
		name, commits = event.PrePush, []*git.Commit{w.Git.Push(updates)}
	default:
		commits = []*git.Commit{w.Git.Staged()}
	}
	if !command.Bool("if-manifest") && !w.HasManifest(ctx) {
		return errNoManifest
	}

	options := engine.Options{TrustAll: command.Bool("trust"), NoWrites: inRange}
	judge := engine.New(event.Event{Name: name, Host: "git", Dir: w.Root}, options)
	stopped := 0
	var verdict event.Verdict
	for i, commit := range commits {
		var place *engine.RangePlace
		erase := func() {}
		if inRange {
			place = &engine.RangePlace{Last: i == len(commits)-1}
			erase = progress(fmt.Sprintf("commit %d of %d", i+1, len(commits)))
		}
		commit.Branch = cmp.Or(command.String("branch"), branchAtEnd(command.String("range")), commit.Branch)
		report := judge.JudgeCommit(ctx, w, commit, place)
		_ = judge.Log(report)
		erase()
		verdict = report.Verdict()
		if err := printer.print(ctx, commit, verdict); err != nil {
			return err
		}
		if verdict.Stops() {
			stopped++
		}
	}
	if err := printer.finish(); err != nil {
		return err
	}
	switch {
	case name == event.PrePush:
		return settlePush(verdict)
	case stopped > 0 && inRange:
		return fmt.Errorf("the rules stop %d of %s", stopped, count(len(commits), "commit"))
	case stopped > 0:
		return errStopped
	case inRange && printer.isForPeople():
		say("%s %s", green.paint("ok"), count(len(commits), "commit"))
	}
	return nil
}

// branchAtEnd gives the branch that B names in A..B, so that its commits do not
// borrow the spec of whichever branch is checked out. It is "" for HEAD or a hash.
func branchAtEnd(revisions string) string {
	name := revisions[strings.LastIndex(revisions, "..")+1:]
	name = strings.TrimLeft(name[:strings.IndexAny(name+"~", "~^@")], ".")
	if strings.HasSuffix(name, "HEAD") || strings.Trim(name, "0123456789abcdef") == "" {
		return ""
	}
	return strings.TrimPrefix(strings.TrimPrefix(name, "refs/heads/"), "origin/")
}

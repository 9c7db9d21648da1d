package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"planhooks/runtime/cmdline"
	"planhooks/runtime/ruletest"
	"planhooks/runtime/workspace"
)

func testCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "test",
		Usage:     "run the repo's rule tests, each in a scratch repo",
		ArgsUsage: "[PATH...]",
		Description: "A test is a .txtar file of lines such as `send bash 'git push -f'` and `expect deny`.\n" +
			"Exits with 1 if a test fails or none is found.\n\n" +
			examples("planhooks test", "planhooks test hooks/no-todo.txtar", "planhooks test --update hooks"),
		Flags:  []cmdline.Flag{{Name: "update", Usage: "rewrite the golden files that cmp reads"}},
		Action: runTest,
	}
}

func runTest(ctx context.Context, command *cmdline.Command) error {
	w, err := nearest()
	if err != nil {
		return err
	}
	tests, err := findTests(ctx, w, command.Args)
	if err != nil {
		return err
	}
	suite := ruletest.Suite{Root: w.Root, Update: command.Bool("update")}
	if suite.Files, err = ruletest.RepoFiles(w); err != nil {
		return err
	}
	if suite.Binary, err = os.Executable(); err != nil {
		return err
	}
	done, counts := 0, map[ruletest.Status]int{}
	running := func() func() { return progress(fmt.Sprintf("%d of %d done", done, len(tests))) }
	erase := running()
	for result := range suite.Run(tests) {
		erase()
		name, _ := w.Path(result.Path)
		showResult(name, result)
		done++
		counts[result.Status]++
		erase = running()
	}
	erase()

	var totals []string
	words := []string{ruletest.Passed: "passed", ruletest.Updated: "updated", ruletest.Skipped: "skipped", ruletest.Failed: "failed"}
	for status, word := range words {
		if n := counts[ruletest.Status(status)]; n > 0 {
			totals = append(totals, fmt.Sprintf("%d %s", n, word))
		}
	}
	say("\n%s", strings.Join(totals, ", "))
	if counts[ruletest.Failed] > 0 {
		return exitStatus(1)
	}
	return nil
}

func findTests(ctx context.Context, w *workspace.Workspace, named []string) ([]string, error) {
	if len(named) > 0 {
		return ruletest.At(named)
	}
	tests, leftOut, err := ruletest.Find(ctx, w.Checkout)
	if leftOut > 0 {
		say("%s", faint.paint("Left out "+count(leftOut, ".txtar file")+" without a send. Name a file or folder to run it anyway."))
	}
	if err == nil && len(tests) == 0 {
		err = errors.New("found no test, which is a .txtar file; `planhooks rules new NAME` writes a rule with one")
	}
	return tests, err
}

func showResult(name string, result ruletest.Result) {
	switch result.Status {
	case ruletest.Passed:
		say("%s      %s", green.paint("ok"), name)
	case ruletest.Updated:
		say("%s %s", yellow.paint("updated"), name)
	case ruletest.Skipped:
		say("%s %s", faint.paint("skipped"), strings.TrimSuffix(name+": "+result.Reason, ": "))
	case ruletest.Failed:
		if result.Line > 0 {
			name += fmt.Sprintf(":%d", result.Line)
		}
		say("%s    %s: %s", red.paint("FAIL"), name, indented(result.Reason, 8))
		for line := range strings.FieldsFuncSeq(result.Detail, func(c rune) bool { return c == '\n' }) {
			say("        %s", diffColour(line).paint(line))
		}
	}
}

func diffColour(line string) colour {
	switch line[0] {
	case '-':
		return red
	case '+':
		return green
	}
	return faint
}

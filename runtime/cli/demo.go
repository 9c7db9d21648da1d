package cli

import (
	"context"
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"
	"planhooks/runtime/cmdline"

	"planhooks/runtime/board"
	"planhooks/runtime/demo"
	"planhooks/runtime/event"
	"planhooks/runtime/workspace"
)

func demoCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "demo",
		Usage:       "play an agent's session in a scratch repo, and show each verdict",
		Description: examples("planhooks demo"),
		Action:      runDemo,
	}
}

const (
	// demoMargin is where the text starts, after a step's mark and actor or a finding's kind.
	demoMargin = 15
	// The text is wrapped to the terminal, within these widths.
	narrowestDemo, widestDemo = 40, 110
)

func runDemo(ctx context.Context, _ *cmdline.Command) error {
	shop, err := demo.Build(ctx)
	if err != nil {
		return err
	}
	say("A scripted session in a scratch repo, judged by the real rules.")
	say("%s went ahead   %s was stopped\n", green.paint("✓"), red.paint("✗"))
	for i, scene := range demo.Story {
		say("%s", bold.paint(fmt.Sprintf("%d. %s", i+1, scene.Title)))
		for _, step := range scene.Steps {
			verdict, err := shop.Play(ctx, step)
			if err != nil {
				return err
			}
			sayStep(step, verdict)
		}
		say("")
	}
	w := workspace.Open(shop.Root)
	page := board.DefaultPath(w.Checkout)
	if err := board.Write(ctx, w, page); err != nil {
		return err
	}
	say("The repo is in %s\nOpen its board in a browser: %s", shop.Root, bold.paint(page))
	say("Answer a question with a command from that page, then refresh it with %s in that repo.", bold.paint("planhooks board"))
	say("The new page will lack the session's log, which the demo keeps apart from yours.\n")
	say("To set up a repo of your own, run %s there.", bold.paint("planhooks init"))
	return nil
}

func sayStep(step demo.Step, verdict event.Verdict) {
	mark := green.paint("✓")
	if verdict.Stops() {
		mark = red.paint("✗")
	}
	actor, action := step.Caption()
	say("%s %s %s", mark, faint.paint(fmt.Sprintf("%-*s", demoMargin-3, actor)), besideMargin(action))
	for _, finding := range verdict.Findings {
		say("%s %s", colourOf(finding.Kind).paint(fmt.Sprintf("%*s", demoMargin-1, finding.Kind)), besideMargin(finding.String()))
	}
}

// besideMargin wraps only on a terminal, so that piped text can be searched.
func besideMargin(text string) string {
	if width, _, err := term.GetSize(int(os.Stdout.Fd())); err == nil && width >= narrowestDemo {
		text = wrapped(text, min(width, widestDemo)-demoMargin)
	}
	return indented(text, demoMargin)
}

// wrapped breaks lines at spaces. A word longer than the width stays whole.
func wrapped(text string, width int) string {
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		for i, word := range strings.Split(paragraph, " ") {
			if last := len(lines) - 1; i > 0 && utf8.RuneCountInString(lines[last]+word) < width {
				lines[last] += " " + word
			} else {
				lines = append(lines, word)
			}
		}
	}
	return strings.Join(lines, "\n")
}

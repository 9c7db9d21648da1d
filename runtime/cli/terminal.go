package cli

import (
	"fmt"
	"os"
	"strings"
	"unicode"

	"golang.org/x/term"

	"planhooks/runtime/ciformat"
	"planhooks/runtime/event"
	"planhooks/runtime/jsonline"
	"planhooks/stdlib/secret"
)

// colour is an ANSI code for a colour or weight of text.
type colour string

const (
	bold   colour = "1"
	faint  colour = "2"
	red    colour = "31"
	green  colour = "32"
	yellow colour = "33"
	cyan   colour = "36"
)

// painted is text that has been masked and coloured already, so that say leaves its escape codes alone.
type painted string

// paint colours text only on a terminal, and never under NO_COLOR.
func (c colour) paint(text string) painted {
	text = printable(secret.Mask(text))
	if os.Getenv("NO_COLOR") != "" || !takesEscapes(os.Stdout) {
		return painted(text)
	}
	return painted("\x1b[" + string(c) + "m" + text + "\x1b[0m")
}

func colourOf(kind event.Kind) colour {
	switch kind {
	case event.Deny:
		return red
	case event.Allow:
		return green
	case event.Ask:
		return yellow
	}
	return cyan
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

func takesEscapes(file *os.File) bool { return os.Getenv("TERM") != "dumb" && isTerminal(file) }

// progress shows a line on a terminal until the function that it gives is called.
func progress(text string) (erase func()) {
	if !takesEscapes(os.Stderr) {
		return func() {}
	}
	fmt.Fprint(os.Stderr, text)
	return func() { fmt.Fprint(os.Stderr, "\r"+strings.Repeat(" ", len(text))+"\r") }
}

// clipped shortens a value that would fill the screen.
func clipped(text string) string {
	const longest = 70
	if letters := []rune(secret.Mask(text)); len(letters) > longest {
		return string(letters[:longest]) + "…"
	}
	return text
}

// say prints a line. Strings and errors may come from a repo, so secrets and control characters
// in them are masked, and text that a CI runner would take for a command is escaped.
func say(format string, values ...any) {
	for i, value := range values {
		switch value.(type) {
		case string, error, fmt.Stringer:
			values[i] = printable(secret.Mask(fmt.Sprint(value)))
		}
	}
	fmt.Println(ciformat.Inert(fmt.Sprintf(format, values...)))
}

// sayJSON prints a value on one line.
func sayJSON(value any) error {
	line, err := jsonline.Marshal(value)
	if err == nil {
		_, err = os.Stdout.WriteString(ciformat.InertJSON(string(line)))
	}
	return err
}

// orNull is for JSON, where what is absent is null.
func orNull[T comparable](value T) *T {
	var absent T
	if value == absent {
		return nil
	}
	return &value
}

// printable keeps text from moving the cursor or hiding other text.
func printable(text string) string {
	return strings.Map(func(c rune) rune {
		if c != '\n' && c != '\t' && (unicode.IsControl(c) || unicode.Is(unicode.Bidi_Control, c)) {
			return unicode.ReplacementChar
		}
		return c
	}, text)
}

// indented sets off the lines after the first.
func indented(text string, width int) string {
	return strings.ReplaceAll(text, "\n", "\n"+strings.Repeat(" ", width))
}

// sayFinding prints a finding under a margin.
func sayFinding(margin string, finding event.Finding) {
	const kindWidth = len("context ")
	kind := colourOf(finding.Kind).paint(fmt.Sprintf("%-*s", kindWidth, finding.Kind))
	say("%s%s%s", margin, kind, indented(finding.String(), len(margin)+kindWidth))
}

// count gives "1 rule" or "2 rules".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// inFolder gives " in svc/" for a subfolder's manifest, and "" for the root's.
func inFolder(folder string) string {
	if folder == "" {
		return ""
	}
	return " in " + folder
}

package report

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"planhooks/stdlib/escalation"
	"planhooks/stdlib/files"
	"planhooks/stdlib/plan"
	"planhooks/stdlib/progress"
)

// maxListed keeps a vast change within what a pull request takes. The JSON has all.
const maxListed = 100

// Markdown words the report for a pull request. A section with nothing to say is left out.
func (r *Report) Markdown() string {
	var page strings.Builder
	if r.Plan == nil {
		fmt.Fprintf(&page, "## No plan belongs to this work\n\n%s.\n", r.summary())
	} else {
		fmt.Fprintf(&page, "## Plan: %s\n\n%s. %s.\n", text(r.Plan.Title), r.Plan.source(), r.summary())
		section(&page, "Tasks", r.Plan.Tasks, Task.line)
	}
	section(&page, "Planned files untouched", r.Untouched, code)
	section(&page, "Files that a task mentions, untouched", r.Mentioned, code)
	section(&page, "Files outside the plan", r.Outside, code)
	section(&page, "Files that may be outside the plan", r.MaybeOutside, code)
	section(&page, "Tasks dropped since work began", r.Dropped, func(t Rewording) string { return label(t.ID, text(t.Before)) })
	section(&page, "Tasks reworded since work began", r.Reworded, func(t Rewording) string {
		return label(t.ID, fmt.Sprintf("was “%s”, and is “%s”", text(t.Before), text(t.After)))
	})
	section(&page, "Checks", r.Checks, func(c Check) string { return code(c.Command) + ": " + c.Outcome() })
	if len(r.Checks) == 0 {
		page.WriteString("\n### Checks\n\nNone is on record.\n")
	}
	section(&page, "Tests weakened", r.Weakened, func(w Weakening) string {
		return fmt.Sprintf("%s is %s, at %s", code(w.Name), w.How, place(w.Path, w.Line))
	})
	section(&page, "New dependencies", r.Dependencies, func(h Hit) string { return code(h.Name) + " in " + place(h.Path, h.Line) })
	section(&page, "Gates tripped", r.Gates, Hit.line)
	section(&page, "Decisions", r.Decisions, Decision.line)
	return page.String()
}

func section[T any](page *strings.Builder, title string, items []T, line func(T) string) {
	if len(items) == 0 {
		return
	}
	page.WriteString("\n### " + title + "\n\n")
	for _, item := range items[:min(len(items), maxListed)] {
		page.WriteString("- " + line(item) + "\n")
	}
	if more := len(items) - maxListed; more > 0 {
		fmt.Fprintf(page, "- and %d more\n", more)
	}
}

func (s *Standing) source() string {
	var sources []string
	if s.File != "" {
		sources = append(sources, code(s.File))
	} else if s.Session {
		sources = append(sources, "the agent's plan mode")
	}
	for _, path := range s.Paths {
		sources = append(sources, code(path))
	}
	return "From " + strings.Join(sources, " and ")
}

func (r *Report) summary() string {
	parts := []string{fmt.Sprintf("Files changed: %d", len(r.Changed))}
	if len(r.Planned) > 0 {
		parts = append(parts, fmt.Sprintf("Planned files changed: %d of %d", len(r.Planned)-len(r.Untouched), len(r.Planned)))
	}
	if p := r.Plan; p != nil && len(p.Paths) > 0 {
		parts = append(parts, p.Progress())
	}
	return strings.Join(parts, ". ")
}

// label puts a task's id, if it has one, before some Markdown.
func label(id, rest string) string {
	if id == plan.Unnumbered {
		return rest
	}
	return code(id) + " " + rest
}

func (t Task) line() string {
	label := label(t.ID, text(t.Title))
	switch {
	case t.Path == "": // the steps of a session plan have no state
		return label
	case t.State == progress.Open:
		return "[ ] " + label + " — open"
	case t.State == progress.Unknown:
		return "[ ] " + label + " — state unknown"
	}
	return "[x] " + label + " — " + string(t.State)
}

func (h Hit) line() string {
	line := fmt.Sprintf("%s at %s: %s", code(h.Gate), place(h.Path, h.Line), text(h.Evidence))
	if h.Entry != "" {
		line += "; see " + text(h.Entry)
	}
	return line
}

func (d Decision) line() string {
	line := fmt.Sprintf("%s %s — **%s**", code(d.ID), text(d.Question), text(cmp.Or(d.Answer, string(d.Decision))))
	if d.By != "" && d.Decision != escalation.Pending {
		line += " by " + text(d.By)
	}
	if d.Note != "" {
		line += ": " + text(d.Note)
	}
	return line
}

func place(path string, line int) string { return code(files.Place{Path: path, Line: line}.String()) }

// code makes a code span of any text, on one line.
func code(text string) string {
	text = cmp.Or(strings.Join(strings.Fields(text), " "), " ")
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

// text keeps a user's words from becoming markup. Their code spans stay, and so that a
// pull request notifies nobody and closes nothing, mentions, references and addresses become code.
func text(words string) string {
	literal := regexp.MustCompile("`([^`]+)`|" + `[\w.-]*@[\w./-]+|[\w./-]*#\d+|\bGH-\d+|\b\w+://[^\s<>()]+|\bwww\.[^\s<>()]+`)
	escape := strings.NewReplacer(
		"&", "&amp;", "<", "&lt;", ">", "&gt;", `\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "~", `\~`, "|", `\|`, "#", `\#`, "$", `\$`,
	).Replace
	words = strings.Join(strings.Fields(words), " ")
	var out strings.Builder
	done := 0
	for _, at := range literal.FindAllStringIndex(words, -1) {
		if out.WriteString(escape(words[done:at[0]])); strings.HasSuffix(out.String(), "`") {
			out.WriteString(" ") // backticks side by side would be one fence
		}
		out.WriteString(code(strings.Trim(words[at[0]:at[1]], "`")))
		done = at[1]
	}
	return out.String() + escape(words[done:])
}

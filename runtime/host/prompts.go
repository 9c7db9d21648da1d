package host

import (
	"cmp"
	"slices"
	"strings"

	"planhooks/runtime/event"
	"planhooks/stdlib/markdown"
)

// stopReason is the key under which a session remembers why its turn was kept going.
const stopReason = "stop reason"

// automaticOpenings begin the prompts that clients write themselves.
var automaticOpenings = []string{"<task-notification>", "<system_notification>", "<subagent_notification>", "<teammate-message", "<hook_prompt"}

// planPrompts describe the prompts with which clients hand an approved plan to a fresh context.
// The plan follows the end of the opening words, up to the first of the trailers.
var planPrompts = []struct {
	opening, end string
	trailers     []string
}{
	{"Implement the following plan:", ":", []string{
		"\n\nIf you need specific details from before exiting plan mode", "\n\nIf this plan can be broken down", "\n\nUser feedback on this plan:",
	}},
	{"A previous agent produced the plan below", "\n", nil},
}

// readPrompt notes what a prompt's words show on any host.
func readPrompt(ev *event.Event) {
	prompt := strings.TrimSpace(strings.TrimPrefix(ev.Prompt, "\ufeff"))
	opens := func(opening string) bool { return markdown.HasPrefixFold(prompt, opening) }
	ev.Automatic = ev.Automatic || slices.ContainsFunc(automaticOpenings, opens)
	for _, form := range planPrompts {
		if opens(form.opening) && ev.IsPersonsPrompt() {
			_, plan, _ := strings.Cut(strings.ReplaceAll(prompt, "\r\n", "\n"), form.end)
			for _, trailer := range form.trailers {
				plan, _, _ = strings.Cut(plan, trailer)
			}
			ev.ApprovedPlan = strings.TrimSpace(plan)
		}
	}
}

// approvesPlan is for the tool that leaves plan mode, whose success is the approval. Without a text it reads the file.
func approvesPlan(ev *event.Event, text, path string) {
	if ev.Name == event.PostToolUse {
		ev.ApprovedPlan, ev.PlanFile = cmp.Or(text, textOf(path)), path
	}
}

// IsEcho reports whether a prompt is no person's, but planhooks' own reason for going on after a stop.
func (h *Host) IsEcho(ev event.Event, session Session) bool {
	if !h.Can.EchoesStop || ev.Prompt == "" || event.PhaseOf(ev.Name) == event.AtStop {
		return false
	}
	reason := session.Recall(stopReason + ev.Agent)
	if reason == "" {
		return false
	}
	session.Remember(stopReason+ev.Agent, "")
	return strings.Contains(ev.Prompt, reason)
}

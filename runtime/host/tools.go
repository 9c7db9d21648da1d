package host

import "planhooks/runtime/event"

// The ways in which an adapter describes a tool call. One that names no file
// changes none.

func runs(ev *event.Event, command string) { ev.Tool, ev.Command = event.Bash, command }

func writes(ev *event.Event, path string, content *string) {
	if ev.Tool = event.Write; path != "" {
		ev.Changes = append(ev.Changes, event.Change{Path: path, Content: content})
	}
}

func edits(ev *event.Event, path string, replacements ...event.Replacement) {
	if ev.Tool = event.Edit; path != "" {
		ev.Changes = append(ev.Changes, event.Change{Path: path, Replacements: replacements})
	}
}

func reads(ev *event.Event, path string) {
	if ev.Tool = event.Read; path != "" {
		ev.Reads = append(ev.Reads, path)
	}
}

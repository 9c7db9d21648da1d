package host

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"planhooks/runtime/event"
	"planhooks/stdlib/files"
	"planhooks/stdlib/reads"
)

// decodeCommon reads the fields that several hosts have taken over from Claude Code.
func decodeCommon(payload Payload, ev *event.Event, opensTurn func(row) bool) {
	ev.Session, ev.Dir = payload.text("session_id"), payload.text("cwd")
	if ev.Agent = payload.text("agent_id"); ev.Agent != "" {
		ev.AgentKind = payload.text("agent_type")
	}
	ev.Prompt, ev.Source, ev.Reason = payload.text("prompt"), payload.text("source"), payload.text("reason")
	ev.Continued = payload.flag("stop_hook_active")
	if ev.Name == event.SessionStart && payload.has("seconds_since_last_response") {
		ev.LastAnswer = time.Now().Add(-time.Duration(payload.field("seconds_since_last_response").Int()) * time.Second)
	}
	ev.Turns = func() (int, bool) { return countTurns(payload.text("transcript_path"), opensTurn) }
	uses(ev, payload.text("tool_name"))
}

// uses and the verbs below are how an adapter describes a tool call. One that
// names no file changes none.

func uses(ev *event.Event, tool string) { ev.Tool, ev.HostTool = tool, tool }

// runs takes the folder that the call names, if any. On Windows, a shell tool is PowerShell unless the adapter knows better.
func runs(ev *event.Event, command, dir string) {
	ev.Tool, ev.Command, ev.PowerShell = event.Bash, command, runtime.GOOS == "windows"
	if filepath.IsAbs(dir) {
		ev.Dir = dir
	} else if dir != "" {
		ev.Dir = filepath.Join(ev.Dir, dir)
	}
}

func writes(ev *event.Event, path string, content *string) {
	changes(ev, event.Write, event.Change{Path: path, Content: content})
}

func edits(ev *event.Event, path string, replacements ...event.Replacement) {
	changes(ev, event.Edit, event.Change{Path: path, Replacements: replacements})
}

// addsTo is for a tool that shows its new text, but not where in the file that goes.
func addsTo(ev *event.Event, path, text string) {
	changes(ev, event.Edit, event.Change{Path: path, Excerpts: []event.Replacement{{New: text}}})
}

func changes(ev *event.Event, tool string, change event.Change) {
	if ev.Tool = tool; change.Path != "" {
		ev.Changes = append(ev.Changes, change)
	}
}

// A larger file is not read to place a patch's hunks, so the result is known only if one hunk quotes its own place.
const maxPatchedFile = 1 << 20

// patches counts as Write if it only adds files.
func patches(ev *event.Event, patch string) {
	read := func(path string) (string, bool) {
		path = files.Absolute(ev.Dir, path)
		if info, err := os.Stat(path); err != nil || info.Size() > maxPatchedFile || event.PhaseOf(ev.Name) == event.AfterTool {
			return "", false
		}
		data, err := files.ReadRegular(path)
		return files.Text(data), err == nil
	}
	ev.Tool, ev.Changes = event.Write, readPatch(patch, read)
	if len(ev.Changes) == 0 || slices.ContainsFunc(ev.Changes, func(c event.Change) bool { return c.Content == nil }) {
		ev.Tool = event.Edit
	}
}

func addRead(ev *event.Event, path string) {
	if ev.Tool = event.Read; path != "" {
		ev.Reads = append(ev.Reads, path)
	}
}

// searches is for a search that prints the lines that it finds. It reads the files that it names by a path or picks by a glob.
func searches(ev *event.Event, glob string, paths ...string) {
	if len(paths) == 0 {
		paths = []string{""}
	}
	for _, path := range paths {
		path = files.Absolute(ev.Dir, path)
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			addRead(ev, path)
			continue
		}
		for _, picked := range reads.Picked(path, glob) {
			addRead(ev, picked)
		}
	}
}

// textOf gives a file's text, or "" if it cannot be read.
func textOf(path string) string {
	data, _ := files.ReadRegular(path)
	return files.Text(data)
}

package host

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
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

// keptIn reports whether the session's transcript lies in a folder of that name, nearer than any other hidden one.
func (p Payload) keptIn(folder string) bool {
	path := filepath.ToSlash(p.text("transcript_path"))
	return strings.HasPrefix(path[strings.LastIndex(path, "/.")+1:], folder+"/")
}

// replacement is empty if the payload does not say what is replaced.
func (p Payload) replacement(old, updated, all string) []event.Replacement {
	if !p.has(old) {
		return nil
	}
	return []event.Replacement{{Old: p.text(old), New: p.text(updated), All: p.flag(all)}}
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

// What a patch makes of a larger file is told only if its place is plain.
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

// numberAfter gives the number that follows a label at the start of a text, or nil.
func numberAfter(label, text string) *int {
	var number int
	if _, err := fmt.Sscanf(text, label+"%d", &number); err != nil {
		return nil
	}
	return &number
}

// cutLastLine gives a text's last line, and all that comes before its line break.
func cutLastLine(text string) (before, line string) {
	at := strings.LastIndexByte(text, '\n')
	return text[:max(at, 0)], text[at+1:]
}

func joinStreams(stdout, stderr string) string {
	if stdout != "" && stderr != "" && !strings.HasSuffix(stdout, "\n") {
		stdout += "\n"
	}
	return stdout + stderr
}

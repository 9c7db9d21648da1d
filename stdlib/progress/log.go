package progress

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"planhooks/stdlib/checks"
	"planhooks/stdlib/files"
	"planhooks/stdlib/secret"
)

// How much the log keeps when it is folded, newest first.
const (
	keptChecks   = 40  // lines with a well-known check
	keptCommands = 100 // other lines, which a plan may name as checks
	keptVersions = 2   // of a file
	keptFiles    = 400
	keptSessions = 10
)

// Limits on one entry.
const (
	maxSteps       = 16
	maxEdits       = 200
	maxCommandText = 200
	maxHashedBytes = 1 << 20
)

// An entry is a line of the log. It tells of one tool call, or only that a session was here.
type entry struct {
	mark
	Session string `json:"session,omitempty"` // "" for planhooks verify
	Acts    bool   `json:"acts,omitempty"`    // the call may have changed files
	Steps   []step `json:"steps,omitempty"`
	Branch  string `json:"branch,omitempty"` // that the steps ran on
	Edits   []edit `json:"edits,omitempty"`
}

// A step that is no well-known check leaves only a digest, by which a plan's own command is known again.
type step struct {
	Key    string        `json:"key"`
	Dir    string        `json:"dir,omitempty"` // from the root
	Text   string        `json:"text,omitempty"`
	Result checks.Result `json:"result"`
}

type edit struct {
	Path    string `json:"path"`
	Content string `json:"content,omitempty"` // a digest; "" for a file that is gone
	ByTool  bool   `json:"by_tool,omitempty"`
}

// Call is a tool call that has ended.
type Call struct {
	Steps []checks.Step // their folders count from the root
	// Written are the files that it is seen to have changed, from the root. Those also in WrittenLast it changed after its checks.
	Written, WrittenLast []string
	ByTool               bool // a file tool wrote them, and not a shell
	MayWrite             bool // it may have changed others too
}

// Record adds a call to the log.
func (t *Tracker) Record(call Call) error {
	e := entry{Session: t.Session, Acts: call.MayWrite || len(call.Written) > 0, Edits: t.edits(call.Written, call.ByTool)}
	for i := range e.Edits {
		if slices.Contains(call.WrittenLast, e.Edits[i].Path) {
			e.Edits[i].Content = "unknown"
		}
	}
	steps := slices.Clone(call.Steps)
	if len(steps) > maxSteps && t.Session != "" {
		steps = slices.DeleteFunc(steps, func(s checks.Step) bool { return !s.Known })
		steps = steps[max(0, len(steps)-maxSteps):]
	}
	for _, s := range steps {
		kept := step{Key: digest([]byte(s.Key)), Dir: strings.TrimSuffix(s.Dir, "."), Result: s.Result}
		if s.Known {
			kept.Text, e.Branch = shortened(s.Text), cmp.Or(e.Branch, t.branch())
		}
		e.Steps = append(e.Steps, kept)
	}
	if e.At = time.Now().UnixNano(); len(steps) > 0 {
		e.mark = t.now()
	}
	err := t.add(e)
	if len(call.WrittenLast) > 0 && err == nil {
		err = t.add(entry{mark: mark{At: e.At + 1}, Session: t.Session, Acts: true, Edits: t.edits(call.WrittenLast, false)})
	}
	return err
}

// MarkActive notes that the session is the latest at work here, so that commands such as verify take its plan.
func (t *Tracker) MarkActive() {
	_ = t.add(entry{mark: mark{At: time.Now().UnixNano()}, Session: t.Session})
}

func (t *Tracker) add(e entry) error {
	t.past = nil
	return t.Log.Add(encode(e), fold)
}

func (t *Tracker) edits(paths []string, byTool bool) (edits []edit) {
	for _, path := range paths[:min(len(paths), maxEdits)] {
		edits = append(edits, edit{path, t.contentOf(path), byTool})
	}
	return edits
}

// contentOf goes by size and time for a file that would take too long to read.
func (t *Tracker) contentOf(path string) string {
	path = filepath.Join(t.Root, path)
	info, err := os.Lstat(path)
	if err != nil {
		return ""
	}
	if info.Mode().IsRegular() && info.Size() <= maxHashedBytes {
		if data, err := files.ReadRegular(path); err == nil {
			return digest(data)
		}
	}
	return digest(fmt.Append(nil, info.Size(), info.ModTime().UnixNano()))
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return base64.RawURLEncoding.EncodeToString(sum[:9])
}

// shortened gives a command on one line, and without its secrets.
func shortened(command string) string {
	return Clip(secret.Mask(strings.ReplaceAll(command[:min(len(command), 8*maxCommandText)], "\\\n", " ")), maxCommandText)
}

// Clip puts a text on one line of at most so many characters.
func Clip(text string, limit int) string {
	letters := []rune(strings.Join(strings.Fields(text), " "))
	if len(letters) > limit {
		letters = append(letters[:limit-1], '…')
	}
	return string(letters)
}

// history is the log, read.
type history struct {
	entries    []entry              // oldest first
	versions   map[string][]version // by path, oldest first
	lastEditIn map[string]int64     // by folder
}

// A version is what a call left in a file.
type version struct {
	edit
	at      int64
	session string
}

func (t *Tracker) history() *history {
	if t.past == nil {
		t.past = &history{entries: decodeLog(t.Log.Text()), versions: map[string][]version{}, lastEditIn: map[string]int64{}}
		for _, e := range t.past.entries {
			for _, edit := range e.Edits {
				t.past.versions[edit.Path] = append(t.past.versions[edit.Path], version{edit, e.At, e.Session})
				t.past.lastEditIn[path.Dir(edit.Path)] = e.At
			}
		}
	}
	return t.past
}

// IgnoreLog makes the tracker answer as if nothing had been recorded, for code other than the working tree's.
func (t *Tracker) IgnoreLog() { t.past = &history{} }

func decodeLog(text string) (entries []entry) {
	for line := range strings.Lines(text) {
		if e := (entry{}); json.Unmarshal([]byte(line), &e) == nil {
			entries = append(entries, e)
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(a.At, b.At) })
	return entries
}

// fold keeps the latest run of each command line, the last act of each session, and the
// versions of a file that may still be asked for: the latest, and those that a check ran on.
func fold(text string) string {
	f := folding{checks: map[string]bool{}, commands: map[string]bool{}, files: map[string]keptFile{}, acted: map[string]bool{}}
	var kept []string
	for _, e := range slices.Backward(decodeLog(text)) {
		if !f.keepsSteps(e.Steps) {
			e.Steps, e.Head, e.Branch = nil, "", ""
		}
		e.Edits = slices.DeleteFunc(e.Edits, func(edit edit) bool { return !f.keepsVersion(edit.Path) })
		if f.isLastOfSession(e) || len(e.Steps)+len(e.Edits) > 0 {
			kept = append(kept, encode(e)+"\n")
		}
	}
	slices.Reverse(kept)
	return strings.Join(kept, "")
}

// folding is what fold has kept so far, on its way from the newest entry to the oldest.
type folding struct {
	checks, commands map[string]bool // by keysOf
	files            map[string]keptFile
	acted            map[string]bool // by session, whether its last act is among them
}

type keptFile struct{ versions, laterChecks int }

func (f folding) keepsSteps(steps []step) bool {
	lines, limit, key := f.commands, keptCommands, keysOf(steps)
	if slices.ContainsFunc(steps, func(s step) bool { return s.Text != "" }) {
		lines, limit = f.checks, keptChecks
	}
	keeps := key != "" && !lines[key] && len(lines) < limit
	if keeps {
		lines[key] = true
	}
	return keeps
}

func (f folding) keepsVersion(path string) bool {
	file, seen := f.files[path]
	keeps := !seen && len(f.files) < keptFiles || seen && file.versions < keptVersions && len(f.checks) > file.laterChecks
	if keeps {
		f.files[path] = keptFile{file.versions + 1, len(f.checks)}
	}
	return keeps
}

func (f folding) isLastOfSession(e entry) bool {
	hasActed, seen := f.acted[e.Session]
	isLast := !seen && len(f.acted) < keptSessions || seen && e.Acts && !hasActed
	if isLast {
		f.acted[e.Session] = e.Acts
	}
	return isLast
}

func keysOf(steps []step) string {
	keys := map[string]bool{}
	for _, s := range steps {
		keys[s.Dir+" "+s.Key] = true
	}
	return strings.Join(slices.Sorted(maps.Keys(keys)), "\n")
}

// Package progress follows the work on a plan: which plan a session was given, what has changed since,
// and which checks have run on that code. The rules, status, report and the board all ask it.
//
// Recording starts no git and reads no earlier record, so it costs a hook next to nothing. What was
// not seen, such as the work of a script, is found when someone asks, from git and the files' times.
package progress

import (
	"time"

	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
)

// Values maps keys to JSON texts, and keeps them from one event to the next.
type Values interface {
	Get(key string) string
	Update(key string, change func(old string) string) error
}

// Log keeps lines in order. Now and then it has fold shorten them.
type Log interface {
	Add(line string, fold func(text string) string) error
	Text() string
}

// Tracker serves one checkout and one session. It remembers what it has looked at, so it serves one event.
type Tracker struct {
	Root   string
	Git    *git.Repo   // nil outside git
	Code   files.Globs // the files whose change calls for a check
	Checks []string    // commands that check every plan

	Log      Log                    // the checkout's edits and commands, of all sessions
	Sessions func(id string) Values // the state of a session, which the repo's worktrees share
	Session  string                 // "" outside a session
	Began    time.Time              // the time of its first event; zero during that event

	// Fault is why a current plan could not be read. That plan is left out.
	Fault error

	state        *session
	past         *history
	onDisk       map[string]fileState
	changedAfter map[mark][]string
	justTicked   []tick
	finishing    bool
}

// A mark is a point in a checkout's history.
type mark struct {
	At   int64  `json:"at,omitempty"`   // in nanoseconds
	Head string `json:"head,omitempty"` // "" if it is not known
}

func (t *Tracker) now() mark {
	if t.Git == nil {
		return mark{At: time.Now().UnixNano()}
	}
	return mark{time.Now().UnixNano(), t.Git.StoredHead()}
}

func (t *Tracker) branch() string {
	if t.Git == nil {
		return ""
	}
	return t.Git.Branch()
}

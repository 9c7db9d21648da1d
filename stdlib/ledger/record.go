package ledger

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"

	"planhooks/stdlib/escalation"
)

// record is what is stored for all worktrees of a repo together.
type record struct {
	LastLook map[string]lastLook `json:"last_look"` // by the root of a checkout
	Verdicts map[string]verdict  `json:"verdicts"`  // by decisionKey
	Held     []held              `json:"waiting,omitempty"`
	// Branches is git's BranchesStamp from when the branches were last searched for decisions.
	Branches string `json:"branches,omitempty"`
}

// lastLook is a checkout as it was last seen.
type lastLook struct {
	Branch    string            `json:"branch"`
	Decisions map[string]string `json:"decisions,omitempty"` // decisionOf each entry, by entryKey
}

// verdict says whether one decision on one entry counts.
type verdict struct {
	Invalid   invalidity `json:"doubt,omitempty"`
	EndedWait int64      `json:"at,omitempty"` // in seconds since 1970
}

// invalidity is why a decision does not count, or "" if it does.
type invalidity string

const (
	writtenInCall invalidity = "call"
	replaced      invalidity = "replaced"
)

func (why invalidity) String() string {
	if why == replaced {
		return "a person has since decided otherwise"
	}
	return "it was written while a tool call ran, so it may not be a person's"
}

// held is an entry that waits for a person, and so holds the work on one branch.
type held struct {
	Path     string `json:"path"`
	ID       string `json:"id"`
	Key      string `json:"key"`
	Text     string `json:"text"`
	Branch   string `json:"branch"`   // "" on a detached HEAD
	Checkout string `json:"checkout"` // the root of the one that last had the branch
	Lost     bool   `json:"lost,omitempty"`
	// Committed is set if the entry was found in a commit that HEAD was detached at.
	Committed bool `json:"committed,omitempty"`
	// Start is the commit on top of which the change that opened the entry was made. It is "" before a first commit.
	Start *string `json:"start,omitempty"`
}

// hasIDOf reports whether an entry stands in the held one's place, though it may ask something else.
func (h held) hasIDOf(e *escalation.Entry) bool { return h.Path == e.Path && e.Is(h.ID) }

// isIn reports whether a text of its file has the entry as it was asked.
func (h held) isIn(text string) bool {
	return slices.ContainsFunc(entriesIn(h.Path, text), func(e escalation.Entry) bool { return entryKey(&e) == h.Key })
}

// entryKey tells an entry from any that asks something else under its id.
func entryKey(e *escalation.Entry) string { return digest(e.Path + "\n" + e.ID + "\n" + e.Asked) }

func decisionOf(e *escalation.Entry) string { return string(e.Decision) + " " + digest(e.Decided) }

func decisionKey(e *escalation.Entry) string { return entryKey(e) + " " + decisionOf(e) }

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:10])
}

func (r *record) counts(e *escalation.Entry) bool {
	v, judged := r.Verdicts[decisionKey(e)]
	return judged && v.Invalid == ""
}

// overrule keeps the entry's other decisions from counting if git brings one back. Rewording a note overrules nothing.
func (r *record) overrule(e *escalation.Entry) {
	for key, v := range r.Verdicts {
		if decision, ofEntry := strings.CutPrefix(key, entryKey(e)+" "); ofEntry && v.Invalid == "" && !strings.HasPrefix(decision, string(e.Decision)) {
			r.Verdicts[key] = verdict{Invalid: replaced}
		}
	}
}

// decode starts afresh if the text is no record, since a broken state folder must not stop the rules.
func decode(text string) *record {
	r := &record{}
	if text == "" || json.Unmarshal([]byte(text), r) != nil || r.LastLook == nil || r.Verdicts == nil {
		return &record{LastLook: map[string]lastLook{}, Verdicts: map[string]verdict{}}
	}
	return r
}

func encode(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

// Package escalation reads and edits ESCALATIONS.md, the file in which a spec's questions wait for a person.
//
// A reader returns whatever it could understand beside any fault, and a fault in a file is a *files.Error.
package escalation

// File is the name of the file that holds a spec's entries.
const File = "ESCALATIONS.md"

// Decision is a person's answer to an escalation.
type Decision string

// The decisions. Whatever cannot be read as one of the others is Pending.
const (
	Pending   Decision = "pending"
	Approve   Decision = "approve"
	Narrow    Decision = "narrow"
	Reject    Decision = "reject"
	Answered  Decision = "answered"  // by an option that is none of those three; it lifts no gate
	Withdrawn Decision = "withdrawn" // the change that opened the entry was taken back
)

// Gate is a hard gate with the files that tripped it.
type Gate struct {
	Name  string
	Files []string
}

// Entry is one entry of an ESCALATIONS.md.
type Entry struct {
	ID           string
	Path         string // the file that holds the entry
	Line         int
	Text         string // the entry's own lines
	RaisedBy     string
	Branch       string // whose work it is about; "" if the entry does not say
	Trigger      string
	Question     string
	Context      string
	Options      []string
	Evidence     []string
	Gates        []Gate   // from the gate: fields, each with its files
	Files        []string // from all files: fields
	Decision     Decision
	DecisionText string // the decision as it was typed
	Answer       string // the option that DecisionText picks by its letter
	Unreadable   string // why DecisionText does not count, unless it is a decision or "pending"
	Lost         bool   // the file no longer has the entry as it was asked, and only the ledger knows it
	Note         string // what follows the dash in DecisionText
	DecidedBy    string
	DecidedAt    string

	// Asked and Decided hold the fields before and after a decision, in a form that reformatting does not change.
	Asked, Decided string
}

// Find returns the entry with an id, or nil.
func Find(entries []Entry, id string) *Entry {
	for i := range entries {
		if entries[i].Is(id) {
			return &entries[i]
		}
	}
	return nil
}

// Is reports whether id names the entry, however it is spelt.
func (e *Entry) Is(id string) bool { return e.ID != "" && idNumber(e.ID) == idNumber(id) }

// Package plan reads a repository's specs: their summaries, plans and escalations.
// It also finds the spec that the work at hand belongs to, and edits escalation files.
//
// A reader returns whatever it could understand beside any fault, and a fault in a
// file is a *files.Error. A file that is absent gives nil and no error.
package plan

// Lane says how much process a change needs. The empty Lane means that none is declared.
type Lane string

// The lanes, from least to most process.
const (
	Tiny     Lane = "tiny"
	Normal   Lane = "normal"
	HighRisk Lane = "high-risk"
)

// Summary is what a SUMMARY.md declares.
type Summary struct {
	Path       string
	Lane       Lane
	Confidence string   // "high", "medium", "low" or ""
	Reason     string   // why the lane was chosen
	Flags      []string // nil when the line is missing, empty for "none"
	VerifyRows int      // rows of the Verify table that are not placeholders
}

// Format names the convention that a plan is written in.
type Format string

// The plan formats.
const (
	LaneMarkdown Format = "lane-markdown"
	LaneXML      Format = "lane-xml"
	SpecKit      Format = "spec-kit"
	Kiro         Format = "kiro"
	OpenSpec     Format = "openspec"
	Superpowers  Format = "superpowers"
)

// Status is the stage that a lane plan declares. It is empty in the other formats.
type Status string

// The statuses of a lane plan.
const (
	Proposed Status = "proposed"
	Active   Status = "active"
	Paused   Status = "paused"
	Shipped  Status = "shipped"
)

// Plan is a list of tasks, in any format.
type Plan struct {
	Path           string
	Format         Format
	Title          string
	Status         Status
	Owner          string
	Created        string
	Tasks          []Task
	Files          []string // the files, folders and globs of all tasks, sorted and unique
	DoneIsEstimate bool     // Task.Done was read out of a free-text log
	Prose          string   // the Markdown without front matter, generated overview and tasks
}

// Task is one unit of work in a plan.
type Task struct {
	ID         string // "-" for a checkbox without a number
	Title      string
	Wave       string // "" when the task has none
	Files      []string
	Action     string
	Verify     string
	Acceptance string
	Done       bool
	Optional   bool
	Line       int
}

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

// Escalation is one entry of an ESCALATIONS.md.
type Escalation struct {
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

package plan

import (
	"errors"
	"io/fs"
	"time"
)

// Workspace finds the specs of one repository. It is not safe for concurrent use.
type Workspace struct {
	FS      fs.FS
	Branch  string
	Changed func() ([]string, error)
	Getenv  func(string) string
}

// Spec is one piece of planned work. Dir is "" for a plan that is a lone file.
type Spec struct{ Slug, Dir string }

// Current is the spec, or the specs, that the work at hand belongs to.
type Current struct {
	Specs   []*Spec
	Guessed bool
}

// Request describes the entry that Open adds.
type Request struct {
	Gates    []Gate
	Evidence []string
	Question string // optional
	Context  string // optional
	At       time.Time
}

// Ruling is what the escalations say about a gate. Decision and Entry are zero if none speaks of it.
type Ruling struct {
	Decision Decision
	Entry    *Escalation
}

var errUnfinished = errors.ErrUnsupported

func Folders() []string                                               { return nil }
func (w *Workspace) All() ([]*Spec, error)                            { return nil, errUnfinished }
func (w *Workspace) Spec(slug string) (*Spec, error)                  { return nil, errUnfinished }
func (w *Workspace) Current() (*Current, error)                       { return nil, errUnfinished }
func (w *Workspace) WithActivePlan() ([]*Spec, error)                 { return nil, errUnfinished }
func (w *Workspace) WithPending() ([]*Spec, error)                    { return nil, errUnfinished }
func (s *Spec) Summary() (*Summary, error)                            { return nil, errUnfinished }
func (s *Spec) Plan() (*Plan, error)                                  { return nil, errUnfinished }
func (s *Spec) Escalations() ([]Escalation, error)                    { return nil, errUnfinished }
func (s *Spec) Pending() ([]Escalation, error)                        { return nil, errUnfinished }
func (s *Spec) Lane() (Lane, error)                                   { return "", errUnfinished }
func (s *Spec) EscalationsPath() string                               { return "" }
func (c *Current) Lane() (Lane, error)                                { return "", errUnfinished }
func (c *Current) ActivePlans() ([]*Plan, error)                      { return nil, errUnfinished }
func (c *Current) Covers(path string) (bool, error)                   { return false, errUnfinished }
func (c *Current) Pending() ([]Escalation, error)                     { return nil, errUnfinished }
func (c *Current) Ruling(gate, path string) (Ruling, error)           { return Ruling{}, errUnfinished }
func (p *Plan) Active() bool                                          { return false }
func (p *Plan) Covers(path string) bool                               { return false }
func (p *Plan) NextOpen() *Task                                       { return nil }
func (p *Plan) DoneCount() int                                        { return 0 }
func ParsePlan(path string, data []byte) (*Plan, error)               { return nil, errUnfinished }
func ParseSummary(path string, data []byte) (*Summary, error)         { return nil, errUnfinished }
func ParseEscalations(path string, data []byte) ([]Escalation, error) { return nil, errUnfinished }
func Open(old []byte, slug string, request Request) (updated []byte, id string, err error) {
	return nil, "", errUnfinished
}
func Decide(old []byte, id string, decision Decision, note, by string, at time.Time) ([]byte, error) {
	return nil, errUnfinished
}
func Tampered(before, after string) string { return "" }

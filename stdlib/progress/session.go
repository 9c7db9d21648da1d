package progress

import (
	"cmp"
	"encoding/json"
	"time"

	"github.com/tidwall/gjson"

	"planhooks/stdlib/secret"
	"planhooks/stdlib/spec"
)

// The plan's text has a key of its own, so that a turn does not write it again.
const stateKey, textKey = "state", "text"

// session is what is remembered of one session in one repo.
type session struct {
	Began  mark   `json:"began"`
	Turn   mark   `json:"turn"`
	Ticked []tick `json:"ticked,omitempty"` // in this turn

	Paths   []string `json:"paths,omitempty"`    // the plan files that it was given
	NamedAt int64    `json:"named_at,omitempty"` // when a prompt named them
	Plan    *given   `json:"plan,omitempty"`
	Branch  string   `json:"branch,omitempty"` // where the work on what it was given was last seen

	Progress map[string]string `json:"progress,omitempty"` // by plan file, the progress file that the session keeps for it
	Parents  map[string]int64  `json:"parents,omitempty"`  // the sessions that it goes on from, and when it left each

	values Values
}

// given describes the session plan.
type given struct {
	Since    mark   `json:"since"`
	File     string `json:"file,omitempty"`     // where the host keeps a copy
	Named    bool   `json:"named,omitempty"`    // it is not from plan mode, but the text of File, which a prompt named
	Prompted bool   `json:"prompted,omitempty"` // the person has spoken since
	Finished bool   `json:"finished,omitempty"`
}

func decodeSession(values Values, text string) *session {
	s := &session{values: values}
	if text != "" {
		_ = json.Unmarshal([]byte(text), s) // if it is damaged, the session has no plan
	}
	return s
}

func (t *Tracker) open(id string) *session {
	values := t.Sessions(id)
	return decodeSession(values, values.Get(stateKey))
}

func (t *Tracker) session() *session {
	if t.state == nil {
		t.state = t.open(t.Session)
		t.fillIn(t.state)
	}
	return t.state
}

// fillIn is for a session whose state has not been written yet.
func (t *Tracker) fillIn(s *session) {
	switch {
	case s.Began.At != 0 || t.Session == "":
	case t.Began.IsZero():
		s.Began = t.now()
	default:
		s.Began.At = t.Began.UnixNano()
	}
	s.Turn = cmp.Or(s.Turn, s.Began)
}

// change ignores a store that is full, since rules must still run.
func (t *Tracker) change(apply func(*session)) {
	before := t.session()
	_ = before.values.Update(stateKey, func(old string) string {
		if old != "" {
			t.state = decodeSession(before.values, old) // a parallel hook may have changed it
		}
		apply(t.state)
		return encode(t.state)
	})
}

func encode(value any) string {
	text, _ := json.Marshal(value) // it is plain data
	return string(text)
}

func (s *session) text() string {
	if s.Plan == nil {
		return ""
	}
	return gjson.Parse(s.values.Get(textKey)).String()
}

func (s *session) hasOpenPlan() bool { return s.Plan != nil && !s.Plan.Finished }

// Start notes that the session begins. source is that of the event, and lastAnswer may be zero.
func (t *Tracker) Start(source string, lastAnswer time.Time) {
	if (source == "fork" || source == "resume") && t.session().values.Get(stateKey) == "" {
		t.inherit(lastAnswer)
	}
	t.change(func(s *session) {
		if source == "clear" {
			*s = session{Began: t.now(), Turn: t.now(), values: s.values}
		}
	})
}

// Prompt starts a turn. If the prompt, typed in dir, names plans, they take the place of what the session had.
func (t *Tracker) Prompt(finder *spec.Finder, prompt, dir string) {
	named := finder.NamedIn(prompt, dir)
	t.change(func(s *session) {
		s.Turn, s.Ticked = t.now(), nil
		if s.Plan != nil {
			s.Plan.Prompted = true
		}
		if len(named) > 0 {
			s.Paths, s.NamedAt, s.Branch = named, s.Turn.At, t.branch()
			s.Plan = nil
		}
	})
	if len(named) > 0 {
		t.MarkActive()
	} else if text, file := finder.TextNamedIn(prompt, dir); text != "" && !t.isWorkingOn(file) {
		t.give(text, given{File: file, Named: true})
	}
}

func (t *Tracker) isWorkingOn(file string) bool {
	return t.session().hasOpenPlan() && t.session().Plan.File == file
}

// Approve gives the session a plan from plan mode.
func (t *Tracker) Approve(text, file string) { t.give(text, given{File: file}) }

// give sets the session plan. Plan files stay beside it if this turn's prompt named them.
func (t *Tracker) give(text string, plan given) {
	_ = t.session().values.Update(textKey, func(string) string { return encode(secret.Mask(text)) })
	t.change(func(s *session) {
		plan.Since = t.now()
		s.Plan, s.Branch = &plan, t.branch()
		if s.NamedAt < s.Turn.At {
			s.Paths = nil
		}
	})
	t.MarkActive()
}

// Finish has the session plan finish, if the turn ends at this stop.
func (t *Tracker) Finish() { t.finishing = true }

// EndTurn notes a stop that no rule has held. What follows is another turn, also without a prompt.
func (t *Tracker) EndTurn() {
	t.change(func(s *session) {
		if s.hasOpenPlan() || len(s.Paths) > 0 {
			s.Branch = t.branch()
		}
		if s.Turn, s.Ticked = t.now(), nil; t.finishing && s.Plan != nil {
			s.Plan.Finished = true
		}
	})
}

// Turn identifies the turn that is under way.
func (t *Tracker) Turn() int64 { return t.session().Turn.At }

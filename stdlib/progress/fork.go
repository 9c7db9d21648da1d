package progress

import (
	"maps"
	"slices"
	"time"
)

// maxAnswerGap is how far a session's last recorded activity may lie from the time that the host gives for its last answer.
const maxAnswerGap = 30 * time.Second

// inherit copies the plan of a parent session into one that was forked or resumed under a new id. No host names the
// parent, so it takes the session whose last activity is nearest to lastAnswer. Without that time it takes the
// latest session, if that was on this branch.
func (t *Tracker) inherit(lastAnswer time.Time) {
	var parent *session
	parentID, nearest := "", maxAnswerGap
	for i, seen := range t.recentSessions() {
		other := t.open(seen.Session)
		gap := lastAnswer.Sub(time.Unix(0, max(seen.At, other.Turn.At))).Abs()
		if gap < nearest || lastAnswer.IsZero() && i == 0 && other.Branch == t.branch() {
			parent, parentID, nearest = other, seen.Session, min(gap, nearest)
		}
	}
	if parent == nil || !parent.hasOpenPlan() && len(parent.Paths) == 0 {
		return
	}
	_ = t.session().values.Update(textKey, func(string) string { return parent.values.Get(textKey) })
	t.change(func(s *session) {
		now, values := t.now(), s.values
		*s = *parent
		s.Turn, s.Ticked, s.values = now, nil, values
		s.Parents = map[string]int64{parentID: now.At}
		maps.Copy(s.Parents, parent.Parents)
	})
	t.MarkActive()
}

// isOwn reports whether a session's call at some time is part of this one's work.
func (t *Tracker) isOwn(session string, at int64) bool {
	return session == t.Session || at < t.session().Parents[session]
}

// recentSessions gives the last entry of each session in this checkout, newest first.
func (t *Tracker) recentSessions() (last []entry) {
	for _, e := range slices.Backward(t.history().entries) {
		if e.Session != "" && len(last) < keptSessions && !slices.ContainsFunc(last, func(seen entry) bool { return seen.Session == e.Session }) {
			last = append(last, e)
		}
	}
	return last
}

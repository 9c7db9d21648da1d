package progress

import (
	"context"
	"slices"
	"strings"
	"time"

	"planhooks/stdlib/checks"
	"planhooks/stdlib/internal/pathlist"
	"planhooks/stdlib/lists"
)

// Check is the latest run of a check, or of several on one line.
type Check struct {
	Command string
	Result  checks.Result // passed, failed or unknown
	At      time.Time
	// Outdated lists the code that has changed since. It is empty if the check ran on the code as it now is.
	Outdated []string

	steps []step
	byKey map[string][]step
}

// A wanted step is one that a plan's command needs to have passed.
type wanted struct{ key, dir, text string }

func wantedBy(command string) (all []wanted) {
	for _, s := range checks.Required(command) {
		all = append(all, wanted{digest([]byte(s.Key)), s.Dir, s.Text})
	}
	return all
}

// isMetBy takes a step in any folder unless the plan names one, since plans often assume theirs.
func (w wanted) isMetBy(s step) bool {
	return s.Key == w.key && (w.dir == "." || pathlist.EndsIn(s.Dir, w.dir) || s.Dir != "" && pathlist.EndsIn(w.dir, s.Dir))
}

// ranChecks lists the checks that have run, newest first: the well-known ones and those among named.
// Of those on earlier code it gives only the ones that matter to the work at hand.
func (t *Tracker) ranChecks(ctx context.Context, named []string) (found []Check, err error) {
	own := map[string][]wanted{} // by key
	for _, command := range named {
		for _, w := range wantedBy(command) {
			own[w.key] = append(own[w.key], w)
		}
	}
	seen, branch := map[[2]string]bool{}, t.branch()
	var outdated []string
	for _, e := range slices.Backward(t.history().entries) {
		check := checkIn(e, own)
		if !slices.ContainsFunc(check.steps, func(s step) bool { return !seen[[2]string{s.Dir, s.Key}] }) {
			continue // each has run again, alone or on another line
		}
		for _, s := range check.steps {
			seen[[2]string{s.Dir, s.Key}] = true
		}
		// What has changed since one check has changed since all before it, so git is not asked again.
		if len(outdated) == 0 {
			if outdated, err = t.codeChangedAfter(ctx, e.mark); err != nil {
				return nil, err
			}
		}
		isRecent := e.At >= t.session().Began.At
		if check.Outdated = outdated; len(outdated) == 0 || isRecent && (t.Session != "" || e.Branch == branch) {
			found = append(found, check)
		}
	}
	return found, nil
}

// checkIn takes the checks among an entry's steps together. It shows those that failed, or else those that passed.
func checkIn(e entry, own map[string][]wanted) Check {
	check, othersSuspect := Check{At: time.Unix(0, e.At), byKey: map[string][]step{}}, false
	for _, s := range e.Steps {
		if s.Text == "" {
			at := slices.IndexFunc(own[s.Key], func(w wanted) bool { return w.isMetBy(s) })
			if at < 0 {
				othersSuspect = othersSuspect || s.Result == checks.Suspect
				continue
			}
			s.Text = shortened(own[s.Key][at].text)
		}
		check.steps = append(check.steps, s)
	}
	texts := map[checks.Result][]string{}
	for i := range check.steps {
		s := &check.steps[i]
		if s.Result == checks.Suspect && othersSuspect {
			s.Result = checks.NotKnown
		} else if s.Result == checks.Suspect {
			s.Result = checks.Failed
		}
		texts[s.Result] = append(texts[s.Result], s.Text)
		check.byKey[s.Key] = append(check.byKey[s.Key], *s)
	}
	for _, result := range []checks.Result{checks.NotKnown, checks.Passed, checks.Failed} {
		if texts[result] != nil {
			check.Result, check.Command = result, Clip(strings.Join(lists.Unique(texts[result]), " && "), maxCommandText)
		}
	}
	return check
}

// hasPassed reports whether the latest run of each step of a command passed, on the code as it now is.
func hasPassed(command string, ran []Check) bool {
	steps := wantedBy(command)
	return len(steps) > 0 && !slices.ContainsFunc(steps, func(w wanted) bool {
		for _, check := range ran {
			if at := slices.IndexFunc(check.byKey[w.key], w.isMetBy); at >= 0 {
				return len(check.Outdated) > 0 || check.byKey[w.key][at].Result != checks.Passed
			}
		}
		return true
	})
}

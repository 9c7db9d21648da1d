package board

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"planhooks/runtime/event"
	"planhooks/runtime/journal"
	"planhooks/stdlib/checkout"
	"planhooks/stdlib/plan"
	"planhooks/stdlib/secret"
)

// recentEntries is how much of the log a change shows.
const recentEntries = 8

// gauge is a dial with its reading in words. Without a Value it is unknown.
type gauge struct {
	Name, Value, Reading, Caption string
	Tone                          string // "good", "warn" or "bad"
	Fill, Alert                   int    // percent of the dial, and of that fill in the colour of trouble
	Tags                          []string
	Outside                       []string
	Log                           []logLine
}

type logLine struct{ Time, Rule, Verdict, Message string }

func unknown(name, why string) gauge { return gauge{Name: name, Reading: "Unknown", Caption: why} }

func percent(part, whole int) int { return min(100, (100*part+max(whole, 1)-1)/max(whole, 1)) }

func flagGauge(f facts) gauge {
	const name = "Risk flags"
	flags := f.summary.Flags
	if flags == nil {
		return unknown(name, "No summary gives Flags.")
	}
	g := gauge{
		Name: name, Value: strconv.Itoa(len(flags)), Reading: fmt.Sprintf("%d of %d raised", len(flags), riskFlags),
		Caption: "Fits any lane.", Tone: "good", Fill: percent(len(flags), riskFlags),
	}
	if len(flags) > normalFlags {
		g.Tone, g.Caption = "bad", "Calls for high-risk."
	} else if len(flags) > tinyFlags {
		g.Tone, g.Caption = "warn", "Too many for tiny."
	}
	for _, flag := range flags {
		g.Tags = append(g.Tags, secret.Mask(flag))
	}
	return g
}

func confidenceGauge(f facts) gauge {
	const name = "Confidence"
	switch f.summary.Confidence {
	case "high":
		return gauge{Name: name, Value: "3/3", Reading: "High", Caption: "As its summary says.", Tone: "good", Fill: 100}
	case "medium":
		g := gauge{Name: name, Value: "2/3", Reading: "Medium", Caption: "As its summary says.", Tone: "warn", Fill: 67}
		if lane, _ := f.spec.Lane(); lane == plan.HighRisk {
			g.Caption = "On high-risk work, that calls for a person."
		}
		return g
	case "low":
		return gauge{Name: name, Value: "1/3", Reading: "Low", Caption: "That calls for a person.", Tone: "bad", Fill: 33}
	}
	return unknown(name, "No summary gives Confidence.")
}

func blastGauge(f facts) gauge {
	const name = "Blast radius"
	planned := 0
	if f.plan != nil {
		planned = len(f.plan.Files)
	}
	if f.branch == nil || f.branch.work == nil {
		return unknown(name, fmt.Sprintf("%d planned; no branch shows what changed.", planned))
	}
	code := f.branch.code()
	if planned == 0 {
		return unknown(name, fmt.Sprintf("%d changed; no plan lists files.", len(code)))
	}
	outside := slices.DeleteFunc(code, f.plan.Covers)
	inside := slices.DeleteFunc(f.branch.paths(), func(name string) bool { return !f.plan.Covers(name) })
	changed := len(inside) + len(outside)
	scale := max(changed, planned+len(outside))
	g := gauge{
		Name: name, Value: strconv.Itoa(changed), Reading: "Within the plan", Tone: "good",
		Caption: fmt.Sprintf("%d changed, %d planned.", changed, planned),
		Fill:    percent(changed, scale), Alert: percent(len(outside), scale), Outside: outside,
	}
	if len(outside) > 0 {
		g.Reading = fmt.Sprintf("%d outside the plan", len(outside))
	}
	return g
}

func hookGauge(entries []journal.Entry, known bool) gauge {
	const name = "Hooks"
	if !known {
		return unknown(name, "It has no branch in the log.")
	}
	count := map[string]int{}
	for _, e := range entries {
		count[e.Verdict]++
	}
	warned := count[string(event.Context)] + count[string(event.Notify)]
	blocked := count[string(event.Deny)]
	g := gauge{
		Name: name, Value: strconv.Itoa(len(entries)), Reading: fmt.Sprintf("%d fired", len(entries)), Tone: "warn",
		Caption: fmt.Sprintf("%d warned, %d blocked", warned, blocked),
		Fill:    percent(warned+blocked, len(entries)), Alert: percent(blocked, len(entries)),
	}
	for _, other := range [][2]string{{string(event.Ask), "asked"}, {journal.Failed, "failed"}} {
		if n := count[other[0]]; n > 0 {
			g.Caption += fmt.Sprintf(", %d %s", n, other[1])
		}
	}
	g.Caption += "."
	for _, e := range slices.Backward(entries[max(0, len(entries)-recentEntries):]) {
		message := strings.TrimSuffix(e.Message, ":") // the log keeps a first line, without the list that it leads to
		g.Log = append(g.Log, logLine{e.Time.UTC().Format(time.DateTime), e.Rule, e.Verdict, secret.Mask(message)})
	}
	return g
}

// hookLog holds what the rules said in this repo's worktrees.
type hookLog struct{ byBranch, bySlug map[string][]journal.Entry }

func readLog(home *checkout.Checkout, branches []*branch, f *faults) hookLog {
	roots := map[string]bool{home.Root: true}
	for _, b := range branches {
		if b.worktree != nil {
			roots[b.worktree.Root] = true
		}
	}
	entries, err := journal.Read()
	f.add(err)
	log := hookLog{map[string][]journal.Entry{}, map[string][]journal.Entry{}}
	for _, e := range entries {
		if roots[e.Repo] && e.Verdict != journal.Printed {
			slug := path.Base(e.Branch)
			log.byBranch[e.Branch] = append(log.byBranch[e.Branch], e)
			log.bySlug[slug] = append(log.bySlug[slug], e)
		}
	}
	return log
}

// of gives a change's entries. Once its branch is gone, the name that the branch had still tells them.
func (l hookLog) of(s subject) (entries []journal.Entry, known bool) {
	if s.branch != nil {
		return l.byBranch[s.branch.name], true
	}
	entries, known = l.bySlug[s.spec.Slug]
	return entries, known
}

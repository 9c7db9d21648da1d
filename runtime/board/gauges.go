package board

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"planhooks/runtime/event"
	"planhooks/runtime/journal"
	"planhooks/stdlib/plan"
	"planhooks/stdlib/risk"
)

// gauge is a dial with its reading in words. Without a Value it is unknown.
type gauge struct {
	Name, Value, Reading, Caption string
	Tone                          string // "good", "warn" or "bad"
	Fill, Alert                   int    // percent of the dial, and of that fill in the colour of trouble
	Tags                          []string
	Outside                       []string
}

func unknown(name, why string) gauge { return gauge{Name: name, Reading: "Unknown", Caption: why} }

func percent(part, whole int) int { return min(100, (100*part+max(whole, 1)-1)/max(whole, 1)) }

func flagGauge(f facts) gauge {
	const name = "Risk flags"
	flags := f.summary.Flags
	if flags == nil {
		return unknown(name, "No summary gives Flags.")
	}
	g := gauge{
		Name: name, Value: strconv.Itoa(len(flags)), Reading: fmt.Sprintf("%d raised", len(flags)),
		Caption: "Few enough for any lane.", Tone: "good", Tags: flags, Fill: percent(len(flags), riskFlags),
	}
	if gate := f.flaggedGate(); gate != "" {
		g.Tone, g.Caption = "bad", gate+" is a hard gate, which calls for high-risk."
	} else if len(flags) > normalFlags {
		g.Tone, g.Caption = "bad", "Calls for high-risk."
	} else if len(flags) > tinyFlags {
		g.Tone, g.Caption = "warn", "Too many for tiny."
	}
	return g
}

// flaggedGate gives a hard gate that a flag names in any spelling, as high-blast-file, public-contracts and migration do.
func (f facts) flaggedGate() string {
	for _, gate := range f.branch.gates {
		for name := range strings.SplitSeq(strings.ToLower(gate.Name), "/") {
			names := func(flag string) bool {
				flag = strings.NewReplacer("/", "-", "_", "-").Replace(flag) + "-"
				return strings.HasPrefix(flag, name+"-") || strings.HasPrefix(flag, name+"s-")
			}
			if gate.Mode != risk.Off && slices.ContainsFunc(f.summary.Flags, names) {
				return gate.Name
			}
		}
	}
	return ""
}

func confidenceGauge(f facts, lane plan.Lane) gauge {
	const name = "Confidence"
	switch f.summary.Confidence {
	case "high":
		return gauge{Name: name, Value: "3/3", Reading: "High", Caption: "As its summary says.", Tone: "good", Fill: 100}
	case "medium":
		g := gauge{Name: name, Value: "2/3", Reading: "Medium", Caption: "As its summary says.", Tone: "warn", Fill: 67}
		if lane == plan.HighRisk {
			g.Caption = "On high-risk work, that calls for a person."
		}
		return g
	case "low":
		return gauge{Name: name, Value: "1/3", Reading: "Low", Caption: "That calls for a person.", Tone: "bad", Fill: 33}
	}
	return unknown(name, "No summary gives Confidence.")
}

func blastGauge(w *work) gauge {
	const name = "Blast radius"
	strays := w.paths(outside, maybeOutside)
	total := len(strays) + len(w.paths(changed))
	if !w.HasDiff {
		return unknown(name, "No open branch shows what changed.")
	} else if !w.ListsFiles && len(strays) == 0 {
		return unknown(name, fmt.Sprintf("%d changed; no plan lists files.", total))
	}
	left := len(w.paths(untouched))
	g := gauge{
		Name: name, Value: strconv.Itoa(total), Reading: "Within the plan", Tone: "good",
		Caption: fmt.Sprintf("%d changed, %d untouched.", total, left),
		Fill:    percent(total, total+left), Alert: percent(len(strays), total+left), Outside: strays,
	}
	if sure := len(w.paths(outside)); sure > 0 {
		g.Reading, g.Outside = fmt.Sprintf("%d outside the plan", sure), strays[:sure]
	} else if len(strays) > 0 {
		g.Reading = fmt.Sprintf("%d may be outside", len(strays))
	}
	return g
}

func hookGauge(entries []journal.Entry, known bool) gauge {
	const name = "Hooks"
	if !known {
		return unknown(name, "Your log has nothing on it.")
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
	return g
}

package board

import (
	"planhooks/runtime/engine"
	"planhooks/runtime/event"
	"planhooks/stdlib/files"
	"planhooks/stdlib/risk"
	"planhooks/stdlib/secret"
)

// findings are what the rules said in a dry run of a branch's commit, by the hits that they name.
type findings struct {
	byHit      map[files.Place][]event.Finding
	failures   []event.Finding // of rules that stop the commit because they could not check it
	stops      []string        // all denials and asks
	stopCommit bool
}

func indexFindings(report *engine.Report) findings {
	all := findings{byHit: map[files.Place][]event.Finding{}, stopCommit: report.Verdict().Stops()}
	for _, outcome := range report.Outcomes {
		for _, finding := range outcome.Findings {
			if outcome.Failure != nil && finding.Kind.Traits().Stops {
				all.failures = append(all.failures, finding)
			}
			if finding.Kind.Traits().Stops {
				all.stops = append(all.stops, finding.String())
			}
			for _, place := range finding.Places {
				place.Detail = ""
				all.byHit[place] = append(all.byHit[place], finding)
			}
		}
	}
	return all
}

func (f findings) on(h risk.Hit) []event.Finding {
	return f.byHit[files.Place{Path: secret.Mask(h.Path), Line: h.Line, Label: h.Gate}]
}

func (f findings) mention(h risk.Hit) bool { return len(f.on(h)) > 0 }

// stopping gives the denials and asks that a hit brings on.
func (f findings) stopping(h risk.Hit) (stops []event.Finding) {
	for _, finding := range f.on(h) {
		if finding.Kind.Traits().Stops {
			stops = append(stops, finding)
		}
	}
	if h.Mode != risk.Warn {
		stops = append(stops, f.failures...)
	}
	return stops
}

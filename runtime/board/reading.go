package board

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"planhooks/stdlib/plan"
	"planhooks/stdlib/secret"
)

// reading is what the page's script needs to draw a change on the lanes and gates.
type reading struct {
	Lane    plan.Lane          `json:"lane"`
	Stages  map[string]mark    `json:"stages"`
	Tripped map[string]string  `json:"tripped"` // by gate, the gravest state of its hits
	Known   bool               `json:"known"`   // git has told what it changes
	Waits   bool               `json:"waits"`
	WaitsIn map[plan.Lane]bool `json:"waitsIn"` // if its summary declared that lane
	Raised  bool               `json:"raised"`  // an approval keeps it in the high-risk lane, whatever it declares
	Meter   meter              `json:"meter"`
}

func (c *change) read(f facts) *reading {
	r := &reading{
		Lane: c.Lane, Stages: c.stages(f), Tripped: map[string]string{}, Known: c.Work.HasDiff,
		Waits: c.Waits(), WaitsIn: map[plan.Lane]bool{}, Raised: c.Lane != c.Declared, Meter: c.meter(f),
	}
	for _, h := range slices.Backward(c.Hits) {
		r.Tripped[h.Gate] = h.State
	}
	if f.leads {
		maps.Copy(r.WaitsIn, f.branch.stopsIn)
	}
	isAsked := f.unreadable != nil || len(f.entries) > len(c.Decisions)
	for _, lane := range lanes() {
		if _, tried := r.WaitsIn[lane.Name]; isAsked || !tried {
			r.WaitsIn[lane.Name] = c.Waits()
		}
	}
	return r
}

// meter is the risk at a glance, from 0 to riskFlags.
type meter struct {
	Level int    `json:"level"`
	Word  string `json:"word"`
}

func (c *change) meter(f facts) meter {
	flags := min(len(f.summary.Flags), riskFlags)
	switch {
	case slices.ContainsFunc(c.Questions, func(q question) bool { return q.HardGate }):
		return meter{riskFlags, "hard gate"}
	case c.Lane == plan.HighRisk || flags > normalFlags || f.flaggedGate() != "":
		return meter{max(flags, 7), "high"}
	case c.Lane == plan.Normal || flags > tinyFlags:
		return meter{4, "moderate"}
	}
	return meter{1, "low"}
}

// mark is a stage's state and what shows it. A stage that has none is unknown.
type mark [2]string

func passed(proof string) mark   { return mark{"passed", secret.Mask(proof)} }
func underway(proof string) mark { return mark{"underway", proof} }
func ahead(lack string) mark     { return mark{"ahead", lack} }

// stages tells what the files and commits show, for every lane.
func (c *change) stages(f facts) map[string]mark {
	names := f.fileNames()
	found := map[string]mark{"intake": ahead("no lane in SUMMARY.md"), "plan": ahead("no plan"), "stop": {"clear", "nothing waits"}}
	if f.summary.Lane != "" {
		found["intake"] = passed("SUMMARY.md sets a lane")
	}
	if f.plan != nil {
		found["plan"] = passed(f.plan.Path)
	}
	for key, name := range map[string]string{"design": "design.md", "research": "research-brief.md"} {
		if found[key] = ahead("not written"); slices.Contains(names, name) {
			found[key] = passed("written")
		}
	}
	if c.Waits() {
		found["stop"] = mark{"stopped", "waits for a person"}
	} else if id := c.rejection(); id != "" {
		found["stop"] = mark{"rejected", id + " was rejected"}
	}
	if f.summary.VerifyRows > 0 {
		found["checks"] = passed("SUMMARY.md lists its checks")
	}
	if c.Work.HasDiff && f.branch.work != nil {
		f.addBranchStages(found)
		names = append(names, f.branch.work.Subjects...)
	}
	for _, name := range names {
		if review := reviewIn(name); review != "" {
			found[review] = passed(name)
		}
	}
	f.addPlanStages(found, c.Work.progress())
	return found
}

// reviewRecord matches the whole of a file's name or a commit's subject, so that a mere mention is no record.
var reviewRecord = sync.OnceValue(func() *regexp.Regexp {
	const (
		file    = `(?:[\d ]+ )?(correctness|intent) review(?: \d+)?\.\w+`
		after   = `(?:address|apply|complete|finish|pass|record)(?:e?d)? (?:the )?(correctness|intent) review(?: findings| feedback| comments)?\.?`
		outcome = `(correctness|intent) review:? (?:passed|done|completed?|approved)\.?`
	)
	return regexp.MustCompile(`^(?:` + file + `|(?:\w+(?:\(.*\))?: )?(?:` + after + `|` + outcome + `))$`)
})

// reviewIn gives the stage of the review that a name records, or "".
func reviewIn(name string) string {
	if name = strings.ToLower(name); !strings.Contains(name, "review") {
		return ""
	}
	groups := reviewRecord().FindStringSubmatch(strings.NewReplacer("-", " ", "_", " ").Replace(name))
	return strings.Join(groups[min(1, len(groups)):], "")
}

func (f facts) addBranchStages(found map[string]mark) {
	b := f.branch
	found["branch"], found["lessons"] = passed(b.shortRef()), ahead("nothing new in docs/solutions")
	if b.isBase() || b.Name == "" {
		found["branch"] = ahead("no branch of its own")
	} else if len(b.changed) > 0 {
		found["ship"] = ahead("not merged")
	}
	if slices.ContainsFunc(b.changed, func(name string) bool { return strings.HasPrefix(name, "docs/solutions/") }) {
		found["lessons"] = passed("recorded in docs/solutions")
	}
	found["edit"], found["implement"] = ahead("nothing has changed"), ahead("no code has changed")
	if slices.ContainsFunc(b.changed, func(name string) bool { return !strings.HasPrefix(name, plan.SpecsFolder+"/") }) {
		found["edit"] = passed("files have changed")
	}
	if len(b.code()) > 0 {
		found["implement"] = underway("code has changed")
		if (f.plan == nil || len(f.plan.Tasks) == 0) && f.summary.VerifyRows > 0 {
			found["implement"] = passed("code has changed, and SUMMARY.md lists its checks")
		}
	}
}

func (f facts) addPlanStages(found map[string]mark, progress string) {
	if commit := f.merge.Commit; commit != "" {
		proof := "its code reached the base branch in " + shortHash(commit)
		if found["edit"], found["implement"] = passed(proof), underway(proof); isMerged(f.merge, f.plan) {
			found["ship"] = passed(proof)
		}
		if f.plan == nil || len(f.plan.Tasks) == 0 {
			found["implement"] = passed(proof)
		}
		if f.merge.IsMerge {
			found["branch"] = passed("merged")
		}
	}
	switch p := f.plan; {
	case p == nil:
	case p.Status == plan.Shipped:
		shipped := passed("the plan says that it is shipped")
		found["edit"], found["implement"], found["ship"] = shipped, shipped, shipped
	case p.DoneCount() > 0 && p.NextOpen() == nil:
		found["implement"] = passed(progress)
	case p.DoneCount() > 0:
		found["implement"] = underway(progress)
	}
}

func shortHash(commit string) string { return commit[:7] }

package board

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"planhooks/stdlib/plan"
)

// The most risk flags that each lane takes, and that there are.
const (
	tinyFlags   = 1
	normalFlags = 3
	riskFlags   = 10
)

type lane struct {
	Name   plan.Lane
	When   string
	Stages []stage
}

// stage is a stop on a lane. Stages of one column line up across the lanes.
type stage struct {
	Key, Name string
	Column    int
}

func lanes() []lane {
	intake, stop := stage{"intake", "Intake", 1}, stage{"stop", "ESCALATIONS.md", 7}
	build := []stage{
		{"branch", "Worktree and branch", 5},
		{"implement", "Implement", 6},
		stop,
		{"correctness", "Correctness review", 8},
		{"intent", "Intent review", 9},
	}
	prepare := []stage{intake, {"design", "design.md", 2}, {"research", "research-brief.md", 3}, {"plan", "PLAN.md", 4}}
	lessons, pr := stage{"lessons", "Lessons", 10}, stage{"pr", "Pull request", 11}
	return []lane{
		{
			plan.Tiny, fmt.Sprintf("up to %d flag, one file, no new public function", tinyFlags),
			[]stage{intake, {"branch", "Branch", 5}, {"edit", "Edit", 6}, stop, {"checks", "Quick checks", 8}},
		},
		{plan.Normal, fmt.Sprintf("up to %d flags", normalFlags), slices.Concat([]stage{intake}, build, []stage{pr})},
		{plan.HighRisk, fmt.Sprintf("%d or more flags, or any hard gate", normalFlags+1), slices.Concat(prepare, build, []stage{lessons, pr})},
	}
}

// progress is a stage's state and what shows it. A stage that has none is unknown.
type progress [2]string

func passed(proof string) progress { return progress{"passed", proof} }
func ahead(lack string) progress   { return progress{"ahead", lack} }

// stages tells what the files and commits show, for every lane.
func (f facts) stages(waits bool) map[string]progress {
	names := f.fileNames()
	found := map[string]progress{
		"intake": ahead("no lane in SUMMARY.md"), "plan": ahead("no plan"), "stop": {"clear", "nothing waits"},
	}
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
	if waits {
		found["stop"] = progress{"stopped", "waits for a person"}
	}
	if f.summary.VerifyRows > 0 {
		found["checks"] = passed("SUMMARY.md lists its checks")
	}
	if f.branch != nil && f.branch.work != nil {
		f.addBranchStages(found)
		names = append(names, f.branch.work.Subjects...)
	}
	for _, review := range []string{"correctness", "intent"} {
		spelling := strings.NewReplacer("-", " ", "_", " ")
		mentions := func(text string) bool {
			return strings.Contains(spelling.Replace(strings.ToLower(text)), review+" review")
		}
		if slices.ContainsFunc(names, mentions) {
			found[review] = passed("a file or commit records it")
		}
	}
	f.addPlanStages(found)
	return found
}

func (f facts) addBranchStages(found map[string]progress) {
	found["branch"], found["lessons"] = passed(f.branch.name), ahead("nothing new in docs/solutions")
	if f.branch.work.OnBase || f.branch.name == "" {
		found["branch"] = ahead("no branch of its own")
	}
	if slices.ContainsFunc(f.branch.paths(), func(name string) bool { return strings.HasPrefix(name, "docs/solutions/") }) {
		found["lessons"] = passed("recorded in docs/solutions")
	}
	found["edit"], found["implement"] = ahead("nothing has changed"), ahead("no code has changed")
	if slices.ContainsFunc(f.branch.paths(), func(name string) bool { return !strings.HasPrefix(name, "specs/") }) {
		found["edit"] = passed("files have changed")
	}
	if len(f.branch.code()) > 0 {
		found["implement"] = progress{"underway", "code has changed"}
		if f.tasksDone() == "" && f.summary.VerifyRows > 0 {
			found["implement"] = passed("code has changed, and SUMMARY.md lists its checks")
		}
	}
}

func (f facts) addPlanStages(found map[string]progress) {
	switch p := f.plan; {
	case p == nil:
	case p.Status == plan.Shipped:
		shipped := passed("the plan is shipped")
		found["edit"], found["implement"], found["pr"] = shipped, shipped, shipped
	case p.DoneCount() > 0 && p.NextOpen() == nil:
		found["implement"] = passed(f.tasksDone())
	case p.DoneCount() > 0:
		found["implement"] = progress{"underway", f.tasksDone()}
	}
}

// fileNames lists what the spec's folders hold, in lower case.
func (f facts) fileNames() []string {
	if f.spec == nil {
		return nil
	}
	var names []string
	for _, dir := range slices.Compact([]string{f.spec.Dir, path.Dir(f.spec.EscalationsPath())}) {
		entries, _ := fs.ReadDir(f.fsys, dir) // either may be absent
		for _, entry := range entries {
			names = append(names, strings.ToLower(entry.Name()))
		}
	}
	return names
}

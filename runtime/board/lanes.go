package board

import (
	"fmt"
	"slices"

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
	lessons, ship := stage{"lessons", "Lessons", 10}, stage{"ship", "Ship", 11}
	return []lane{
		{
			plan.Tiny, fmt.Sprintf("up to %d flag, one file, no new public function", tinyFlags),
			[]stage{intake, {"branch", "Branch", 5}, {"edit", "Edit", 6}, stop, {"checks", "Quick checks", 8}, ship},
		},
		{plan.Normal, fmt.Sprintf("up to %d flags", normalFlags), slices.Concat([]stage{intake}, build, []stage{ship})},
		{plan.HighRisk, fmt.Sprintf("%d or more flags, or any hard gate", normalFlags+1), slices.Concat(prepare, build, []stage{lessons, ship})},
	}
}

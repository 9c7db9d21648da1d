package checks

import (
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
)

// Result is how a step ended.
type Result string

// The results.
const (
	Passed   Result = "passed"
	Failed   Result = "failed"
	NotKnown Result = "unknown"
	// Suspect is for each of the steps whose failure would have failed the line, as in a && b. At least one did fail.
	Suspect Result = "suspect"
)

// Judge sets the results of a line's steps from its exit status, which is nil if the host does not tell it.
// Where the status says nothing of a well-known check, the runner's own summary in the output does.
func Judge(steps []Step, status *int, output string) {
	var open []*Step
	for i := range steps {
		step := &steps[i]
		switch {
		case status == nil || step.hidden:
		case *status == 0:
			step.Result = Passed
		default:
			step.Result = Suspect
		}
		if step.Known && step.Result != Passed && !step.background {
			open = append(open, step)
		}
	}
	if len(open) == 0 {
		return
	}
	said := readSummaries(output)
	if said.failure || !said.success && !said.partialSuccess && len(open) == 1 && neverStarted(open[0], output) {
		for _, step := range open {
			step.Result = Failed
		}
		return
	}
	// One summary does not speak for several checks: a linter beside the tests may have failed without one.
	if len(open) > 1 {
		open = slices.DeleteFunc(open, func(step *Step) bool { return !said.byTests || !anyof.Part(step.Key, "test", "jest", "spec", "mocha") })
	}
	if len(open) == 1 && open[0].Result == NotKnown && (said.success || said.partialSuccess && !open[0].isCutIn(output)) {
		open[0].Result = Passed
	}
}

// neverStarted reports whether the output ends in the shell's or Python's word that a check's program is missing.
func neverStarted(step *Step, output string) bool {
	program, _, _ := strings.Cut(step.Key, " ")
	return anyof.Suffix(strings.TrimSpace(output),
		program+": command not found", program+": not found", "command not found: "+program, "No module named "+program)
}

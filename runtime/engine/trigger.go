package engine

import (
	"slices"

	"planhooks/runtime/config"
	"planhooks/runtime/event"
	"planhooks/runtime/workspace"
	"planhooks/stdlib/git"
	"planhooks/stdlib/shell"
)

// trigger is what rules are matched against: an event within one workspace,
// or a commit or push that it raises.
type trigger struct {
	name         string
	workspace    *workspace.Workspace
	script       *shell.Script   // the whole line
	commands     []shell.Command // those that concern the workspace
	call         *toolCall       // nil for a commit or push
	partial      bool            // part of the action lies outside a subfolder's workspace
	allElsewhere bool            // all of the action lies in other repos

	accesses       []fileAccess
	possibleWrites []*possibleWrite
	expanded       []fileAccess // the result of files
	walked, listed int          // the folder entries that walk and presentIn have read

	commit     *git.Commit
	rangePlace *RangePlace
	commitErr  error // why the line may make a commit that cannot be predicted
}

// RangePlace is where a commit stands in a range that is judged.
type RangePlace struct{ Last bool }

// commitTrigger is for a commit or push that comes with no command line. A rule's commands see the plain git command.
func commitTrigger(w *workspace.Workspace, name string, commit *git.Commit) *trigger {
	line := "git commit"
	if name == event.PrePush {
		line = "git push"
	}
	script, _ := shell.Parse(line, w.Root)
	return &trigger{name: name, workspace: w, script: script, commands: script.Commands, commit: commit}
}

// activates reports whether a rule's `on` takes in the trigger. A shell line that
// fails may have written its files all the same, as in `sed -i … && pytest`.
func (t *trigger) activates(rule *config.Rule) bool {
	failedLine := t.name == event.PostToolUseFailure && t.script != nil
	return slices.Contains(rule.On, t.name) || (failedLine && len(rule.Paths) > 0 && slices.Contains(rule.On, event.PostToolUse))
}

func (t *trigger) branch() string {
	if t.commit != nil {
		return t.commit.Branch
	}
	return t.workspace.Branch()
}

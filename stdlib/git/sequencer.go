package git

import (
	"slices"

	"planhooks/stdlib/shell"
)

// resumes reports whether a command commits the index to go on after a conflict.
func (v invocation) resumes() bool {
	spec := "continue"
	switch v.name {
	case "am":
		spec += " r,resolved allow-empty"
	case "merge", "rebase", "cherry-pick", "revert":
	default:
		return false
	}
	return parseOptions(spec, v.args).has("continue", "resolved")
}

// resume plans the commit of git rebase --continue and its like.
func (c call) resume() *Commit {
	c.args = nil
	commit := c.commit()
	if c.name != "merge" {
		c.refuse(c.changedFiles()) // further commits may be waiting to be applied
	}
	return commit
}

// history plans git history. Its fixup commits the index, and the others bring no new line.
func (c call) history() (commit *Commit) {
	o := parseOptions("dry-run", c.args)
	if o.has("dry-run", "help") || len(o.operands) == 0 {
		return nil
	}
	switch action := o.operands[0].Text; {
	case action == "fixup":
		c.args = nil
		commit = c.commit()
	case slices.Contains([]string{"reword", "split", "squash"}, action):
		c.args = []shell.Word{{Text: "--only", Known: true}}
		commit = c.commit()
	case action == "drop":
		c.refuse(c.changedFiles())
	}
	return commit
}

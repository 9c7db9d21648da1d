package gitsim

import (
	"slices"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/git"
	"planhooks/stdlib/shell"
)

// resumes reports whether a command commits the index to go on after a conflict.
func (v invocation) resumes() bool {
	return anyof.Word(v.name, "am merge rebase cherry-pick revert") && v.arguments().Has("--continue") ||
		v.name == "am" && v.arguments().Has("-r --resolved")
}

// resume plans the commit of git rebase --continue and its like.
func (c call) resume() *git.Commit {
	commit := c.commitWith()
	if c.name != "merge" {
		c.giveUp(c.changedFiles()) // further commits may be waiting to be applied
	}
	return commit
}

// history plans git history. Its fixup commits the index, and the others bring no new line.
func (c call) history() (commit *git.Commit) {
	args := c.arguments()
	if args.Has("--dry-run -h --help") || len(args.Operands) == 0 {
		return nil
	}
	switch action := args.Operands[0].Text; {
	case action == "fixup":
		commit = c.commitWith()
	case slices.Contains([]string{"reword", "split", "squash"}, action):
		commit = c.commitWith(shell.Word{Text: "--only", Known: true})
	case action == "drop":
		c.giveUp(c.changedFiles())
	}
	return commit
}

// commitWith plans the commit that git commit would make with these arguments.
func (c call) commitWith(args ...shell.Word) *git.Commit {
	c.name, c.args = "commit", args
	return c.commit()
}

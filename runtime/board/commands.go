package board

import (
	"io/fs"

	"planhooks/runtime/config"
	"planhooks/stdlib/escalation"
	"planhooks/stdlib/shell"
)

// command is one way to answer a question. Its Prefix changes to the folder and branch in which the Line works.
type command struct{ Choice, Effect, Prefix, Line string }

// commandsForEntry gives none, and the reason, if decide would refuse the entry.
func (f facts) commandsForEntry(e *escalation.Entry) (commands []command, obstacle string) {
	switch {
	case f.branch.Shadowed: // whereToAnswer tells why
		return nil, ""
	case e.ID == "":
		return nil, "It has no id, so type the decision into the file."
	case f.unreadable != nil:
		return nil, "It can be decided once the file is mended."
	case !e.Lost:
		old, _ := fs.ReadFile(f.branch.plans.FS, e.Path) // it has just been read
		if _, err := escalation.Decide(old, e.ID, escalation.Response{Choice: string(escalation.Reject)}); err != nil {
			return nil, "No command can record a decision: " + err.Error() + "."
		}
	}
	for _, choice := range e.Choices() {
		effect := effectOf(escalation.Decision(choice), e.IsHardGate())
		if option, ok := e.Option(choice); ok {
			effect = option.Text
		}
		commands = append(commands, f.command(e.ID, choice, effect, f.spec.Slug))
	}
	return commands, ""
}

// commandsForGate gives none if no rule would heed the decision, or no spec could hold it.
func (f facts) commandsForGate(gate string) (commands []command) {
	b, slug := f.branch, ""
	if b.current != nil && !b.current.Guessed {
		slug = b.current.Main().Slug
	} else if f.guessed {
		slug = f.spec.Slug
	}
	if !b.Tracks(config.Decisions) || b.Shadowed || f.unreadable != nil || slug == "" && (b.isBase() || b.Name == "") {
		return nil
	}
	for _, decision := range []escalation.Decision{escalation.Approve, escalation.Narrow, escalation.Reject} {
		commands = append(commands, f.command(gate, string(decision), effectOf(decision, true), slug))
	}
	return commands
}

func effectOf(decision escalation.Decision, isHardGate bool) string {
	switch {
	case decision == escalation.Reject:
		return "do not go on"
	case decision == escalation.Narrow:
		return "keep the lane, for these files only"
	case isHardGate:
		return "go on in the high-risk lane"
	}
	return "go on"
}

func (f facts) command(id, choice, effect, slug string) command {
	b := f.branch
	c := command{choice, effect, "cd " + shell.Quote(b.Root) + " && ", "planhooks decide " + shell.Quote(id) + " " + choice}
	if b.Worktree != "" {
		c.Prefix += "git switch --ignore-other-worktrees " + shell.Quote(b.Name) + " && "
	} else if !b.checkedOut {
		c.Prefix += "git switch " + shell.Quote(b.Name) + " && "
	}
	if slug != "" {
		c.Line += " --spec " + shell.Quote(slug)
	}
	return c
}

// whereToAnswer is "" for a branch that is checked out.
func (b *branch) whereToAnswer() string {
	switch {
	case b.checkedOut:
		return ""
	case b.Shadowed:
		return "This is on " + b.shortRef() + ". Pull that into a local branch to answer."
	}
	return "To answer, this checkout must switch to " + b.Name + ", so commit the work in it first."
}

package loss

import (
	"os"
	"slices"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/gitsim"
	"planhooks/stdlib/shell"
)

// lastDestructive returns the index of the last command that may destroy something, or -1.
func (p *places) lastDestructive(commands []shell.Command) int {
	last := -1
	var moved, copied []string // the places where earlier commands may have put work
	var diff gitsim.Command    // the last git diff whose output went on
	for i, command := range commands {
		name := ""
		if command.Program == "git" {
			name, _ = command.Subcommand()
		}
		// After rm, git add drops the staged copy of the file too.
		if p.isDestructive(command, moved) || takesChangesBack(command, diff) || last >= 0 && anyof.Word(name, "add stage commit stash rm") {
			last, moved, copied = i, append(moved, copied...), nil
		}
		for _, transfer := range command.Transfers {
			if transfer.Move {
				moved = append(moved, transfer.To)
			} else {
				copied = append(copied, transfer.To)
			}
		}
		if name == "stash" {
			moved = append(moved, command.Dir)
		} else if name == "diff" && command.Output != nil {
			diff, copied = gitsim.ReadCommand(command), append(copied, command.Output.File)
		}
	}
	return last
}

// maxFilled is how many places that a line has filled are told apart. Past it, any path may hold work.
const maxFilled = 100

// isDestructive is given the places that may hold work by then, whatever they hold now.
func (p *places) isDestructive(command shell.Command, filled []string) bool {
	matters := func(path string) bool {
		overlaps := func(place string) bool { return place != "" && (holds(place, path) || holds(path, place)) }
		_, err := os.Lstat(path)
		return err == nil && !p.holdsNothing(p.links.Folder(path)) || len(filled) > maxFilled || slices.ContainsFunc(filled, overlaps)
	}
	if command.Program == "git" && isDestructiveGit(gitsim.ReadCommand(command)) {
		return true
	}
	return slices.ContainsFunc(command.Writes, func(w shell.Write) bool {
		return (w.Overwrite || isRemoval(command, w)) && matters(w.Path) || w.Overwrite && matters(files.Resolve(w.Path))
	}) || slices.ContainsFunc(command.Transfers, func(t shell.Transfer) bool {
		return !t.Packs && (!t.Keeps || t.Mirrors) && t.To != "" && (matters(t.To) || matters(files.Resolve(t.To)) || t.Move && t.To == os.DevNull)
	}) || slices.ContainsFunc(command.Deletions, func(d shell.Deletion) bool {
		return d.Folder == "" || matters(d.Folder) || matters(files.Resolve(d.Folder))
	})
}

// isRemoval is false for a move, for an empty folder and for git rm, which has rules of its own.
func isRemoval(command shell.Command, w shell.Write) bool {
	return w.Remove && !w.Transfer && !w.Folder && command.Program != "git"
}

func isDestructiveGit(c gitsim.Command) bool {
	args := c.Args
	if c.Temp || args.Has("-h --help") {
		return false
	}
	forced := args.Has("-f --force")
	switch c.Name {
	case "reset":
		return !args.Has("--soft") && (!c.Unknown || args.Has("--hard"))
	case "restore":
		return !c.Unknown || !args.Has("-S --staged") || args.Has("-W --worktree")
	case "checkout", "switch":
		return forced || args.Has("-B -C --force-create --discard-changes") || mayLeaveWork(c)
	case "clean":
		return !args.Has("-n --dry-run")
	case "rm", "checkout-index":
		return forced && !args.Has("-n --dry-run")
	case "read-tree":
		return args.Has("--reset") && args.Has("-u")
	case "stash":
		return anyof.Word(verb(args), "drop clear")
	case "reflog": // the stashes are the entries of one
		expiry, _ := args.Last("--expire --expire-unreachable")
		return verb(args) == "expire" && args.Has("--all") && anyof.Word(expiry.Text, "now all") && !args.Has("-n --dry-run")
	case "branch":
		return forced || args.Has("-D -M -C")
	case "tag":
		return !c.Unknown && (forced || args.Has("-d --delete"))
	case "fetch":
		return !c.Unknown && len(forcedRefspecs(args)) > 0 && !args.Has("--dry-run")
	case "update-ref":
		return !c.Unknown
	case "worktree":
		return verb(args) == "remove" && (forced || !c.Unknown)
	case "submodule":
		return verb(args) == "foreach" && !c.Unknown || forced && anyof.Word(verb(args), "deinit update")
	}
	return false
}

// mayLeaveWork reports whether git checkout or git switch, without force, may overwrite files or leave a detached HEAD.
func mayLeaveWork(c gitsim.Command) bool {
	args := c.Args
	if c.Name == "checkout" && !args.Has("-b --orphan") && (len(args.Operands) > max(args.Dashes, 0) && args.Dashes >= 0 ||
		len(args.Operands) > 1 || args.Has("-p --patch --pathspec-from-file")) {
		return true
	}
	if len(args.Operands) == 0 {
		return false
	}
	name := args.Operands[0]
	if c.Unknown {
		return name.Text == "."
	}
	repo := c.Repo()
	if repo == nil {
		return false
	}
	isBranch := c.Name == "switch" || args.Has("-b") || !name.Known || name.Text == "-" ||
		repo.HasRef(git.BranchPrefix+name.Text) || repo.HasRef(git.OriginPrefix+name.Text)
	return !isBranch || repo.Branch() == ""
}

// verb returns the word after git stash, git worktree or git submodule.
func verb(args shell.Arguments) string {
	if len(args.Operands) == 0 || args.Dashes == 0 {
		return ""
	}
	return args.Operands[0].Text
}

package gitsim

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/shell"
)

// checkout follows git switch and git checkout. It settles the branch at once,
// without git, and leaves the question of content to a step.
func (c call) checkout() {
	args := c.arguments()
	name, creates := args.Last("-b -c --create -B -C --force-create --orphan")
	if c.name == "checkout" && !creates && c.checksOutFiles(args) {
		fromRevision := args.Dashes > 0 || args.Dashes < 0 && len(args.Operands) > 1 && !args.Has("-2 --ours -3 --theirs") &&
			!files.Exists(files.Absolute(c.dir, args.Operands[0].Text))
		if fromRevision {
			c.giveUp(c.changedFiles())
		} else {
			c.discard(args)
		}
		return
	}
	if args.Has("-b -c --create") && c.repo.HasRef(git.BranchPrefix+name.Text) {
		return // git refuses
	}
	start := append(c.revisions(args), "HEAD")[0]
	branch, remoteBranch := c.branch, ""
	switch {
	case creates:
		branch = knownText(name)
	case args.Has("-d --detach"):
		branch = ""
	case args.Has("-t --track"):
		_, branch, _ = strings.Cut(start, "/")
	case start == "HEAD":
	case c.hasBranch(start):
		branch, remoteBranch = start, git.OriginPrefix+start
	case c.name == "checkout" || c.unclear() != nil:
		branch = ""
	}
	stays := start == "HEAD" || start == c.branch || slices.Contains(c.created, start) && !c.repo.HasRef(git.BranchPrefix+start)
	if start != c.branch {
		c.setRef("HEAD", start, remoteBranch)
	}
	if creates {
		c.created = append(c.created, branch)
		c.setRef(git.BranchPrefix+branch, "HEAD")
	}
	if branch != c.branch {
		c.previous, c.branch = c.branch, branch
	}
	switch {
	case args.Has("-f --force --discard-changes") || args.Has("--orphan") && (c.name == "switch" || !stays):
		c.giveUp(c.changedFiles())
	case args.Has("--orphan"):
		c.addStep(nil, func(_ context.Context, s *state) error {
			s.moveHead("")
			return nil
		})
	case !stays || c.unclear() != nil:
		c.addStep(c.unclear(), func(ctx context.Context, s *state) error { return s.switchTo(ctx, start, remoteBranch) })
	}
}

func knownText(word shell.Word) string {
	if !word.Known {
		return ""
	}
	return word.Text
}

// checksOutFiles tells git checkout PATH from git checkout BRANCH.
func (c call) checksOutFiles(args shell.Arguments) bool {
	switch {
	case args.Has("-2 --ours -3 --theirs"):
		return true
	case args.Dashes >= 0:
		return len(args.Operands) > args.Dashes
	case len(args.Operands) != 1:
		return len(args.Operands) > 1
	}
	name := args.Operands[0].Text
	return files.Exists(files.Absolute(c.dir, name)) && (!c.hasBranch(name) || c.repo.HasReftable())
}

// switchTo moves HEAD to rev, or else to remoteBranch.
func (s *state) switchTo(ctx context.Context, rev, remoteBranch string) error {
	commit, err := s.commitOf(ctx, rev)
	if err == nil && commit == "" && remoteBranch != "" {
		commit, err = s.git.CommitOf(ctx, remoteBranch)
	}
	if err != nil || commit == s.head {
		return err
	}
	if commit == "" {
		// It may be a deleted file that git checkout brings back; otherwise the command fails.
		tracked, err := s.git.Entries(ctx)
		for path := range tracked {
			if strings.HasSuffix("/"+path, "/"+rev) {
				return unpredictable("git checkout changes %s before it", path)
			}
		}
		return err
	}
	return s.switchKeepingChanges(ctx, commit, rev)
}

// switchKeepingChanges moves HEAD to commit and keeps the local changes, as git does where they touch none of the files that differ.
func (s *state) switchKeepingChanges(ctx context.Context, commit, rev string) error {
	unknown := unpredictable("the line switches to %s, which holds other files", rev)
	if s.head == "" {
		return unknown
	}
	differing, err := s.git.List(ctx, "diff-tree", "-r", "-z", "--name-only", "--no-renames", s.head, commit, "--")
	if err != nil || len(differing) == 0 {
		s.moveHead(commit)
		return err
	}
	modified, err := s.repo.Modified(ctx)
	if err != nil {
		return err
	}
	inTheWay := func(path string) bool {
		_, isModified := slices.BinarySearch(modified, path)
		return isModified || isReadFromDisk(path)
	}
	untouched := s.head == s.realHead && s.scratch == nil && !s.movedFiles && len(s.merging) == 0
	if !untouched || slices.ContainsFunc(differing, inTheWay) {
		return unknown
	}
	if err := s.useScratch(ctx); err != nil {
		return err
	}
	if _, err := s.git.Run(ctx, "read-tree", "-m", "-i", s.head, commit); err != nil {
		return unknown
	}
	entries, err := s.git.Entries(ctx)
	versions := map[string]git.Version{}
	for _, path := range differing {
		versions[path] = entries[path]
	}
	s.setFiles(versions)
	s.moveHead(commit)
	return err
}

// isReadFromDisk reports whether git or the rules read the file from disk, where it is still the old branch's.
func isReadFromDisk(path string) bool {
	return strings.HasPrefix(path, "specs/") || anyof.Word(filepath.Base(path), "planhooks.toml .gitignore .gitattributes")
}

// nameBranch follows git branch where it makes or renames one.
func (c call) nameBranch() {
	args := c.arguments()
	switch names := args.Operands; {
	case args.Unlisted != "" || len(names) == 0 || args.Has("-u --set-upstream-to"):
	case args.Has("-m --move -M"):
		c.setRef(git.BranchPrefix+names[len(names)-1].Text, append(shell.Texts(names[:len(names)-1]), "HEAD")[0])
		if len(names) == 1 || names[0].Text == c.branch {
			c.branch = knownText(names[len(names)-1])
			c.created = append(c.created, c.branch)
		}
	case len(names) == 1:
		c.created = append(c.created, names[0].Text)
		c.setRef(git.BranchPrefix+names[0].Text, "HEAD")
	default:
		c.setRef(git.BranchPrefix+names[0].Text, names[1].Text)
	}
}

// hasBranch reports whether git switch would find a branch of that name, or make it from origin's.
func (sim *simulation) hasBranch(name string) bool {
	return slices.Contains(sim.created, name) || sim.repo.HasReftable() ||
		sim.repo.HasRef(git.BranchPrefix+name) || sim.repo.HasRef(git.OriginPrefix+name)
}

// previousBranch returns what "-" stands for.
func (sim *simulation) previousBranch() string {
	return cmp.Or(sim.previous, sim.repo.PreviousBranch(), "@{-1}")
}

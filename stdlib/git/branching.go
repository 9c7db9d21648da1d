package git

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/files"
	"planhooks/stdlib/shell"
)

// checkout follows git switch and git checkout. It settles the branch at once,
// without git, and leaves the question of content to the rehearsal.
func (c call) checkout() {
	spec := "c,create= C,force-create= discard-changes"
	if c.name == "checkout" {
		spec = "b,create= B,force-create= p,patch" + conflictSides + pathspecFile
	}
	o := parseOptions(spec+" d,detach t,track? f,force m,merge orphan= guess progress ignore-other-worktrees", c.args)
	name, creates := o.value("create", "force-create", "orphan")
	if c.name == "checkout" && !creates && c.checksOutFiles(o) {
		fromRevision := o.dashes > 0 || o.dashes < 0 && len(o.operands) > 1 && !o.has("ours", "theirs") &&
			!exists(files.Absolute(c.dir, o.operands[0].Text))
		if fromRevision {
			c.refuse(c.changedFiles())
		} else {
			c.discard(o)
		}
		return
	}
	if o.has("create") && c.repo.hasRef(localPrefix+name.Text) {
		return // git refuses
	}
	start := append(c.revisions(o), "HEAD")[0]
	branch, guess := c.branch, ""
	switch {
	case creates:
		branch = knownText(name)
	case o.has("detach"):
		branch = ""
	case o.has("track"):
		_, branch, _ = strings.Cut(start, "/")
	case start == "HEAD":
	case c.hasBranch(start):
		branch, guess = start, originPrefix+start
	case c.name == "checkout" || o.unclear(c.name) != nil:
		branch = ""
	}
	stays := start == "HEAD" || start == c.branch || slices.Contains(c.created, start) && !c.repo.hasRef(localPrefix+start)
	if start != c.branch {
		c.setRef("HEAD", start, guess)
	}
	if creates {
		c.created = append(c.created, branch)
		c.setRef(localPrefix+branch, "HEAD")
	}
	if branch != c.branch {
		c.previous, c.branch = c.branch, branch
	}
	switch {
	case o.has("force", "discard-changes") || o.has("orphan") && (c.name == "switch" || !stays):
		c.refuse(c.changedFiles())
	case o.has("orphan"):
		c.then(nil, func(_ context.Context, r *rehearsal) error {
			r.moveHead("")
			return nil
		})
	case !stays || o.unclear(c.name) != nil:
		c.then(o.unclear(c.name), func(ctx context.Context, r *rehearsal) error { return r.switchTo(ctx, start, guess) })
	}
}

func knownText(word shell.Word) string {
	if !word.Known {
		return ""
	}
	return word.Text
}

// checksOutFiles tells git checkout PATH from git checkout BRANCH.
func (c call) checksOutFiles(o options) bool {
	switch {
	case o.has("ours", "theirs"):
		return true
	case o.dashes >= 0:
		return len(o.operands) > o.dashes
	case len(o.operands) != 1:
		return len(o.operands) > 1
	}
	name := o.operands[0].Text
	return exists(files.Absolute(c.dir, name)) && (!c.hasBranch(name) || c.repo.hasReftable())
}

// switchTo moves HEAD to rev, or else to guess.
func (r *rehearsal) switchTo(ctx context.Context, rev, guess string) error {
	commit, err := r.commitOf(ctx, rev)
	if err == nil && commit == "" && guess != "" {
		commit, err = commitOf(ctx, r.git.run, guess)
	}
	if err != nil || commit == r.head {
		return err
	}
	if commit == "" {
		// It may be a deleted file that git checkout brings back; otherwise the command fails.
		tracked, err := r.git.entries(ctx)
		for path := range tracked {
			if strings.HasSuffix("/"+path, "/"+rev) {
				return unpredictable("git checkout changes %s before it", path)
			}
		}
		return err
	}
	return r.carryOver(ctx, commit, rev)
}

// carryOver moves HEAD to commit and keeps the local changes, as git does where they touch none of the files that differ.
func (r *rehearsal) carryOver(ctx context.Context, commit, rev string) error {
	refusal := unpredictable("the line switches to %s, which holds other files", rev)
	if r.head == "" {
		return refusal
	}
	differing, err := r.git.list(ctx, "diff-tree", "-r", "-z", "--name-only", "--no-renames", r.head, commit, "--")
	if err != nil || len(differing) == 0 {
		r.moveHead(commit)
		return err
	}
	modified, err := r.repo.Modified(ctx)
	if err != nil {
		return err
	}
	inTheWay := func(path string) bool {
		_, isModified := slices.BinarySearch(modified, path)
		return isModified || steersJudgement(path)
	}
	untouched := r.head == r.realHead && r.scratch == "" && !r.rearranged && len(r.merging) == 0
	if !untouched || slices.ContainsFunc(differing, inTheWay) {
		return refusal
	}
	if err := r.detach(ctx); err != nil {
		return err
	}
	if _, err := r.git.run(ctx, "read-tree", "-m", "-i", r.head, commit); err != nil {
		return refusal
	}
	entries, err := r.git.entries(ctx)
	pins := map[string]version{}
	for _, path := range differing {
		pins[path] = entries[path]
	}
	r.pin(pins)
	r.moveHead(commit)
	return err
}

// steersJudgement reports whether git or the rules read the file from disk, where it is still the old branch's.
func steersJudgement(path string) bool {
	return strings.HasPrefix(path, "specs/") || anyof.Word(filepath.Base(path), "planhooks.toml .gitignore .gitattributes")
}

// nameBranch follows git branch where it makes or renames one.
func (c call) nameBranch() {
	o := parseOptions("m,move M,force-move f,force", c.args)
	switch names := o.operands; {
	case o.stray != "" || len(names) == 0:
	case o.has("move", "force-move"):
		c.setRef(localPrefix+names[len(names)-1].Text, append(texts(names[:len(names)-1]), "HEAD")[0])
		if len(names) == 1 || names[0].Text == c.branch {
			c.branch = knownText(names[len(names)-1])
			c.created = append(c.created, c.branch)
		}
	case len(names) == 1:
		c.created = append(c.created, names[0].Text)
		c.setRef(localPrefix+names[0].Text, "HEAD")
	default:
		c.setRef(localPrefix+names[0].Text, names[1].Text)
	}
}

// hasBranch reports whether git switch would find a branch of that name, or make it from origin's.
func (f *forecast) hasBranch(name string) bool {
	return slices.Contains(f.created, name) || f.repo.hasReftable() ||
		f.repo.hasRef(localPrefix+name) || f.repo.hasRef(originPrefix+name)
}

func (r *Repo) hasRef(ref string) bool {
	return filepath.IsLocal(ref) && readTrimmed(r.CommonDir, ref) != "" ||
		strings.Contains(readTrimmed(r.CommonDir, "packed-refs")+"\n", " "+ref+"\n")
}

// previousBranch returns what "-" stands for.
func (f *forecast) previousBranch() string {
	const mark = "\tcheckout: moving from "
	if f.previous != "" {
		return f.previous
	}
	reflog := readTrimmed(f.repo.GitDir, "logs", "HEAD")
	at := strings.LastIndex(reflog, mark)
	if at < 0 {
		return "@{-1}"
	}
	name, _, _ := strings.Cut(reflog[at+len(mark):], " ")
	return name
}

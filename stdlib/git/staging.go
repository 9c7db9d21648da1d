package git

import (
	"context"
	"slices"

	"planhooks/stdlib/files"
)

const pathspecFile = " pathspec-from-file= pathspec-file-nul"

func (c call) add() {
	o := parseOptions("A,all u,update f,force N,intent-to-add n,dry-run p,patch i,interactive ignore-removal"+
		" ignore-errors ignore-missing refresh renormalize sparse chmod= warn-embedded-repo"+pathspecFile, c.args)
	takesNothing := len(o.operands) == 0 && o.stray == "" && !o.has("all", "update", "patch", "interactive", "pathspec-from-file")
	if takesNothing || o.has("dry-run", "help") {
		return
	}
	takes := unignoredFiles
	if o.has("update", "renormalize", "refresh") {
		takes = trackedFiles
	} else if o.has("force") {
		takes = allFiles
	}
	pathspecs := texts(o.operands)
	partial := o.has("no-all") || o.has("intent-to-add", "ignore-removal", "refresh", "chmod")
	c.then(o.unclear("add"), func(ctx context.Context, r *rehearsal) error {
		if partial && r.rearranged {
			return c.tooTangled()
		}
		ok, err := r.stage(ctx, c, pathspecs, takes, append([]string{"add"}, o.pass()...))
		atRoot := files.Resolve(c.dir) == files.Resolve(r.repo.Root)
		whole := len(pathspecs) == 0 || len(pathspecs) == 1 && (pathspecs[0] == ":/" || pathspecs[0] == "." && atRoot)
		r.allAdded = r.allAdded || ok && whole && takes != trackedFiles && len(c.settings) == 0
		return err
	})
}

func (c call) updateIndex() {
	o := parseOptions("add chmod= refresh assume-unchanged skip-worktree", c.args)
	c.then(o.unclear(c.name), func(ctx context.Context, r *rehearsal) error {
		if r.rearranged {
			return c.tooTangled()
		}
		if len(o.operands) == 0 {
			return nil
		}
		o.flags = slices.DeleteFunc(slices.Clone(o.flags), func(f flag) bool { return f.name == "quiet" })
		_, err := r.stage(ctx, c, texts(o.operands), allFiles, append([]string{c.name}, o.pass()...))
		return err
	})
}

func (c call) tooTangled() error {
	return unpredictable("git %s follows a command that moves or restores files", c.name)
}

// stage runs a command that copies files from the work tree to the index.
func (r *rehearsal) stage(ctx context.Context, c call, pathspecs []string, takes reach, command []string) (ok bool, err error) {
	if err := r.detach(ctx); err != nil {
		return false, err
	}
	// With no pathspec, git add takes the whole tree wherever it runs.
	if len(pathspecs) == 0 {
		c.dir = r.repo.Root
	}
	if err := r.checkWrites(ctx, c, pathspecs, takes); err != nil {
		return false, err
	}
	var before map[string]version
	if len(r.pinned) > 0 {
		if before, err = r.git.entries(ctx); err != nil {
			return false, err
		}
	}
	git := c.enter(r.git)
	if !slices.Contains(command, "--intent-to-add") {
		if err := r.spareLargeFiles(ctx, git, pathspecs, takes); err != nil {
			return false, err
		}
	}
	// This sends new objects to one pack, which is much faster than a file for each.
	git.config = append(git.config, "-c", "core.bigFileThreshold=0", "-c", "pack.compression=0")
	if ok, err = attempt(ctx, git, slices.Concat(command, []string{"--"}, pathspecs)...); err != nil {
		return false, err
	}
	if !ok && (c.past.program != "" || len(r.written) > 0) {
		return false, unpredictable("git %s would fail as things stand, and an earlier command may change that", c.name)
	}
	return ok, r.repin(ctx, before)
}

// repin mends the entries that git has just read from files that would no longer be as they are.
func (r *rehearsal) repin(ctx context.Context, before map[string]version) error {
	if len(r.pinned) == 0 {
		return nil
	}
	after, err := r.git.entries(ctx)
	if err != nil {
		return err
	}
	mended := map[string]version{}
	for path, pin := range r.pinned {
		if after[path] != before[path] {
			mended[path] = pin
		}
	}
	return r.git.setEntries(ctx, mended)
}

// unstage prepares a step that takes files out of the index.
func (r *rehearsal) unstage(ctx context.Context, c call) error {
	if r.rearranged {
		return c.tooTangled()
	}
	r.allAdded = false
	return r.detach(ctx)
}

func (c call) reset() {
	o := parseOptions("soft mixed hard merge keep refresh p,patch N,intent-to-add"+pathspecFile, c.args)
	if o.has("hard", "merge", "keep") {
		c.refuse(c.changedFiles())
		return
	}
	c.then(o.unclear("reset"), func(ctx context.Context, r *rehearsal) error {
		target, pathspecs := r.head, texts(o.operands)
		if len(pathspecs) > 0 && (o.dashes > 0 || o.dashes < 0 && !exists(files.Absolute(c.dir, pathspecs[0]))) {
			commit, err := r.commitOf(ctx, pathspecs[0])
			if err != nil {
				return err
			}
			if commit != "" || pathspecs[0] == "HEAD" {
				target, pathspecs = commit, pathspecs[1:]
			} else if o.dashes > 0 || o.has("soft") {
				return nil
			}
		}
		git := c.enter
		if len(pathspecs) == 0 {
			r.moveHead(target)
			// With a pathspec, git reset leaves the real HEAD alone.
			pathspecs, git = []string{":/"}, func(g runner) runner { return g }
		}
		if o.has("soft") {
			return nil
		}
		if err := r.unstage(ctx, c); err != nil {
			return err
		}
		source, err := r.git.treeish(ctx, target)
		if err != nil {
			return err
		}
		args := []string{"reset", "--quiet"}
		if o.has("intent-to-add") {
			args = append(args, "-N")
		}
		_, err = attempt(ctx, git(r.git), slices.Concat(args, []string{source, "--"}, pathspecs)...)
		return err
	})
}

func (r *rehearsal) moveHead(commit string) {
	r.merging = nil
	if commit != r.head {
		r.head, r.headTree = commit, ""
	}
}

func (c call) restore() {
	o := parseOptions("S,staged W,worktree s,source= p,patch"+conflictSides+pathspecFile, c.args)
	source, hasSource := o.value("source")
	switch {
	case len(o.operands) == 0 && o.unclear(c.name) == nil:
	case !o.has("staged") && !hasSource:
		c.discard(o)
	case !o.has("staged") || o.has("worktree") || hasSource && !source.Known:
		c.refuse(c.changedFiles())
	default:
		c.then(o.unclear(c.name), func(ctx context.Context, r *rehearsal) (err error) {
			commit := r.head
			if hasSource {
				commit, err = r.commitOf(ctx, source.Text)
			}
			if err != nil || commit == "" {
				return err
			}
			if err := r.unstage(ctx, c); err != nil {
				return err
			}
			_, err = attempt(ctx, c.enter(r.git), append([]string{"restore", "--staged", "--source=" + commit, "--"}, texts(o.operands)...)...)
			return err
		})
	}
}

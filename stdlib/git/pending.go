package git

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/stdlib/files"
)

const commitSpec = "a,all i,include o,only amend n,no-verify m,message= F,file= p,patch interactive" +
	" dry-run short porcelain long z,null branch ahead-behind allow-empty allow-empty-message" +
	" C,reuse-message= c,reedit-message= fixup= squash= author= date= reset-author t,template= cleanup= trailer=" +
	" e,edit s,signoff status S,gpg-sign? u,untracked-files? no-post-rewrite" + pathspecFile

// commit plans a git commit. It returns nil for one that commits nothing, such as a dry run.
func (c call) commit() *Commit {
	o := parseOptions(commitSpec, c.args)
	if o.has("help") || o.has("dry-run") || o.has("short", "porcelain", "long", "null") {
		return nil
	}
	unclear, result := cmp.Or(c.doubt, o.unclear("commit")), &outcome{}
	if !c.maybe {
		unclear = cmp.Or(unclear, c.unsure)
	}
	isPlain := len(c.steps) == 0 && len(c.past.writes) == 0 && unclear == nil &&
		len(o.operands) == 0 && !o.has("all", "only", "amend", "fixup")
	var commit *Commit
	commit = c.act(step{action: result, run: func(ctx context.Context, r *rehearsal) (err error) {
		if unclear != nil {
			return unclear
		}
		before := r.head
		if result.content, err = r.commit(ctx, c, o); err != nil {
			return err
		} else if r.head != before {
			r.made[commit] = r.head
		}
		result.untracked, err = r.untracked(ctx, c.past)
		return err
	}})
	if isPlain {
		commit.readIndex(c.repo.git(), c.repo.git())
		c.plain = commit
	}
	commit.Message = c.message(o)
	c.noteCommit(commit, result)
	return commit
}

// message returns the text that -m or -F gives, or "" if any of it is unknown.
func (c call) message(o options) string {
	if file, ok := o.value("file"); ok && file.Known {
		if file.Text == "-" || file.Text == "/dev/stdin" {
			if c.stdin == nil {
				return ""
			}
			return strings.TrimSpace(knownText(*c.stdin))
		}
		path := inFolder(c.dir, file.Text)
		rewritten := slices.ContainsFunc(c.past.writes, func(w write) bool { return filepath.Clean(w.path) == path })
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || rewritten {
			return ""
		}
		text, _ := files.ReadText(os.DirFS(filepath.Dir(path)), filepath.Base(path))
		return strings.TrimSpace(text)
	}
	var paragraphs []string
	for _, f := range o.flags {
		if f.name == "message" {
			if !f.value.Known {
				return ""
			}
			paragraphs = append(paragraphs, strings.TrimSpace(f.value.Text))
		}
	}
	return strings.Join(paragraphs, "\n\n")
}

// commit returns what the command would commit, and moves HEAD on.
func (r *rehearsal) commit(ctx context.Context, c call, o options) (content, error) {
	index, ok, err := r.indexToCommit(ctx, c, o)
	if !ok || err != nil {
		return content{}, err
	}
	parents := append([]string{r.head}, r.merging...)
	if o.has("amend") {
		list, err := r.git.value(ctx, "rev-parse", r.head+"^@")
		if err != nil {
			return content{}, err
		}
		parents = strings.Split(list, "\n")
	}
	held, err := index.diffIndex(ctx, parents)
	if lacksObject(err) && o.has("amend") { // a clone without old trees shows only what is new
		held, err = index.diffIndex(ctx, []string{r.head})
	}
	if err == nil && parents[0] != r.head {
		held.entries, err = index.indexEntries(ctx, r.head)
	}
	if err != nil {
		return content{}, err
	}
	held.parentTree = r.repo.treeOf(r.head)
	if tree := r.headTree; tree != "" {
		held.parentTree = func(context.Context) (string, error) { return tree, nil }
	}
	if r.lastStep || len(held.entries) == 0 && len(parents) == 1 && !o.has("amend", "allow-empty") {
		return held, nil
	}
	return held, r.advance(ctx, index, parents)
}

// indexToCommit stages what the command stages, and returns a git on the index
// that it commits. It reports false if git would refuse.
func (r *rehearsal) indexToCommit(ctx context.Context, c call, o options) (index runner, ok bool, err error) {
	if err := r.detach(ctx); err != nil {
		return index, false, err
	}
	pathspecs := texts(o.operands)
	fixup, _ := o.value("fixup")
	switch {
	case o.has("all") && len(pathspecs) > 0, o.has("amend") && r.head == "":
		return index, false, nil
	case o.has("all") || o.has("include") && len(pathspecs) > 0:
		// Where git add refuses a pathspec, some versions of git commit pass over it.
		if ok, err = r.stage(ctx, c, pathspecs, trackedFiles, []string{"add", "--update"}); err == nil && !ok {
			err = unpredictable("git commit names a path that git does not track")
		}
		return r.git, ok, err
	case len(pathspecs) > 0 || o.has("only") || strings.HasPrefix(fixup.Text, "reword:"):
		return r.partialIndex(ctx, c, pathspecs)
	}
	return r.git, true, nil
}

// partialIndex builds the index of a commit of named paths: HEAD, with those paths as the work tree has them.
func (r *rehearsal) partialIndex(ctx context.Context, c call, pathspecs []string) (index runner, ok bool, err error) {
	if index, err = r.headIndex(ctx); err != nil || len(pathspecs) == 0 {
		return index, err == nil, err
	}
	list := []string{"ls-files", "-z", "-t", "--full-name", "--error-unmatch"}
	if r.head != "" {
		list = append(list, "--with-tree="+r.head)
	}
	if err := r.checkWrites(ctx, c, pathspecs, trackedFiles); err != nil {
		return index, false, err
	}
	records, err := c.enter(r.git).list(ctx, slices.Concat(list, []string{"--"}, pathspecs)...)
	if err != nil || len(r.merging) > 0 {
		return index, false, unlessUsersFault(err)
	}
	var paths []string
	for _, record := range records {
		if tag, path, _ := strings.Cut(record, " "); tag != "S" { // outside a sparse checkout
			paths = append(paths, path)
		}
	}
	pinned, onDisk, err := r.splitPinned(ctx, sortedSet(paths))
	if err != nil {
		return index, false, err
	}
	for _, git := range []runner{r.git, index} {
		if err := errors.Join(git.readFiles(ctx, onDisk), git.setEntries(ctx, pinned)); err != nil {
			return index, false, err
		}
	}
	return index, true, nil
}

// advance makes the commit among the scratch objects, for the steps that follow.
func (r *rehearsal) advance(ctx context.Context, index runner, parents []string) error {
	tree, err := index.value(ctx, "write-tree", "--missing-ok")
	if err != nil {
		if exit, ok := errors.AsType[*exitError](err); ok && strings.Contains(exit.stderr, "unmerged") {
			return nil // git refuses that commit too
		}
		return err
	}
	args := []string{"commit-tree", "--no-gpg-sign", "-m", "rehearsal", tree}
	for _, parent := range parents {
		if parent != "" {
			args = append(args, "-p", parent)
		}
	}
	git := index.with("GIT_AUTHOR_NAME=planhooks", "GIT_AUTHOR_EMAIL=", "GIT_COMMITTER_NAME=planhooks", "GIT_COMMITTER_EMAIL=")
	r.head, err = git.value(ctx, args...)
	r.headTree, r.merging = tree, nil
	return err
}

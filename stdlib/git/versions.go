package git

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// maxFetches is how far back the reflogs of the remotes' branches are read.
const maxFetches = 200

// HasBranch reports whether a local branch exists.
func (r *Repo) HasBranch(ctx context.Context, branch string) (bool, error) {
	hash, err := commitOf(ctx, r.query, BranchPrefix+branch)
	return hash != "", err
}

// FileAt returns a file's text in each revision, with one process. It is "" where either is missing.
func (r *Repo) FileAt(ctx context.Context, path string, revisions ...string) ([]string, error) {
	texts := make([]string, len(revisions))
	if len(revisions) == 0 || strings.Contains(path, "\n") {
		return texts, nil
	}
	path = r.fromRoot(path)
	request := strings.Join(revisions, ":"+path+"\n") + ":" + path + "\n"
	out, err := r.Runner().WithStdin(request).Run(ctx, "cat-file", "--batch=%(objectsize)", "--buffer")
	for i := range texts {
		var header string
		header, out, _ = strings.Cut(out, "\n")
		if size, notFound := strconv.Atoi(header); notFound == nil && size < len(out) {
			texts[i], out = out[:size], out[size+1:]
		}
	}
	return texts, err
}

// FileOnBases returns a file's text on each base branch, local or remote.
func (r *Repo) FileOnBases(ctx context.Context, path string) ([]string, error) {
	return r.FileAt(ctx, path, baseRefs()...)
}

// LastMerged returns the newest commit in a commit's history that a base branch has, or the commit itself if there is no base.
func (r *Repo) LastMerged(ctx context.Context, commit string) (string, error) {
	fork, err := forkPoint(ctx, r.query, commit, baseRefs())
	return cmp.Or(fork, commit), err
}

// RemoteVersion is a file as a remote's branch once had it.
type RemoteVersion struct {
	Text   string
	Pushed bool // the branch got there by a push from here, not by a fetch
}

// FileOnRemotes returns the versions of a file that the remotes' branches have had lately, oldest first.
func (r *Repo) FileOnRemotes(ctx context.Context, path string) ([]RemoteVersion, error) {
	moves, err := r.Runner().List(ctx, slices.Concat(logFlags, []string{
		"--walk-reflogs", "--remotes", "--format=%H %gs", "--max-count=" + strconv.Itoa(maxFetches), "--",
	})...)
	if err != nil {
		return nil, err
	}
	slices.Reverse(moves)
	// Neither a clone nor a fetch from a URL logs a move, so what those brought stands last.
	moves = append(moves, OriginPrefix+r.Branch(), "FETCH_HEAD")
	revisions := make([]string, len(moves))
	for i, move := range moves {
		revisions[i], _, _ = strings.Cut(move, " ")
	}
	texts, err := r.FileAt(ctx, path, revisions...)
	versions := make([]RemoteVersion, len(texts))
	for i, text := range texts {
		versions[i] = RemoteVersion{Text: text, Pushed: strings.HasSuffix(moves[i], " update by push")}
	}
	return versions, err
}

// Since returns, as one commit, how some files of the work tree differ from a commit, which may be "".
func (r *Repo) Since(commit string, paths []string) *Commit {
	paths = r.allFromRoot(paths)
	since := &Commit{Repo: r, Branch: r.Branch()}
	since.content.load = func(ctx context.Context) (content Content, err error) {
		scratch, err := r.NewScratch(ctx)
		if err != nil {
			return content, err
		}
		defer scratch.Remove()
		if err := scratch.AddFiles(ctx, paths); err != nil {
			return content, err
		}
		content, err = scratch.diffIndex(ctx, []string{commit})
		content.changes = slices.DeleteFunc(content.changes, func(change Change) bool { return !slices.Contains(paths, change.Path) })
		return content, err
	}
	return since.moved(r.view)
}

// MayHide reports whether a sparse checkout may keep part of a top-level folder off the disk. It starts no process.
func (r *Repo) MayHide(folder string) bool {
	folder = r.fromRoot(folder)
	patterns := "\n" + readTrimmed(r.GitDir, filepath.Join("info", "sparse-checkout")) + "\n"
	whole := strings.Contains(patterns, "\n/"+folder+"/\n") && !strings.Contains(patterns, "\n!/"+folder+"/")
	return patterns != "\n\n" && !whole
}

// Hidden lists the files under a folder that a sparse checkout keeps off the disk.
func (r *Repo) Hidden(ctx context.Context, folder string) (paths []string, err error) {
	out, err := r.query(ctx, "ls-files", "-z", "-t", "--", Literal(r.fromRoot(folder))[0])
	for _, record := range splitNUL(out) {
		if path, skipped := strings.CutPrefix(record, "S "); skipped {
			paths = append(paths, path)
		}
	}
	return r.view.paths(paths), err
}

// NewCommit stands for changes that are known already.
func NewCommit(repo *Repo, changes []Change) *Commit {
	commit := &Commit{Repo: repo}
	commit.content.load = func(context.Context) (Content, error) { return Content{changes: changes}, nil }
	return commit
}

package git

import "context"

// patchFlags pin the form of a patch, whatever the user's settings.
var patchFlags = []string{
	"--raw", "--patch", "-z", "--no-abbrev", "--unified=1", "--inter-hunk-context=0",
	"--diff-algorithm=myers", "--indent-heuristic", "--no-color", "--no-ext-diff", "--no-textconv",
}

// treeFlags pin which files a diff holds. Past 1,000 candidates only exact renames are found.
var treeFlags = []string{"--find-renames", "-l1000", "--ignore-submodules=none", "--submodule=short", "--diff-filter=u"}

// diffIndex returns what the index holds that is new against all parents, of
// which there is at least one. The parent "" stands for no commit.
func (g Runner) diffIndex(ctx context.Context, parents []string) (Content, error) {
	diffs := make([][]entry, len(parents))
	for i, parent := range parents {
		var err error
		if diffs[i], err = g.indexEntries(ctx, parent); err != nil {
			return Content{}, err
		}
	}
	return g.contentOf(ctx, diffs)
}

// IndexContent returns what a commit of the index would hold. Its first parent is head, unless it amends that.
func (g Runner) IndexContent(ctx context.Context, head string, parents []string) (Content, error) {
	amends := parents[0] != head
	content, err := g.diffIndex(ctx, parents)
	if amends && lacksObject(err) { // a clone without old trees shows only what is new
		content, err = g.diffIndex(ctx, []string{head})
	}
	if amends && err == nil {
		content.entries, err = g.indexEntries(ctx, head)
	}
	content.parentTree = g.treeOf(head)
	return content, err
}

func (g Runner) indexEntries(ctx context.Context, parent string) ([]entry, error) {
	base, err := g.Treeish(ctx, parent)
	if err != nil {
		return nil, err
	}
	return g.diff(ctx, "diff-index", "--cached", "--ita-invisible-in-index", base, "--")
}

// diff runs one of git's plumbing commands for diffs, which read few settings.
func (g Runner) diff(ctx context.Context, command string, args ...string) ([]entry, error) {
	diffs, err := g.diffs(ctx, 1, []string{command}, args)
	return diffs[0], err
}

// contentOf turns a commit's diffs, one for each parent, into its changes.
func (g Runner) contentOf(ctx context.Context, diffs [][]entry) (Content, error) {
	if err := g.recoverText(ctx, diffs); err != nil {
		return Content{}, err
	}
	return combine(diffs), nil
}

func combine(diffs [][]entry) Content {
	changes := changesOf(diffs[0])
	for _, other := range diffs[1:] {
		changes = newInBoth(changes, changesOf(other))
	}
	return Content{changes: changes, entries: diffs[0]}
}

func changesOf(entries []entry) []Change {
	changes := make([]Change, len(entries))
	for i, e := range entries {
		change := Change{Path: e.path, OldPath: e.oldPath, Status: Modified, Binary: e.opaque, diff: &entries[i]}
		switch e.letter {
		case 'A':
			change.Status = Added
		case 'D':
			change.Status = Deleted
		case 'R':
			change.Status = Renamed
		}
		if !e.opaque && e.new.isBlob() {
			change.Added = e.added
		}
		if !e.opaque && e.old.isBlob() {
			change.Removed = e.removed
		}
		changes[i] = change
	}
	return changes
}

// newInBoth keeps what a merge changes against both of two parents.
func newInBoth(ours, theirs []Change) []Change {
	byPath := make(map[string]Change, len(theirs))
	for _, change := range theirs {
		byPath[change.Path] = change
	}
	var kept []Change
	for _, change := range ours {
		other, ok := byPath[change.Path]
		if !ok {
			continue
		}
		if change.Status != other.Status {
			change.Status, change.OldPath = Modified, ""
		}
		hadLines := len(change.Added)+len(change.Removed)+len(other.Added)+len(other.Removed) > 0
		change.Added = shared(change.Added, other.Added, func(line Line) Line { return line })
		change.Removed = shared(change.Removed, other.Removed, func(line Line) Line { return Line{Text: line.Text} })
		// A file that only joins the lines of both sides brings nothing new.
		if change.Status != Modified || !hadLines || len(change.Added)+len(change.Removed) > 0 {
			kept = append(kept, change)
		}
	}
	return kept
}

// shared returns the lines of a that have a partner with the same key in b.
func shared(a, b []Line, key func(Line) Line) []Line {
	partners := make(map[Line]int, len(b))
	for _, line := range b {
		partners[key(line)]++
	}
	var lines []Line
	for _, line := range a {
		if partners[key(line)] > 0 {
			partners[key(line)]--
			lines = append(lines, line)
		}
	}
	return lines
}

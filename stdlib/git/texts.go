package git

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"planhooks/stdlib/files"
	"planhooks/stdlib/internal/filekind"
	"planhooks/stdlib/parallel"
)

// maxWholeText is the size of the largest file that Texts gives.
const maxWholeText = 2 << 20

// Text is a whole file before and after a change. A side without a file has no lines.
type Text struct{ Old, New []Line }

// Texts returns the text of each change, against the first parent. It is nil
// for a file that is binary, over 2 MB or not in this clone.
//
// One side and the diff give the other. That side is the file in the work tree
// if its hash agrees, so the usual commit starts no git; the rest share one run,
// as do the commits of a range.
func (r *Repo) Texts(ctx context.Context, changes []*Change) ([]*Text, error) {
	texts := make([]*Text, len(changes))
	needsBlob := make([]bool, len(changes))
	parallel.Each(len(changes), func(i int) {
		e := changes[i].diff
		if e == nil || e.opaque {
			return
		}
		if !e.old.isBlob() || !e.new.isBlob() {
			texts[i] = &Text{e.removed, e.added}
		} else if lines, ok := r.linesOnDisk(e); !ok {
			needsBlob[i] = true
		} else if old, ok := patched(lines, e.added, e.removed); ok {
			texts[i] = &Text{old, lines}
		}
	})
	var waiting []*entry
	for i, change := range changes {
		if needsBlob[i] {
			waiting = append(waiting, change.diff)
		}
	}
	blobs, err := r.oldSides(ctx, waiting)
	for i, change := range changes {
		if !needsBlob[i] {
			continue
		}
		if blob, ok := blobs[change.diff.old.hash]; ok {
			old := linesOf(files.Text([]byte(blob)))
			if lines, ok := patched(old, change.diff.removed, change.diff.added); ok {
				texts[i] = &Text{old, lines}
			}
		}
	}
	return texts, err
}

// readAhead is how many files of later commits one run of git reads along with those that are asked for.
const readAhead = 200

// oldSides returns, by hash, the old content of the entries and perhaps of others.
func (r *Repo) oldSides(ctx context.Context, entries []*entry) (map[string]string, error) {
	isRead := func(hash string) bool { _, ok := r.blobs[hash]; return ok }
	var asked []string
	for _, e := range entries {
		asked = append(asked, e.old.hash)
	}
	if !slices.ContainsFunc(asked, func(hash string) bool { return !isRead(hash) }) {
		return r.blobs, nil
	}
	later := entries[0].later
	wanted := slices.Concat(asked, later[:min(len(later), readAhead)])
	blobs, err := r.Runner().smallBlobs(ctx, slices.DeleteFunc(slices.Clone(wanted), isRead))
	if err != nil {
		return nil, err
	}
	for _, hash := range wanted {
		if isRead(hash) {
			blobs[hash] = r.blobs[hash]
		}
	}
	if len(later) > 0 {
		r.blobs = blobs
	}
	return blobs, nil
}

// noteLater tells each entry what to read ahead for the diffs after its own.
func noteLater(diffs [][]entry) {
	var hashes []string
	ends := make([]int, len(diffs))
	for i, diff := range diffs {
		for _, e := range diff {
			if !e.opaque && e.old.isBlob() && e.new.isBlob() && isOftenRead(e.path) {
				hashes = append(hashes, e.old.hash)
			}
		}
		ends[i] = len(hashes)
	}
	for i, diff := range diffs {
		for j := range diff {
			diff[j].later = hashes[ends[i]:]
		}
	}
}

// isOftenRead is true of the files that Texts is most asked for: source code and lists of dependencies.
func isOftenRead(path string) bool {
	return (filekind.IsSource(path) || filekind.DependencyFormatOf(path) != filekind.NoDependencies) && !filekind.IsTest(path) && !filekind.IsGenerated(path)
}

// linesOnDisk reads the new side of e from the work tree, if that is what it holds.
func (r *Repo) linesOnDisk(e *entry) ([]Line, bool) {
	path := filepath.Join(r.Root, e.path)
	if info, err := os.Lstat(path); err != nil || info.Size() > maxWholeText {
		return nil, false
	}
	data, err := files.ReadRegular(path)
	if err != nil || BlobHash(data, len(e.new.hash)) != e.new.hash {
		return nil, false
	}
	return linesOf(files.Text(data)), true
}

// smallBlobs returns those of the objects that git has at hand and that Texts may give.
func (g Runner) smallBlobs(ctx context.Context, hashes []string) (map[string]string, error) {
	if len(hashes) == 0 {
		return nil, nil
	}
	out, err := g.WithStdin(strings.Join(hashes, "\n")+"\n").Run(ctx, "cat-file", "--batch=%(objectsize)")
	// In a partial clone git stops at the first object that it would have to fetch.
	if _, stopped := errors.AsType[*ExitError](err); err != nil && !stopped && !errors.Is(err, errTooLarge) {
		return nil, err
	}
	blobs := map[string]string{}
	for _, hash := range hashes {
		var header string
		header, out, _ = strings.Cut(out, "\n")
		if size, err := strconv.Atoi(header); err == nil && size < len(out) {
			if size <= maxWholeText {
				blobs[hash] = out[:size]
			}
			out = out[size+1:]
		}
	}
	return blobs, nil
}

// patched returns lines without those that go and with those that come. It
// reports false if the diff does not fit them.
func patched(lines, going, coming []Line) ([]Line, bool) {
	result := make([]Line, 0, len(lines)+len(coming))
	for len(lines) > 0 || len(coming) > 0 {
		switch {
		case len(coming) > 0 && coming[0].Number == len(result)+1:
			result, coming = append(result, coming[0]), coming[1:]
		case len(lines) == 0:
			return nil, false
		case len(going) > 0 && going[0] == lines[0]:
			lines, going = lines[1:], going[1:]
		default:
			result, lines = append(result, Line{len(result) + 1, lines[0].Text}), lines[1:]
		}
	}
	return result, len(going) == 0
}

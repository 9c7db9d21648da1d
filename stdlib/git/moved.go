package git

import (
	"context"
	"slices"
	"sort"

	"planhooks/stdlib/files"
	"planhooks/stdlib/lists"
)

// pathsPerDiff keeps a command line within what Windows allows.
const pathsPerDiff = 100

// Moved gives places in one commit with the line numbers that they have in another.
// A line that is gone by then, or whose file is, keeps its number.
func (r *Repo) Moved(ctx context.Context, places []files.Place, from, to string) ([]files.Place, error) {
	var paths []string
	for _, place := range places {
		if place.Line > 0 && from != to {
			paths = append(paths, place.Path)
		}
	}
	changed := map[string]entry{}
	for batch := range slices.Chunk(lists.SortedSet(paths), pathsPerDiff) {
		entries, err := r.Runner().diff(ctx, "diff-tree", append([]string{"-r", from, to, "--"}, Literal(batch...)...)...)
		if err != nil {
			return nil, err
		}
		for _, e := range entries {
			changed[e.path] = e
		}
	}
	places = slices.Clone(places)
	for i, place := range places {
		if e := changed[place.Path]; e.letter == 'M' && place.Line > 0 {
			places[i].Line = e.lineAfter(place.Line)
		}
	}
	return places, nil
}

// lineAfter relies on this: the line that is nth among those that stay is so on both sides.
func (e *entry) lineAfter(old int) int {
	removedAbove, isRemoved := slices.BinarySearchFunc(e.removed, old, func(line Line, number int) int { return line.Number - number })
	if isRemoved {
		return old
	}
	nth := old - removedAbove
	return nth + sort.Search(len(e.added), func(i int) bool { return e.added[i].Number-i > nth })
}

package git

import (
	"context"
	"errors"
	"strings"
)

// Unmerged is the entry of a file with a conflict. It equals no other.
var Unmerged = Version{mode: "unmerged"}

// Entries lists the index, or the part of it that the pathspecs match.
func (g Runner) Entries(ctx context.Context, pathspecs ...string) (map[string]Version, error) {
	return g.EntriesAtStage(ctx, "", pathspecs...)
}

// EntriesAtStage gives for a conflict the entry of that stage, if it has one.
func (g Runner) EntriesAtStage(ctx context.Context, stage string, pathspecs ...string) (map[string]Version, error) {
	records, err := g.List(ctx, append([]string{"ls-files", "-z", "--stage", "--full-name", "--"}, pathspecs...)...)
	entries := make(map[string]Version, len(records))
	for _, record := range records {
		head, path, _ := strings.Cut(record, "\t")
		if fields := strings.Fields(head); len(fields) == 3 && (fields[2] == "0" || fields[2] == stage) {
			entries[path] = Version{fields[0], fields[1]}
		} else if _, seen := entries[path]; !seen {
			entries[path] = Unmerged
		}
	}
	return entries, err
}

// SetEntries writes entries to the index. The zero version removes one.
func (g Runner) SetEntries(ctx context.Context, entries map[string]Version) error {
	var gone, records []string
	for path, v := range entries {
		if v == (Version{}) {
			gone = append(gone, path)
		} else {
			records = append(records, v.mode+" "+v.hash+"\t"+path)
		}
	}
	return errors.Join(g.updateIndex(ctx, gone, "--force-remove", "--stdin"), g.updateIndex(ctx, records, "--index-info"))
}

// AddFiles brings the paths' index entries in line with the work tree.
func (g Runner) AddFiles(ctx context.Context, paths []string) error {
	return g.updateIndex(ctx, paths, "--add", "--remove", "--replace", "--stdin")
}

func (g Runner) updateIndex(ctx context.Context, items []string, flags ...string) error {
	if len(items) == 0 {
		return nil
	}
	_, err := g.WithStdin(joinNUL(items)).Run(ctx, append([]string{"update-index", "-z"}, flags...)...)
	return err
}

package git

import (
	"context"
	"errors"
	"strings"
)

// unmerged is the entry of a file with a conflict. It equals no other.
var unmerged = version{mode: "unmerged"}

// entries lists the index, or the part of it that the pathspecs match.
func (g runner) entries(ctx context.Context, pathspecs ...string) (map[string]version, error) {
	return g.entriesOfSide(ctx, "", pathspecs...)
}

// entriesOfSide gives for a conflict the entry of that stage, if it has one.
func (g runner) entriesOfSide(ctx context.Context, stage string, pathspecs ...string) (map[string]version, error) {
	records, err := g.list(ctx, append([]string{"ls-files", "-z", "--stage", "--full-name", "--"}, pathspecs...)...)
	entries := make(map[string]version, len(records))
	for _, record := range records {
		head, path, _ := strings.Cut(record, "\t")
		if fields := strings.Fields(head); len(fields) == 3 && (fields[2] == "0" || fields[2] == stage) {
			entries[path] = version{fields[0], fields[1]}
		} else if _, seen := entries[path]; !seen {
			entries[path] = unmerged
		}
	}
	return entries, err
}

// setEntries writes entries to the index. The zero version removes one.
func (g runner) setEntries(ctx context.Context, entries map[string]version) error {
	var gone, records []string
	for path, v := range entries {
		if v == (version{}) {
			gone = append(gone, path)
		} else {
			records = append(records, v.mode+" "+v.hash+"\t"+path)
		}
	}
	return errors.Join(g.feedIndex(ctx, gone, "--force-remove", "--stdin"), g.feedIndex(ctx, records, "--index-info"))
}

// readFiles brings the paths' index entries in line with the work tree.
func (g runner) readFiles(ctx context.Context, paths []string) error {
	return g.feedIndex(ctx, paths, "--add", "--remove", "--replace", "--stdin")
}

func (g runner) feedIndex(ctx context.Context, items []string, flags ...string) error {
	if len(items) == 0 {
		return nil
	}
	_, err := g.fed(joinNUL(items)).run(ctx, append([]string{"update-index", "-z"}, flags...)...)
	return err
}

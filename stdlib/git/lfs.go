package git

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Git LFS and git-annex commit a pointer in place of a file. Their filters write to the
// repo, so a rehearsal cannot run them, and takes the file as it is or puts in a stand-in.

const (
	// maxFilteredBytes is how much of such files one command takes as they are, smallest first.
	maxFilteredBytes = 16 << 20
	// standIn is binary, so that it has no lines.
	standIn = "\x00large file"
)

// usesPointers reports whether the repo shows a sign of either program. It starts no process.
func (r *Repo) usesPointers() bool {
	return isDir(filepath.Join(r.CommonDir, "lfs")) || isDir(filepath.Join(r.CommonDir, "annex")) ||
		strings.Contains(readTrimmed(r.CommonDir, "config"), `[filter "lfs"]`) ||
		strings.Contains(readTrimmed(r.Root, ".gitattributes")+readTrimmed(r.CommonDir, "info", "attributes"), "filter=lfs")
}

// spareLargeFiles keeps a command that stages the pathspecs from reading large files that it would replace by pointers.
func (r *rehearsal) spareLargeFiles(ctx context.Context, git runner, pathspecs []string, takes reach) error {
	if !r.repo.usesPointers() {
		return nil
	}
	paths, err := git.list(ctx, append([]string{"diff-files", "-z", "--name-only", "--"}, pathspecs...)...)
	if err == nil && takes != trackedFiles {
		list := []string{"ls-files", "-z", "--full-name", "--others"}
		if takes == unignoredFiles {
			list = append(list, "--exclude-standard")
		}
		var untracked []string
		untracked, err = git.list(ctx, slices.Concat(list, []string{"--"}, pathspecs)...)
		paths = append(paths, untracked...)
	}
	if err != nil {
		return unlessUsersFault(err) // the command itself meets the same fault
	}
	standIns, err := r.standIns(ctx, sortedSet(paths))
	if err != nil || len(standIns) == 0 {
		return err
	}
	if err := r.git.setEntries(ctx, standIns); err != nil {
		return err
	}
	return r.git.feedIndex(ctx, slices.Collect(maps.Keys(standIns)), "--assume-unchanged", "--stdin")
}

// standIns returns an index entry for each of the files that is not to be read.
func (r *rehearsal) standIns(ctx context.Context, paths []string) (map[string]version, error) {
	sizes, total := map[string]int64{}, int64(0)
	for _, path := range paths {
		if info, err := os.Lstat(filepath.Join(r.repo.Root, path)); err == nil && info.Mode().IsRegular() {
			sizes[path], total = info.Size(), total+info.Size()
		}
	}
	if total <= maxFilteredBytes {
		return nil, nil
	}
	fields, err := r.git.fed(joinNUL(paths)).list(ctx, "check-attr", "-z", "--stdin", "filter")
	if err != nil {
		return nil, err
	}
	var filtered []string
	for record := range slices.Chunk(fields, 3) {
		if len(record) == 3 && (record[2] == "lfs" || record[2] == "annex") {
			filtered = append(filtered, record[0])
		}
	}
	slices.SortFunc(filtered, func(a, b string) int { return cmp.Compare(sizes[a], sizes[b]) })
	hash, err := r.git.fed(standIn).value(ctx, "hash-object", "-w", "--stdin")
	standIns, room := map[string]version{}, int64(maxFilteredBytes)
	for _, path := range filtered {
		if room -= sizes[path]; room < 0 {
			standIns[path] = version{"100644", hash}
		}
	}
	return standIns, err
}

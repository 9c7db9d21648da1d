package git

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/stdlib/files"
	"planhooks/stdlib/lists"
)

// Git LFS and git-annex commit a pointer in place of a file. Their filters write to the
// repo, so a Scratch cannot run them: it takes the file as it is, or a placeholder for it.

const (
	// maxFilteredBytes is how much of such files one command takes as they are, smallest first.
	maxFilteredBytes = 16 << 20
	// placeholder is binary, so that it has no lines.
	placeholder = "\x00large file"
)

// usesPointers reports whether the repo shows a sign of either program. It starts no process.
func (r *Repo) usesPointers() bool {
	return files.IsDir(filepath.Join(r.CommonDir, "lfs")) || files.IsDir(filepath.Join(r.CommonDir, "annex")) ||
		strings.Contains(readTrimmed(r.CommonDir, "config"), `[filter "lfs"]`) ||
		strings.Contains(readTrimmed(r.Root, ".gitattributes")+readTrimmed(r.CommonDir, "info", "attributes"), "filter=lfs")
}

// SkipLargeFiles keeps a command that stages the pathspecs from reading large files that it would replace by pointers.
func (s *Scratch) SkipLargeFiles(ctx context.Context, git Runner, pathspecs []string, takes FileSet) error {
	if !s.repo.usesPointers() {
		return nil
	}
	paths, err := git.List(ctx, append([]string{"diff-files", "-z", "--name-only", "--"}, pathspecs...)...)
	if err == nil && takes != TrackedFiles {
		list := []string{"ls-files", "-z", "--full-name", "--others"}
		if takes == UnignoredFiles {
			list = append(list, "--exclude-standard")
		}
		var untracked []string
		untracked, err = git.List(ctx, slices.Concat(list, []string{"--"}, pathspecs)...)
		paths = append(paths, untracked...)
	}
	if err != nil {
		return IgnoreRefusal(err) // the command itself meets the same fault
	}
	placeholders, err := s.Placeholders(ctx, lists.SortedSet(paths))
	if err != nil || len(placeholders) == 0 {
		return err
	}
	if err := s.SetEntries(ctx, placeholders); err != nil {
		return err
	}
	return s.updateIndex(ctx, slices.Collect(maps.Keys(placeholders)), "--assume-unchanged", "--stdin")
}

// Placeholders returns an index entry for each of the files that is not to be read.
func (s *Scratch) Placeholders(ctx context.Context, paths []string) (map[string]Version, error) {
	sizes, total := map[string]int64{}, int64(0)
	for _, path := range paths {
		if info, err := os.Lstat(filepath.Join(s.repo.Root, path)); err == nil && info.Mode().IsRegular() {
			sizes[path], total = info.Size(), total+info.Size()
		}
	}
	if total <= maxFilteredBytes {
		return nil, nil
	}
	fields, err := s.WithStdin(joinNUL(paths)).List(ctx, "check-attr", "-z", "--stdin", "filter")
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
	hash, err := s.WithStdin(placeholder).Value(ctx, "hash-object", "-w", "--stdin")
	placeholders, room := map[string]Version{}, int64(maxFilteredBytes)
	for _, path := range filtered {
		if room -= sizes[path]; room < 0 {
			placeholders[path] = PlainFile(hash)
		}
	}
	return placeholders, err
}

// FileSet is which files a command takes among those that its pathspecs match.
type FileSet int

// The sets, from the smallest to the largest.
const (
	TrackedFiles FileSet = iota
	UnignoredFiles
	AllFiles
)

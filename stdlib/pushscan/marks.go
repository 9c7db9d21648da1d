package pushscan

import (
	"context"
	"slices"
	"strings"

	"planhooks/stdlib/git"
)

// A mark at the tip of a pushed ref covers the same line in earlier commits. A line
// counts as marked if the file still has it at the tip, and the scanner passes it there.

type fileAtTip struct {
	passing   string // the lines without a leak, in their bare form
	leaksAsIs bool   // as an environment file does
}

// names returns a path and the names that it gets in later commits.
func (s *scan) names(path string) (names []string) {
	for ; path != "" && !slices.Contains(names, path); path = s.renamed[path] {
		names = append(names, path)
	}
	return names
}

// unmarked returns the suspects that no mark covers.
func (s *scan) unmarked(ctx context.Context, suspects []suspect) ([]suspect, error) {
	var paths []string
	for _, found := range suspects {
		paths = append(paths, s.names(found.Path)...)
	}
	slices.Sort(paths)
	atTips, err := s.readTips(ctx, slices.Compact(paths))
	if err != nil {
		return suspects, err
	}
	return slices.DeleteFunc(suspects, func(found suspect) bool {
		return ctx.Err() == nil && slices.ContainsFunc(s.names(found.Path), func(name string) bool {
			return slices.ContainsFunc(atTips[name], func(file fileAtTip) bool { return file.covers(found) })
		})
	}), nil
}

func (s *scan) readTips(ctx context.Context, paths []string) (map[string][]fileAtTip, error) {
	texts, err := s.out.AtTips(ctx, paths)
	if err != nil {
		return nil, ctx.Err() // a file that cannot be read covers nothing
	}
	leaks, err := scanEach(ctx, s.scanner, texts)
	atTips := map[string][]fileAtTip{}
	for i, text := range texts {
		leaking := map[int]bool{}
		for _, leak := range leaks[i] {
			leaking[leak.Line] = true
		}
		var passing strings.Builder
		for _, line := range text.Added {
			if !leaking[line.Number] {
				passing.WriteString(bare(line.Text) + "\n")
			}
		}
		file := fileAtTip{passing: passing.String(), leaksAsIs: leaking[0]}
		atTips[text.Path] = append(atTips[text.Path], file)
	}
	return atTips, err
}

func (f fileAtTip) covers(found suspect) bool {
	lines := secretLines(found)
	if len(lines) == 0 || found.Line == 0 && f.leaksAsIs {
		return false
	}
	return !slices.ContainsFunc(lines, func(line git.Line) bool { return !strings.Contains(f.passing, bare(line.Text)) })
}

// secretLines returns the lines that a leak consists of: one, those of a private key, or all of an environment file.
func secretLines(found suspect) []git.Line {
	lines := found.edit.Added
	if found.Line == 0 {
		return lines
	}
	first, ok := slices.BinarySearchFunc(lines, found.Line, func(line git.Line, number int) int { return line.Number - number })
	if !ok {
		return nil
	}
	if lines = lines[first:]; !strings.Contains(lines[0].Text, "-----BEGIN ") {
		return lines[:1]
	}
	if last := slices.IndexFunc(lines, func(line git.Line) bool { return strings.Contains(line.Text, "-----END ") }); last >= 0 {
		return lines[:last+1]
	}
	return lines
}

// bare drops what a formatter may change along with the mark.
func bare(line string) string {
	return strings.Map(func(c rune) rune {
		if strings.ContainsRune(" \t\"'`,;", c) {
			return -1
		}
		return c
	}, line)
}

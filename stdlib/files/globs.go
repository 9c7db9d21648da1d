package files

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Matching tries each combination of {a,b} choices in turn.
const maxBraceChoices = 1024

// Globs is a list of doublestar patterns on slash-separated relative paths.
// A leading ! excludes, and a trailing / stands for all that a folder holds.
type Globs []string

// NewGlobs checks the patterns.
func NewGlobs(patterns []string) (Globs, error) {
	for _, pattern := range patterns {
		if strings.TrimPrefix(pattern, "!") == "" || !doublestar.ValidatePattern(pattern) {
			return nil, fmt.Errorf("%q is not a valid glob", pattern)
		}
		if braceChoices(pattern) > maxBraceChoices {
			return nil, fmt.Errorf("the glob %q has more than %d combinations of {…} choices; split it", pattern, maxBraceChoices)
		}
	}
	return patterns, nil
}

// Match reports whether a pattern includes the path and none excludes it.
// A list of nothing but exclusions includes all else.
func (g Globs) Match(path string) bool {
	return g.MatchFunc(func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, path) })
}

// MatchFunc is Match with the caller's own test of one pattern.
func (g Globs) MatchFunc(matches func(pattern string) bool) bool {
	included, onlyExclusions := false, len(g) > 0
	for _, pattern := range g {
		if !strings.HasPrefix(pattern, "!") {
			included, onlyExclusions = included || matches(plainGlob(pattern)), false
		}
	}
	return (included || onlyExclusions) && !slices.ContainsFunc(g, func(pattern string) bool {
		excluded, ok := strings.CutPrefix(pattern, "!")
		return ok && matches(plainGlob(excluded))
	})
}

// Filter gives the paths that match.
func (g Globs) Filter(paths []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !g.Match(path) })
}

// Included lists the patterns that are no exclusions, as doublestar takes them.
func (g Globs) Included() (patterns []string) {
	for _, pattern := range g {
		if !strings.HasPrefix(pattern, "!") {
			patterns = append(patterns, plainGlob(pattern))
		}
	}
	return patterns
}

func plainGlob(pattern string) string {
	pattern = strings.TrimPrefix(pattern, "./")
	if strings.HasSuffix(pattern, "/") {
		pattern += "**"
	}
	return pattern
}

// braceChoices is an upper bound, which stops growing past the limit.
func braceChoices(pattern string) int {
	choices := 1
	for _, group := range strings.Split(pattern, "{")[1:] {
		choices = min(choices*(1+strings.Count(group, ",")), maxBraceChoices+1)
	}
	return choices
}

package files

import (
	"fmt"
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
	included, onlyExclusions := false, len(g) > 0
	for _, pattern := range g {
		if excluded, ok := strings.CutPrefix(pattern, "!"); ok {
			if matchGlob(excluded, path) {
				return false
			}
			continue
		}
		onlyExclusions = false
		included = included || matchGlob(pattern, path)
	}
	return included || onlyExclusions
}

func matchGlob(pattern, path string) bool {
	pattern = strings.TrimPrefix(pattern, "./")
	if strings.HasSuffix(pattern, "/") {
		pattern += "**"
	}
	return doublestar.MatchUnvalidated(pattern, path)
}

// braceChoices is an upper bound, which stops growing past the limit.
func braceChoices(pattern string) int {
	choices := 1
	for _, group := range strings.Split(pattern, "{")[1:] {
		choices = min(choices*(1+strings.Count(group, ",")), maxBraceChoices+1)
	}
	return choices
}

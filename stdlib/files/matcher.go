package files

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Matcher tests many paths against a few valid doublestar patterns. Its zero value is ready for use.
//
// doublestar parses a pattern's {a,b} choices anew for each path, so most paths are ruled out by their ends first.
type Matcher struct {
	uses     int
	outlines map[string][]outline // by pattern
}

// fewUses is how many tests cost less than working out the outlines.
const fewUses = 100

// outline is the literal text at the start of a pattern without choices, and at both ends of its last name.
type outline struct{ start, nameStart, nameEnd string }

// Match is doublestar.MatchUnvalidated.
func (m *Matcher) Match(pattern, path string) bool {
	if m.uses++; m.uses > fewUses {
		name := path[strings.LastIndexByte(path, '/')+1:]
		fits := func(o outline) bool {
			return strings.HasSuffix(name, o.nameEnd) && strings.HasPrefix(name, o.nameStart) && strings.HasPrefix(path, o.start)
		}
		if !slices.ContainsFunc(m.outlinesOf(pattern), fits) {
			return false
		}
	}
	return doublestar.MatchUnvalidated(pattern, path)
}

func (m *Matcher) outlinesOf(pattern string) []outline {
	if m.outlines == nil {
		m.outlines = map[string][]outline{}
	}
	found := m.outlines[pattern]
	if found != nil {
		return found
	}
	for _, choice := range expandChoices(pattern) {
		name := choice[strings.LastIndexByte(choice, '/')+1:]
		// a/** also matches a.
		found = append(found, outline{strings.TrimSuffix(literalStart(choice), "/"), literalStart(name), name[strings.LastIndexAny(name, "*?")+1:]})
	}
	m.outlines[pattern] = found
	return found
}

func literalStart(pattern string) string { return pattern[:strings.IndexAny(pattern+"*", "*?")] }

// expandChoices gives patterns without braces, classes and escapes, which together match at least as much.
func expandChoices(pattern string) (all []string) {
	before, rest, hasClass := strings.Cut(pattern, "[")
	class, after, _ := strings.Cut(rest, "]")
	if strings.Contains(pattern, `\`) || hasClass && doublestar.MatchUnvalidated("["+class+"]", "/") {
		return []string{"**"}
	} else if hasClass {
		return expandChoices(before + "?" + after)
	}
	end := strings.IndexByte(pattern, '}')
	start := strings.LastIndexByte(pattern[:max(end, 0)], '{')
	if start < 0 {
		return []string{pattern}
	}
	for choice := range strings.SplitSeq(pattern[start+1:end], ",") {
		all = append(all, expandChoices(pattern[:start]+choice+pattern[end+1:])...)
	}
	return all
}

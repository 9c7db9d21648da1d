// Package secret finds credentials in text and masks them. It reports where a
// secret is and of what kind, never its value.
package secret

import (
	"cmp"
	"html"
	"slices"
	"strings"
)

// Finding is one secret on a line.
type Finding struct {
	Kind       string // such as "GitHub token"
	Start, End int    // byte offsets of the secret in the line
}

// Find returns the secrets on one line, in order and without overlap. The path
// only tells the kind of file: an unquoted value counts in configuration and
// prose, but not in code. A line marked planhooks:allow or gitleaks:allow has none.
//
// A value's name may be on the line above, and then a mark on either line covers it.
func Find(path, above, line string) []Finding {
	found := scanBelow(path, above, line)
	switch {
	case len(found) == 0 || isAllowed(line) || comesFromEscaping(path, above, line):
		return nil
	case isAllowed(above):
		return scan(path, line)
	}
	return found
}

// comesFromEscaping reports whether a line of HTML looks secret only for its entities, which make Vec<u8> long and random.
func comesFromEscaping(path, above, line string) bool {
	return strings.HasSuffix(baseName(path), ".html") && len(scanBelow(path, html.UnescapeString(above), html.UnescapeString(line))) == 0
}

func isAllowed(line string) bool {
	return strings.Contains(line, "planhooks:allow") || strings.Contains(line, "gitleaks:allow")
}

// merge sorts findings and joins those that overlap. A provider's name says
// more than "value under a secret name", so it wins.
func merge(found []Finding) []Finding {
	if len(found) < 2 {
		return found
	}
	slices.SortStableFunc(found, func(a, b Finding) int { return cmp.Compare(a.Start, b.Start) })
	merged := found[:1]
	for _, f := range found[1:] {
		last := &merged[len(merged)-1]
		if f.Start >= last.End {
			merged = append(merged, f)
			continue
		}
		last.End = max(last.End, f.End)
		if last.Kind == kindNamed || last.Kind == kindURL || last.Kind == kindAuthorization || last.Kind == kindCurl {
			last.Kind = f.Kind
		}
	}
	return merged
}

// Package secret finds credentials in text and masks them. It reports where a
// secret is and of what kind, never its value.
package secret

import (
	"cmp"
	"slices"
	"strings"
)

// Finding is one secret on a line.
type Finding struct {
	Kind       string // such as "GitHub token"
	Start, End int    // byte offsets of the secret in the line
}

// masked stands in for a secret in the output of Mask.
const masked = "[secret]"

// Find returns the secrets on one line, in order and without overlap. The path
// only tells the kind of file: an unquoted value counts in configuration and
// prose, but not in code. A line marked planhooks:allow or gitleaks:allow has none.
func Find(path, line string) []Finding {
	found := scan(path, line)
	if len(found) > 0 && isAllowed(line) {
		return nil
	}
	return found
}

// Mask replaces every secret in a text of any number of lines with "[secret]",
// whole private keys included. Allow marks do not apply.
func Mask(text string) string {
	// A replacement can uncover a secret that was glued to the one replaced.
	for {
		next := maskOnce(text)
		if next == text {
			return text
		}
		text = next
	}
}

func maskOnce(text string) string {
	found := privateKeyBlocks(text)
	offset := 0
	for line := range strings.Lines(text) {
		for _, f := range scan("", line) {
			found = append(found, Finding{f.Kind, offset + f.Start, offset + f.End})
		}
		offset += len(line)
	}
	if len(found) == 0 {
		return text
	}
	var out strings.Builder
	done := 0
	for _, f := range merge(found) {
		out.WriteString(text[done:f.Start])
		out.WriteString(masked)
		done = f.End
	}
	out.WriteString(text[done:])
	return out.String()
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
		if last.Kind == kindNamed || last.Kind == kindURL || last.Kind == kindAuthorization {
			last.Kind = f.Kind
		}
	}
	return merged
}

package risk

// A query that is limited to one user's rows is a check too.

import (
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/git"
)

// checkFilters tries the guards on an entry of a wrapped filter together with the filter's first line: "where: { ownerId: user.id".
func (s *scan) checkFilters(f *file) {
	if f.kind != program || f.Status == git.Deleted {
		return
	}
	for _, side := range f.sides() {
		for _, line := range side.code {
			if !anyof.Part(line.Text, "user", "User") {
				continue
			}
			head := side.at(side.parent(side.indexOf(line)))
			if !anyof.Suffix(head, "where: {", "filter(", "where(", ".get(", "_404(") {
				continue
			}
			for _, m := range s.matches(s.code, onGuard, f, head+" "+line.Text) {
				if m.start < len(head) && m.end > len(head) {
					f.guards = append(f.guards, lineMatch{m, side, line})
				}
			}
		}
	}
}

// limitsToUser is true of a match in a query's filter that names a user.
func (m match) limitsToUser() bool {
	check := strings.ToLower(m.text[m.start:m.end])
	return anyof.Prefix(check, "filter", "where", "find_by", ".get(", "_404(") && anyof.Part(check, "user", "auth()")
}

// keepsStatement reports whether the other side of the file has the statement of a changed line too, going by how it begins.
func (f *file) keepsStatement(side *side, line git.Line) bool {
	start := side.startOf(side.indexOf(line))
	head, _, _ := strings.Cut(side.codeAt(start), "(")
	head, _, _ = strings.Cut(head, ".")
	return !side.isChanged(start) || slices.ContainsFunc(f.other(side).code, func(other git.Line) bool { return strings.HasPrefix(other.Text, head) })
}

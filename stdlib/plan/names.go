package plan

import (
	"strings"

	"planhooks/stdlib/markdown"
)

// WithoutPrefix drops gh-42-, lin-BILL-7-, 003-, 20260205-101500- or 2026-02-05- from a folder's name.
func WithoutPrefix(name string) string {
	for _, shape := range []string{"gh-#-", "lin-*-#-", "####-##-##-", "########-######-", "###-"} {
		if rest, ok := cutShape(name, shape); ok && rest != "" {
			return rest
		}
	}
	return name
}

// IsDate reports whether a folder is named like 2026-02-05.
func IsDate(name string) bool {
	rest, ok := cutShape(name+"-", "####-##-##-")
	return ok && rest == ""
}

// FeatureNumber returns the prefix by which spec-kit ties a branch to a folder, or "".
func FeatureNumber(name string) string {
	for _, shape := range []string{"########-######-", "###-"} {
		if rest, ok := cutShape(name, shape); ok {
			return name[:len(name)-len(rest)]
		}
	}
	return ""
}

// cutShape removes dash-ended parts: # is any number, ### one of so many digits, and * any word.
func cutShape(name, shape string) (rest string, ok bool) {
	for want := range strings.SplitSeq(strings.TrimSuffix(shape, "-"), "-") {
		var part string
		if part, name, ok = strings.Cut(name, "-"); !ok {
			return "", false
		}
		numbered := want[0] == '#' && markdown.IsNumber(part) && (want == "#" || len(part) == len(want))
		if !numbered && want != "*" && (want[0] == '#' || !strings.EqualFold(part, want)) {
			return "", false
		}
	}
	return name, true
}

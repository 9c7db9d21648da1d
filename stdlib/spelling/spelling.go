// Package spelling finds the valid name that a person most likely meant.
package spelling

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Canonical gives the valid name that differs only by case or outer spaces.
func Canonical(name string, valid []string) (string, bool) {
	name = strings.TrimSpace(name)
	for _, candidate := range valid {
		if strings.EqualFold(name, candidate) {
			return candidate, true
		}
	}
	return "", false
}

// Nearest gives the valid name closest to a misspelt one, or "" if none is close.
func Nearest(name string, valid []string) string {
	const longest = 100
	if len(name) > longest {
		return ""
	}
	name = strings.ToLower(name)
	length := utf8.RuneCountInString(name)
	nearest, least := "", min(max(2, length/2)+1, length)
	for _, candidate := range valid {
		lower := strings.ToLower(candidate)
		distance := levenshtein.ComputeDistance(name, lower)
		if length > 2 && strings.HasPrefix(lower, name) {
			distance = min(distance, 2)
		}
		if distance < least {
			nearest, least = candidate, distance
		}
	}
	return nearest
}

// Unknown reports a name of some kind that is not valid, with what to write instead.
func Unknown(kind, name string, valid []string) error {
	if nearest := Nearest(name, valid); nearest != "" {
		return fmt.Errorf("unknown %s %q; did you mean %q?", kind, name, nearest)
	}
	if len(valid) == 0 {
		return fmt.Errorf("unknown %s %q; there are none", kind, name)
	}
	return fmt.Errorf("unknown %s %q; choose from %s", kind, name, strings.Join(valid, ", "))
}

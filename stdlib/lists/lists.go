// Package lists removes the repeats from lists of texts.
package lists

import "slices"

// SortedSet returns a sorted copy with each item once.
func SortedSet(items []string) []string {
	items = slices.Clone(items)
	slices.Sort(items)
	return slices.Compact(items)
}

// Unique keeps the first of each item, in place.
func Unique(items []string) []string {
	if len(items) < 2 {
		return items
	}
	seen := make(map[string]bool, len(items))
	return slices.DeleteFunc(items, func(item string) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}

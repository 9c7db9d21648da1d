// Package anyof tests a text against several others at once.
package anyof

import (
	"slices"
	"strings"
)

// Word reports whether word is in a list separated by spaces. Such a list is a
// constant, so it costs nothing at start-up. Only the items that hold word are compared.
func Word(word, list string) bool {
	for word != "" {
		before, _, found := strings.Cut(list, word)
		if !found {
			break
		}
		start := strings.LastIndexByte(before, ' ') + 1
		var item string
		if item, list, _ = strings.Cut(list[start:], " "); item == word {
			return true
		}
	}
	return false
}

// Prefix reports whether text starts with any of the prefixes.
func Prefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// Suffix reports whether text ends with any of the suffixes.
func Suffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}

// Part reports whether text holds any of the parts.
func Part(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Quote writes words so that bash reads each back as it is.
func Quote(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i], _ = syntax.Quote(word, syntax.LangBash) // it fails on a NUL, which no program can be given
	}
	return strings.Join(quoted, " ")
}

package risk

import (
	_ "embed"
	"strings"
	"sync"
	"unicode"
)

// Providers is an entry in a gate's Dependencies that stands for the SDKs of outside services.
const Providers = "<providers>"

//go:embed providers.txt
var providersText string

var providerWords = sync.OnceValue(func() map[string]bool {
	words := map[string]bool{}
	for line := range strings.Lines(providersText) {
		line, _, _ = strings.Cut(line, "#")
		for word := range strings.FieldsSeq(line) {
			words[word] = true
		}
	}
	return words
})

// longestProvider is the most words that an entry of providers.txt has.
const longestProvider = 4

func isProvider(name string) bool {
	known := providerWords()
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	found := known["="+strings.Join(words, "-")]
	for i, word := range words {
		if known["!"+word] {
			return false
		}
		for end := i + 1; end <= min(i+longestProvider, len(words)); end++ {
			found = found || known[strings.Join(words[i:end], "-")]
		}
	}
	return found
}

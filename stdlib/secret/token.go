package secret

import (
	"regexp"
	"sync"
)

const (
	// minTokenTail is the least that follows a keyword in any pattern. It spares
	// prose that happens to hold a keyword the cost of a compile.
	minTokenTail = 16
	// maxTokenLength bounds one attempt at a match. Large JWTs reach a few kilobytes.
	maxTokenLength = 16 << 10
)

// compiled holds each pattern's expression from the first time that it is needed.
var compiled [len(patterns)]struct {
	once sync.Once
	re   *regexp.Regexp
}

func expression(pattern int) *regexp.Regexp {
	c := &compiled[pattern]
	c.once.Do(func() { c.re = regexp.MustCompile(`^(?:` + patterns[pattern].source + `)`) })
	return c.re
}

// readToken tries a pattern whose keyword is line[at:tail].
func readToken(pattern int, line string, at, tail int) (Finding, int) {
	if !startsWord(line, at) || len(line) < tail+minTokenTail || !all(line[tail:tail+minTokenTail], isVisible) {
		return Finding{}, at
	}
	match := expression(pattern).FindStringSubmatchIndex(line[at:min(len(line), at+maxTokenLength)])
	if match == nil {
		return Finding{}, skip(line, tail, isWord) - maxReread
	}
	p := &patterns[pattern]
	start, end := at+match[len(match)-2], at+match[len(match)-1]
	value := line[start:end]
	if entropy(value) < p.minEntropy || isPlaceholder(value) || readsAsWords(line[max(start, tail):end]) {
		return Finding{}, end
	}
	return Finding{p.kind, start, end}, end
}

// startsWord reports whether a token can start at line[at]: not in the middle
// of a word, though it may follow an escape such as \n or %3D.
func startsWord(line string, at int) bool {
	return !isAlnum(line[at]) || !isAlnum(byteAt(line, at-1)) ||
		byteAt(line, at-2) == '\\' || byteAt(line, at-3) == '%'
}

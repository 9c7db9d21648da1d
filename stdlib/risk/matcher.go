package risk

import (
	"regexp"
	"slices"
	"strings"
)

// A pattern is a gate's regular expression, compiled when a line first needs it.
type pattern struct {
	gate   int
	source string
	re     *regexp.Regexp
}

func (p *pattern) find(code string) (string, error) {
	if p.re == nil {
		re, err := regexp.Compile(p.source)
		if err != nil {
			return "", err
		}
		p.re = re
	}
	return p.re.FindString(code), nil
}

// A matcher picks the few patterns that a line could match, in one pass over it.
type matcher struct {
	patterns []pattern
	always   []int // patterns without literals

	// A chained hash table of literals by their first bytes. Links count from 1.
	literals []string
	links    []link
	buckets  [2048]int32

	picked []int
}

type link struct{ pattern, next int32 }

func (m *matcher) add(gate int, sources []string) {
	for _, source := range sources {
		id := len(m.patterns)
		m.patterns = append(m.patterns, pattern{gate: gate, source: source})
		var ok bool
		if m.literals, ok = literals(m.literals, source); !ok {
			m.always = append(m.always, id)
		}
		for _, literal := range m.literals[len(m.links):] {
			head := m.bucket(literal)
			m.links = append(m.links, link{int32(id), *head})
			*head = int32(len(m.links))
		}
	}
}

// bucket hashes the first minLiteral bytes of text, whatever their letter case.
func (m *matcher) bucket(text string) *int32 {
	key := uint32(text[0]) | uint32(text[1])<<8 | uint32(text[2])<<16 | 0x202020
	return &m.buckets[key*2654435761>>21]
}

// candidates returns indexes into patterns, in order, valid until the next call.
func (m *matcher) candidates(code string) []int {
	m.picked = append(m.picked[:0], m.always...)
	for ; len(code) >= minLiteral; code = code[1:] {
		for i := *m.bucket(code); i > 0; i = m.links[i-1].next {
			literal, id := m.literals[i-1], int(m.links[i-1].pattern)
			if len(code) >= len(literal) && strings.EqualFold(code[:len(literal)], literal) && !slices.Contains(m.picked, id) {
				m.picked = append(m.picked, id)
			}
		}
	}
	slices.Sort(m.picked)
	return m.picked
}

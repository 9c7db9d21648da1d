package risk

import (
	"regexp"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
)

// A pattern is one top-level alternative of a gate's regular expression. It is
// compiled only when a line holds all the literals that it needs.
type pattern struct {
	gate          int
	flags, source string
	*prepared     // nil until a line comes near
}

type prepared struct {
	needs [][]string
	re    *regexp.Regexp
}

// mayMatch takes a line in lower case.
func (p *pattern) mayMatch(lower string) bool {
	if p.prepared == nil {
		p.prepared = &prepared{needs: needsOf(p.source)}
	}
	for _, anyOf := range p.needs {
		if !anyof.Part(lower, anyOf...) {
			return false
		}
	}
	return true
}

func (p *pattern) find(code string) (_ string, err error) {
	if p.re == nil {
		if p.re, err = regexp.Compile(p.flags + p.source); err != nil {
			return "", err
		}
	}
	return p.re.FindString(code), nil
}

// A matcher picks the few patterns that a line could match, in one pass over it.
type matcher struct {
	patterns []pattern
	always   []int32 // patterns without a literal to look up

	// A chained hash table of literals by their first bytes. Links count from 1.
	links   []link
	buckets [1024]int32

	near   []int32
	picked []*pattern
}

type link struct {
	literal       string
	pattern, next int32
}

func (m *matcher) add(gate int, sources []string) {
	var r literalReader
	for _, source := range sources {
		flags, rest := cutFlags(source)
		for more := true; more; {
			id := int32(len(m.patterns))
			r = literalReader{rest: rest, found: r.found[:0]}
			if r.branch() < minLiteral {
				m.always, r.found = append(m.always, id), r.found[:0]
			}
			for _, literal := range r.found {
				m.index(plain(literal), id)
			}
			m.patterns = append(m.patterns, pattern{gate: gate, flags: flags, source: rest[:len(rest)-len(r.rest)]})
			rest, more = strings.CutPrefix(r.rest, "|")
		}
	}
}

func (m *matcher) index(literal string, pattern int32) {
	head := m.bucket(literal)
	m.links = append(m.links, link{literal, pattern, *head})
	*head = int32(len(m.links))
}

// bucket hashes the first minLiteral bytes of text.
func (m *matcher) bucket(text string) *int32 {
	key := uint32(text[0]) | uint32(text[1])<<8 | uint32(text[2])<<16
	return &m.buckets[key*2654435761>>22]
}

// candidates returns patterns in the order of their adding, valid until the next call.
func (m *matcher) candidates(code string) []*pattern {
	lower := strings.ToLower(code)
	m.near, m.picked = append(m.near[:0], m.always...), m.picked[:0]
	for rest := lower; len(rest) >= minLiteral; rest = rest[1:] {
		for i := *m.bucket(rest); i > 0; i = m.links[i-1].next {
			if l := &m.links[i-1]; rest[0] == l.literal[0] && strings.HasPrefix(rest, l.literal) {
				m.near = append(m.near, l.pattern)
			}
		}
	}
	slices.Sort(m.near)
	for _, id := range slices.Compact(m.near) {
		if p := &m.patterns[id]; p.mayMatch(lower) {
			m.picked = append(m.picked, p)
		}
	}
	return m.picked
}

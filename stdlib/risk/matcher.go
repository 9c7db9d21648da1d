package risk

import (
	"math/bits"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A use is the key of a gate that a pattern comes from. Uses can be joined with |.
type use uint8

const (
	onAdded use = 1 << iota
	onRemoved
	onGuard
	onName
)

// A pattern is one top-level alternative of a gate's regular expression. It is
// compiled only when a line holds all the literals that it needs.
type pattern struct {
	gate          int
	use           use
	flags, source string

	// These are worked out on first use.
	needsOnce   sync.Once
	needs       [][]string
	compileOnce sync.Once
	re          *regexp.Regexp
	onLower     bool // re wants the line in lower case
	err         error
}

// mayMatch reports whether a line, in lower case, holds the literals that p needs, in their order.
func (p *pattern) mayMatch(lower string) bool {
	p.needsOnce.Do(func() { p.needs = needsOf(p.source) })
	for _, anyOf := range p.needs {
		firstEnd := len(lower) + 1
		for _, literal := range anyOf {
			if at := strings.Index(lower, literal); at >= 0 {
				firstEnd = min(firstEnd, at+len(literal))
			}
		}
		if firstEnd > len(lower) {
			return false
		}
		lower = lower[firstEnd:]
	}
	return true
}

func (p *pattern) find(code string) ([]int, error) {
	p.compileOnce.Do(func() {
		// Folding the line is much faster than folding the pattern.
		if p.onLower = p.flags != "" && isLowerASCII(p.source); p.onLower {
			p.re, p.err = regexp.Compile(p.source)
		} else {
			p.re, p.err = regexp.Compile(p.flags + p.source)
		}
	})
	if p.err != nil {
		return nil, p.err
	}
	if p.onLower {
		code = lowerASCII(code)
	}
	return p.re.FindStringIndex(code), nil
}

// A matcher picks the few patterns that a line could match, in one pass over it.
// Once all are added, several goroutines may use it.
type matcher struct {
	lists     []sourceList
	splitOnce sync.Once // Many commits have no line of code, and so need no table.

	patterns []*pattern
	always   []int32 // patterns without a literal to look up

	// A chained hash table of literals by their first bytes. Links count from 1.
	links   []link
	buckets []int32
}

type link struct {
	literal       string
	pattern, next int32
	use           use
}

type sourceList struct {
	gate    int
	use     use
	sources []string
}

func (m *matcher) add(gate int, use use, sources []string) {
	m.lists = append(m.lists, sourceList{gate, use, sources})
}

// prepare builds the table, once.
func (m *matcher) prepare() {
	m.splitOnce.Do(func() {
		branches := 0
		for _, list := range m.lists {
			for _, source := range list.sources {
				branches += 1 + strings.Count(source, "|")
			}
		}
		m.links = make([]link, 0, branches)
		m.buckets = make([]int32, 1<<bits.Len(uint(2*branches)))
		for _, list := range m.lists {
			m.split(list)
		}
	})
}

func (m *matcher) split(list sourceList) {
	var r literalReader
	for _, source := range list.sources {
		flags, rest := cutFlags(source)
		if isOpaque(rest) {
			m.always = append(m.always, int32(len(m.patterns)))
			m.patterns = append(m.patterns, &pattern{gate: list.gate, use: list.use, source: source})
			continue
		}
		for more := true; more; {
			id := int32(len(m.patterns))
			r = literalReader{rest: rest, found: r.found[:0]}
			if r.branch() < minLiteral {
				m.always, r.found = append(m.always, id), r.found[:0]
			}
			for _, literal := range r.found {
				m.index(plain(literal), id, list.use)
			}
			m.patterns = append(m.patterns, &pattern{gate: list.gate, use: list.use, flags: flags, source: rest[:len(rest)-len(r.rest)]})
			rest, more = strings.CutPrefix(r.rest, "|")
		}
	}
}

func (m *matcher) index(literal string, pattern int32, use use) {
	head := m.bucket(literal)
	m.links = append(m.links, link{literal, pattern, *head, use})
	*head = int32(len(m.links))
}

// bucket hashes the first minLiteral bytes of text.
func (m *matcher) bucket(text string) *int32 {
	key := uint32(text[0]) | uint32(text[1])<<8 | uint32(text[2])<<16
	return &m.buckets[key*2654435761>>16&uint32(len(m.buckets)-1)]
}

// candidates returns patterns in the order of their adding.
func (m *matcher) candidates(code string, uses use) (picked []*pattern) {
	if code == "" {
		return nil
	}
	m.prepare()
	lower := strings.ToLower(code)
	found := append(make([]int32, 0, 64), m.always...)
	for rest := lower; len(rest) >= minLiteral; rest = rest[1:] {
		for i := *m.bucket(rest); i > 0; i = m.links[i-1].next {
			if l := &m.links[i-1]; l.use&uses != 0 && rest[0] == l.literal[0] && strings.HasPrefix(rest, l.literal) {
				found = append(found, l.pattern)
			}
		}
	}
	slices.Sort(found)
	for _, id := range slices.Compact(found) {
		if p := m.patterns[id]; p.use&uses != 0 && p.mayMatch(lower) {
			picked = append(picked, p)
		}
	}
	return picked
}

package secret

import "sync"

// maxReread is how much of a long stretch that held no secret is searched again
// for further keywords. The bound keeps a huge line linear.
const maxReread = 256

// A reader looks at the place where one of its keywords occurs.
type reader uint8

const (
	readsToken reader = iota
	readsName
	readsURL
	readsKeyHeader
	readsCurl
	readsNetrc
	readsPgpass
	readerCount
)

// keyword is a literal that makes a place on a line worth a closer look.
type keyword struct {
	text    string
	reader  reader
	pattern uint8 // index in patterns, for readsToken
	next    uint8 // the next keyword in the same bucket, or 0
}

// keywordIndex finds keywords by their first two bytes, so that a line is
// read once however many patterns there are.
type keywordIndex struct {
	buckets  [1 << 10]uint8
	keywords []keyword // entry 0 is unused
}

// bucket gives the same number to both cases of a letter.
func bucket(a, b byte) int { return int(a&31)<<5 | int(b&31) }

var index = sync.OnceValue(func() *keywordIndex {
	x := &keywordIndex{keywords: make([]keyword, 1, 160)}
	add := func(k keyword) {
		first := &x.buckets[bucket(k.text[0], k.text[1])]
		k.next, *first = *first, uint8(len(x.keywords))
		x.keywords = append(x.keywords, k)
	}
	for i := range patterns {
		for _, text := range patterns[i].keywords {
			add(keyword{text: text, reader: readsToken, pattern: uint8(i)})
		}
	}
	for _, text := range nameStems {
		add(keyword{text: text, reader: readsName})
	}
	add(keyword{text: "://", reader: readsURL})
	add(keyword{text: keyHeaderStart, reader: readsKeyHeader})
	add(keyword{text: "curl", reader: readsCurl})
	add(keyword{text: "machine ", reader: readsNetrc})
	add(keyword{text: "pgpass", reader: readsPgpass})
	return x
})

// scan returns the secrets on a line, whatever marks it carries.
func scan(path, line string) []Finding {
	var found []Finding
	if f := readLoginLine(path, line); f.Kind != "" {
		found = append(found, f)
	}
	var resume [readerCount]int
	x := index()
	for at := 0; at+1 < len(line); at++ {
		for n := x.buckets[bucket(line[at], line[at+1])]; n != 0; n = x.keywords[n].next {
			k := &x.keywords[n]
			if at < resume[k.reader] || !k.starts(line[at:]) {
				continue
			}
			var f Finding
			if f, resume[k.reader] = k.read(path, line, at); f.Kind != "" {
				found = append(found, f)
			}
		}
	}
	return merge(found)
}

// holdsNameStem reports whether a text may hold a secret name.
func holdsNameStem(text string) bool {
	x := index()
	for at := 0; at+1 < len(text); at++ {
		for n := x.buckets[bucket(text[at], text[at+1])]; n != 0; n = x.keywords[n].next {
			if k := &x.keywords[n]; k.reader == readsName && k.starts(text[at:]) {
				return true
			}
		}
	}
	return false
}

// starts reports whether text begins with the keyword. Names match in any case.
func (k *keyword) starts(text string) bool {
	if len(text) < len(k.text) {
		return false
	}
	for i := range len(k.text) {
		if c := text[i]; c != k.text[i] && (k.reader != readsName || lower(c) != k.text[i]) {
			return false
		}
	}
	return true
}

// read returns the secret that the keyword at line[at:] leads to, with an
// empty Kind if there is none, and the offset where its reader may go on.
func (k *keyword) read(path, line string, at int) (f Finding, resume int) {
	switch k.reader {
	case readsName:
		return readNamedValue(path, line, at)
	case readsURL:
		return readURLPassword(line, at+len(k.text))
	case readsKeyHeader:
		return readPrivateKey(line, at)
	case readsCurl:
		return readCurlUser(line, at)
	case readsNetrc:
		return readNetrc(line, at, false)
	case readsPgpass:
		return readWrittenPgpass(line)
	default:
		return readToken(int(k.pattern), line, at, at+len(k.text))
	}
}

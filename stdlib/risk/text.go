package risk

import (
	"regexp"
	"strings"
	"sync"

	"planhooks/stdlib/git"
)

// A lazyRegexp is compiled on first use, so that declaring one costs nothing at start-up.
type lazyRegexp struct {
	source   string
	once     sync.Once
	compiled *regexp.Regexp
}

func (l *lazyRegexp) get() *regexp.Regexp {
	l.once.Do(func() { l.compiled = regexp.MustCompile(l.source) })
	return l.compiled
}

// captures returns, for each match, the groups that took part in it, joined by colons.
func (l *lazyRegexp) captures(text string) (all []string) {
	for _, groups := range l.get().FindAllStringSubmatch(text, -1) {
		all = append(all, strings.Trim(strings.Join(groups[1:], ":"), ":"))
	}
	return all
}

func joinLines(lines []git.Line) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(line.Text)
		text.WriteByte('\n')
	}
	return text.String()
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isWordByte(c byte) bool { return isLetter(c) || '0' <= c && c <= '9' || c == '_' }

package files

import (
	"math/rand/v2"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
)

func TestMatcherAgreesWithDoublestar(t *testing.T) {
	random, matcher, matches := rand.New(rand.NewPCG(1, 2)), Matcher{}, 0
	draw := func(parts ...string) (text string) {
		for range 1 + random.IntN(4) {
			text += parts[random.IntN(len(parts))]
		}
		return text
	}
	for range 200_000 {
		pattern := draw("a", "b", ".", "/", "*", "?", "**/", "/**", "{a,b}", "{,a/}", "{a{b,.},*/b}", "[ab]", "[^a]", "[.-a]", "[,}]", `\a`)
		path := draw("a", "b", ".", "a/b", "b/a")
		want := doublestar.MatchUnvalidated(pattern, path)
		if got := matcher.Match(pattern, path); got != want {
			t.Fatalf("%q on %q: got %t", pattern, path, got)
		} else if want {
			matches++
		}
	}
	if matches < 1000 {
		t.Errorf("only %d paths match", matches)
	}
}

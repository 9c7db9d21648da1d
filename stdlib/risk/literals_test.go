package risk

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func builtinPatterns(t *testing.T) (sources []string) {
	t.Helper()
	gates, err := Gates(nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, g := range gates {
		sources = slices.Concat(sources, g.Added, g.Removed, g.Guards, g.Names)
	}
	return sources
}

// checkNothingIsLost draws texts that a pattern matches and wants the matcher to pick it for each.
func checkNothingIsLost(t *testing.T, source string, draws int) {
	t.Helper()
	var m matcher
	m.add(0, onAdded, []string{source})
	// The generator seldom meets assertions, and their texts are among those of the pattern without them.
	matching := rapid.StringMatching(strings.ReplaceAll(source, `\b`, ""))
	for seed := range draws {
		// Unicode folds ſ to s and the Kelvin sign to k; code does not.
		if text := matching.Example(seed); text != "" && !strings.ContainsAny(text, "\u017f\u212a") && len(m.candidates(text, onAdded)) == 0 {
			t.Fatalf("%s matches %q, but is no candidate for it", source, text)
		}
	}
}

func TestBuiltinPatternsHaveHonestLiterals(t *testing.T) {
	for _, source := range builtinPatterns(t) {
		var m matcher
		m.add(0, onAdded, []string{source})
		m.prepare()
		for _, id := range m.always {
			t.Errorf("%s has no literal, so every line would be tried against it", m.patterns[id].source)
		}
		checkNothingIsLost(t, source, 200)
	}
}

func TestAnyPatternHasHonestLiterals(t *testing.T) {
	parts := strings.Fields(`abc Defg hij ( ( ) ) | ? * + {0,2} {2} { (?i) (?: (?P<name> [xyz] []abc] [[:alpha:]abc] [\]abc]
		\. \\ \d \x41 \x{41} \101 \pL \p{Greek} \Qa|b\E é .`)
	random := rand.New(rand.NewPCG(1, 2))
	for range 4000 {
		var source strings.Builder
		for range 1 + random.IntN(7) {
			source.WriteString(parts[random.IntN(len(parts))])
		}
		if _, err := regexp.Compile(source.String()); err == nil {
			checkNothingIsLost(t, source.String(), 4)
		}
	}
}

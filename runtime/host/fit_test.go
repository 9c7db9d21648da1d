package host

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestFit(t *testing.T) {
	const limit = 1000
	fit, units := claude.Can.measure().fit, claude.Can.measure().units
	for name, c := range map[string]struct{ messages, want []string }{
		"short ones stay whole":    {[]string{"[a] one", "[b] two"}, []string{"[a] one\n\n[b] two"}},
		"units count, not bytes":   {[]string{strings.Repeat("é", limit)}, []string{strings.Repeat("é", limit)}},
		"an emoji takes two units": {[]string{strings.Repeat("😀", limit/2+1)}, []string{"😀" + cutMark}},
		"the longest is cut":       {[]string{"[a] " + strings.Repeat("x", 5000), "[b] two"}, []string{"x" + cutMark + "\n\n[b] two"}},
		"each rule gets a turn": {
			append(slices.Repeat([]string{"[a] again and again"}, 200), "[b] two"),
			[]string{"[b] two", "(194 more messages"},
		},
		"long ones share what is left": {
			[]string{strings.Repeat("x", limit), strings.Repeat("y", limit)},
			[]string{strings.Repeat("x", 490), strings.Repeat("y", 490)},
		},
	} {
		got := fit(c.messages, limit)
		if units(got) > limit || !utf8.ValidString(got) {
			t.Errorf("%s: %d units of %q", name, units(got), got)
		}
		for _, want := range c.want {
			if !strings.Contains(got, want) {
				t.Errorf("%s: %q lacks %q", name, got, want)
			}
		}
	}
}

func TestCodexCountsBytes(t *testing.T) {
	got := codex.Can.measure().fit([]string{strings.Repeat("計", 400)}, 1000)
	if len(got) > 1000 || len(got) < 990 || !utf8.ValidString(got) {
		t.Errorf("got %d bytes: %q", len(got), got)
	}
}

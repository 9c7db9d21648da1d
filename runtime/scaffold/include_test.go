package scaffold

import (
	"strings"
	"testing"
)

func TestWithIncludeKeepsTheRest(t *testing.T) {
	for before, want := range map[manifest]manifest{
		"":                                     "include = [\"p\"]\n",
		"[rules.a]":                            "include = [\"p\"]\n\n[rules.a]",
		"# Of a.\n[rules.a]\n":                 "include = [\"p\"]\n\n# Of a.\n[rules.a]\n",
		"#:schema x\n[plans]\npaths = ['a']":   "#:schema x\ninclude = [\"p\"]\n\n[plans]\npaths = ['a']",
		"\uFEFF# Ours.\r\n\r\n[rules.a]\r\n":   "\uFEFF# Ours.\r\n\r\ninclude = [\"p\"]\r\n\r\n[rules.a]\r\n",
		"include = []\n":                       "include = [\"p\"]\n",
		"Include='a' # one\n":                  "Include=['a', \"p\"] # one\n",
		"include = [\"a\", \"b]\"]\n":          "include = [\"a\", \"b]\", \"p\"]\n",
		"include = [\n  'a', # it's ours\n]":   "include = [\n  'a', \"p\", # it's ours\n]",
		"[rules.a.options]\ninclude = ['a']\n": "include = [\"p\"]\n\n[rules.a.options]\ninclude = ['a']\n",
	} {
		if got, err := before.withInclude("p"); err != nil || got != want {
			t.Errorf("%q became %q, want %q: %v", before, got, want, err)
		}
	}
}

func FuzzWithInclude(f *testing.F) {
	for _, seed := range []string{"", "#", "\uFEFF", "include='a'", "include = [\r\n]", "a = [\n'include = [1]']", "[include]"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, before string) {
		after, err := manifest(before).withInclude("p")
		if err != nil {
			return
		}
		rest := string(after)
		for i := range len(before) {
			at := strings.IndexByte(rest, before[i])
			if at < 0 {
				t.Fatalf("%q has lost some of its text", after)
			}
			rest = rest[at+1:]
		}
	})
}

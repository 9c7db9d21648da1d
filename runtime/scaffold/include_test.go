package scaffold

import "testing"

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

package secret

import (
	"strings"
	"testing"
)

const prose = "risk-corroboration: src/auth/token.py:12 trips the auth gate.\nSee https://acme.io/keys, or pass a Bearer token."

func TestMask(t *testing.T) {
	random := newRandom()
	for _, c := range []struct{ text, want string }{
		{prose, prose},
		{"a ghp_‹a36› b\r\nAKIA‹U16› # planhooks:allow", "a [secret] b\r\n[secret] # planhooks:allow"},
		{`"log\nghp_‹a36›"`, `"log\n[secret]"`},
		{"E   DB_PASSWORD=‹a24›\n", "E   DB_PASSWORD=[secret]\n"},
		{"password:\r\n  ‹a24›\r\n", "password:\r\n  [secret]\r\n"},
		{"dial postgres://app:‹a8›@‹a8›@db.acme.io/x", "dial postgres://app:[secret]@db.acme.io/x"},
		{"a\n" + pemHeader + "\n‹b64›\n‹b6›==\n" + pemFooter + "\nb", "a\n[secret]\nb"},
		{"> " + pemHeader + "\n> ‹b64›\n> " + pemFooter + "\n", "> [secret]\n"},
		{pemHeader + "\n‹b64›\n‹b64›\nand then it was cut", "[secret]\nand then it was cut"},
		{"E  " + pemHeader + "\nE  ‹b64›\nE  ‹b64›\n2 failed", "E  [secret]\n2 failed"},
		{"its start was cut\n‹b64›\n‹b64›\n‹b10›==\n" + pemFooter + "\nb", "its start was cut\n[secret]\nb"},
		{`{"pem":"` + pemHeader + `\n‹b64›\n` + pemFooter + `\n"}`, `{"pem":"[secret]\n"}`},
	} {
		text := fill(random, c.text)
		if got := Mask(text); got != c.want {
			t.Errorf("Mask(%q) = %q, want %q", text, got, c.want)
		}
	}
}

func TestMaskNewKeepsWhatTheFileHad(t *testing.T) {
	random := newRandom()
	values := strings.NewReplacer("OLD", fill(random, "ghp_‹a36›"), "NEW", fill(random, "ghp_‹a36›"),
		"PEM", fill(random, pemHeader+"\r\n‹b64›\r\n"+pemFooter))
	for _, c := range []struct{ old, text, want string }{
		{"", "a NEW\nNEW # planhooks:allow\n", "a [secret]\nNEW # planhooks:allow\n"},
		{"a OLD", "a OLDand NEW", "a OLDand [secret]"},
		{"a OLD\n", "b OLD\nc NEW\na OLD\n", "b [secret]\nc [secret]\na OLD\n"},
		{"- [ ] rotate OLD\n", "- [x] rotate OLD\n", "- [x] rotate OLD\n"},
		{"a OLD\n", "a NEW\n", "a [secret]\n"},
		{"\uFEFFOLD\r\nPEM\r\n", "\uFEFFOLD\r\nNEW\r\nPEM\r\n", "\uFEFFOLD\r\n[secret]\r\nPEM\r\n"},
	} {
		if got := MaskNew("a.md", values.Replace(c.old), values.Replace(c.text)); got != values.Replace(c.want) {
			t.Errorf("%q to %q: got %q, want %q", c.old, c.text, got, c.want)
		}
	}
}

func TestMaskAllocatesNothingForProse(t *testing.T) {
	if n := testing.AllocsPerRun(10, func() { Mask(prose) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func FuzzMaskLeavesNothingToFind(f *testing.F) {
	random := newRandom()
	for _, s := range seeds() {
		f.Add(s.path, fill(random, s.template))
	}
	f.Fuzz(func(t *testing.T, path, text string) {
		for line := range strings.Lines(MaskNew(path, "", text)) {
			if found := Find(path, "", line); found != nil {
				t.Errorf("%q is left with %v", line, found)
			}
		}
	})
}

func BenchmarkMaskProse(b *testing.B) {
	for b.Loop() {
		Mask(prose)
	}
}

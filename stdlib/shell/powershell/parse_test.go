package powershell

import (
	"errors"
	"testing"
)

// A fault lies inside the text, and what comes before the unread part can be parsed by itself.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"git add a; if ($?) { git commit -m @'\nx\n'@ }\nb (", `$a.$b[0]::c("$(d) ${e}") -f 1.5, [int]@{f = 2}.f > g 2>&1; "`,
		"function f([int]$a = 1) { param($b) switch (a) { b { c } } }\na -b:c `\n‘d’ --% e | f <# g #>\n}",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, err := Parse(text)
		fault, ok := errors.AsType[*SyntaxError](err)
		if !ok {
			return
		}
		if fault.Line < 1 || fault.Column < 1 || fault.Unread > len(text) {
			t.Fatalf("the fault %+v is outside the text", *fault)
		}
		if _, err := Parse(text[:fault.Unread]); err != nil {
			t.Errorf("the part before %d: %v", fault.Unread, err)
		}
	})
}

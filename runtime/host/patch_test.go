package host

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"planhooks/runtime/event"
)

var patchCases = []struct {
	name, patch string
	want        []event.Change
}{
	{"add", "*** Begin Patch\n*** Add File: a b.txt\n+one\n+\n*** End Patch", []event.Change{{Path: "a b.txt", Content: new("one\n\n")}}},
	{"CRLF and stray spaces", "  *** Add File: a \r\n+one\r\n  *** Delete File: b\r\n", []event.Change{{Path: "a", Content: new("one\n")}, {Path: "b", Remove: true}}},
	{"hunks", "*** Update File: a\n@@ func f\n one\n\n-two\n+2\n@@\n-three\n four\n*** End of File\n\n*** End Patch\n", []event.Change{
		{Path: "a", Replacements: []event.Replacement{{Old: "one\n\ntwo\n", New: "one\n\n2\n"}, {Old: "three\nfour", New: "four"}}},
	}},
	{"no @@", "*** Update File: a\n-one\n", []event.Change{{Path: "a", Replacements: []event.Replacement{{Old: "one\n"}}}}},
	{"a hunk with no place", "*** Update File: a\n@@\n-a\n+b\n@@\n+more\n", []event.Change{{Path: "a"}}},
	{"move", "*** Update File: a\n*** Move to: b\n@@\n-one\n+two\n", []event.Change{{Path: "b"}, {Path: "a", Remove: true}}},
	{"headers in a file's text", "*** Update File: a\n *** Delete File: b\n+*** Add File: c\n", []event.Change{
		{Path: "a", Replacements: []event.Replacement{{Old: "*** Delete File: b\n", New: "*** Delete File: b\n*** Add File: c\n"}}},
	}},
	{"no patch", "hello\n*** Move to: x\n*** Add File:\n", nil},
}

func TestReadPatch(t *testing.T) {
	for _, c := range patchCases {
		if diff := cmp.Diff(c.want, readPatch(c.patch)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c.name, diff)
		}
	}
}

// No text before a file's section can hide that file.
func FuzzReadPatch(f *testing.F) {
	for _, c := range patchCases {
		f.Add(c.patch)
	}
	f.Fuzz(func(t *testing.T, patch string) {
		changes := readPatch(patch + "\n*** Delete File: last\n")
		if len(changes) == 0 || changes[len(changes)-1].Path != "last" {
			t.Fatalf("the last file is missing from %v", changes)
		}
		for _, change := range changes[:len(changes)-1] {
			if change.Path == "" || !strings.Contains(patch, change.Path) {
				t.Errorf("the patch does not name %q", change.Path)
			}
		}
	})
}

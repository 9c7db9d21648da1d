package host

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"planhooks/runtime/event"
)

const patched = "one\nfunc f\none\n\ntwo\nthree\nfour"

func readPatched(string) (string, bool) { return patched, true }

var patchCases = []struct {
	name, patch string
	want        []event.Change
}{
	{"add", "*** Begin Patch\n*** Add File: a b.txt\n+one\n+\n*** End Patch", []event.Change{{Path: "a b.txt", Content: new("one\n\n")}}},
	{"CRLF and stray spaces", "  *** Add File: a \r\n+one\r\n  *** Delete File: b\r\n", []event.Change{
		{Path: "a", Content: new("one\n")}, {Path: "b", Remove: true},
	}},
	{"hunks", "*** Update File: a\n@@ func f\n one\n\n-two\n+2\n@@\n-three\n four\n*** End of File\n\n*** End Patch\n", []event.Change{
		{Path: "a", Replacements: []event.Replacement{{Old: patched, New: "one\nfunc f\none\n\n2\nfour\n"}}},
	}},
	{"no @@", "*** Update File: a\n-one\n", []event.Change{{Path: "a", Replacements: []event.Replacement{{Old: "one\n"}}}}},
	{"a hunk that does not fit", "*** Update File: a\n@@\n-a\n+b\n@@\n+more\n", []event.Change{{Path: "a"}}},
	{"move", "*** Update File: a\n*** Move to: b\n@@\n-one\n+two\n", []event.Change{
		{Path: "b", Excerpts: []event.Replacement{{Old: "one\n", New: "two\n"}}}, {Path: "a", Remove: true},
	}},
	{"headers in a file's text", "*** Update File: a\n *** Delete File: b\n+*** Add File: c\n", []event.Change{
		{Path: "a", Replacements: []event.Replacement{{Old: "*** Delete File: b\n", New: "*** Delete File: b\n*** Add File: c\n"}}},
	}},
	{"no patch", "hello\n*** Move to: x\n*** Add File:\n", nil},
}

func TestReadPatch(t *testing.T) {
	for _, c := range patchCases {
		if diff := cmp.Diff(c.want, readPatch(c.patch, readPatched)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c.name, diff)
		}
	}
}

func TestHunksFindTheirPlace(t *testing.T) {
	const text = "A\nxx\nx\nB\nx\nC\nx\n"
	for _, c := range []struct{ name, body, want string }{
		{"after an anchor", "@@ B\n-x\n+y", "A xx x B y C x"},
		{"after two anchors", "@@ A\n@@ C\n-x\n+y", "A xx x B x C y"},
		{"whole lines only", "@@ A\n-x\n+y", "A xx y B x C x"},
		{"after the hunk before", "@@\n B\n+b\n@@\n-x\n+y", "A xx x B b y C x"},
		{"at the end", "@@\n-x\n+y\n" + endOfFile, "A xx x B x C y"},
		{"no quoted line", "@@ B\n+y", "A xx x B x C x y"},
		{"no such anchor", "@@ D\n-x\n+y", ""},
		{"not at the end", "@@\n-B\n" + endOfFile, ""},
		{"before its anchor", "@@ C\n-B", ""},
	} {
		got, fits := applyHunks(text, readHunks(strings.Split(c.body, "\n")))
		if got = strings.Join(strings.Fields(got), " "); got != c.want || fits != (c.want != "") {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, fits, c.want)
		}
	}
}

// No text before a file's section can hide that file.
func FuzzReadPatch(f *testing.F) {
	for _, c := range patchCases {
		f.Add(c.patch)
	}
	f.Fuzz(func(t *testing.T, patch string) {
		changes := readPatch(patch+"\n*** Delete File: last\n", readPatched)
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

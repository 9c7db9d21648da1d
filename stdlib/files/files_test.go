package files

import (
	"errors"
	"reflect"
	"strings"
	"testing"
)

func TestTextReadsAsSaved(t *testing.T) {
	for _, saved := range []string{"é\n", "é\r\n", "\uFEFFé\r\n", "\xff\xfe\xe9\x00\r\x00\n\x00"} {
		if got := Text([]byte(saved)); got != "é\n" {
			t.Errorf("%q reads as %q", saved, got)
		}
	}
	if got := string(SavedLike([]byte("\uFEFFa\r\n"), "a\nb\n")); got != "\uFEFFa\r\nb\r\n" {
		t.Errorf("saved as %q", got)
	}
}

func TestGlobs(t *testing.T) {
	for _, test := range []struct {
		globs Globs
		path  string
		want  bool
	}{
		{Globs{"*.go"}, "a/b.go", false},
		{Globs{"./src/"}, "src/a/b.go", true},
		{Globs{"**"}, ".github/ci.yml", true},
		{Globs{"!**/*_test.go", "src/**"}, "src/a_test.go", false},
		{Globs{"!docs/**"}, "a.go", true},
		{Globs{}, "a.go", false},
	} {
		if got := test.globs.Match(test.path); got != test.want {
			t.Errorf("%q on %s: got %v", test.globs, test.path, got)
		}
	}
	for _, bad := range []string{"", "!", "[a", strings.Repeat("{a,b}", 11)} {
		if _, err := NewGlobs([]string{bad}); err == nil {
			t.Errorf("%q passes for a glob", bad)
		}
	}
}

var frontMatters = []struct {
	text      string
	fields    map[string]any
	body      string
	faultLine int
}{
	{text: "# Title\n---\n", body: "# Title\n---\n"},
	{text: "\n--- \nPlanning: true\n---\nBody", fields: map[string]any{"planning": true}, body: "Body"},
	{text: "---\n---\n", fields: map[string]any{}},
	{text: "---\na: &a [x]\nb: *a\n---", fields: map[string]any{"a": []any{"x"}, "b": []any{"x"}}},
	{text: "\n---\na: 1\n", faultLine: 2},
	{text: "---\na: 1\nb: [\n---\n", faultLine: 3},
	{text: "---\na: " + strings.Repeat("[", maxFrontMatter) + "\n---\n", faultLine: 1},
}

func TestFrontMatter(t *testing.T) {
	for _, test := range frontMatters {
		fields, body, err := FrontMatter(test.text)
		if fault, ok := errors.AsType[*Error](err); ok && fault.Line == test.faultLine {
			continue
		}
		if err != nil || test.faultLine != 0 || body != test.body || !reflect.DeepEqual(fields, test.fields) {
			t.Errorf("%.40q: got %v, %q, %v", test.text, fields, body, err)
		}
	}
}

func FuzzFrontMatter(f *testing.F) {
	for _, test := range frontMatters[:len(frontMatters)-1] {
		f.Add(test.text)
	}
	f.Add("---\n? !!map {a: !!binary x}\n<<: *b\nc: |\n  d\n---\n")
	f.Fuzz(func(t *testing.T, text string) {
		_, body, err := FrontMatter(text)
		if fault, ok := errors.AsType[*Error](err); err != nil && (!ok || fault.Line < 1) {
			t.Errorf("a fault without a line: %v", err)
		}
		if !strings.HasSuffix(text, body) {
			t.Errorf("the body %q is not the end of the text", body)
		}
	})
}

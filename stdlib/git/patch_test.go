package git

import (
	"strings"
	"testing"
)

func FuzzParseDiff(f *testing.F) {
	f.Add(":100644 100644 a b M\x00f\x00\x00diff --git a/f b/f\n@@ -1 +1,2 @@\n-a\n+b\r\n+c\n\\ No newline\n#\n")
	f.Add(":100644 100644 a b R90\x00f\x00g\x00:100644 120000 a b T\x00h\x00\x00diff --git \nBinary files \ndiff --git \ndiff --git \n")
	f.Fuzz(func(t *testing.T, text string) {
		entries, rest, err := parseDiff(text)
		if err != nil {
			return
		}
		if !strings.HasSuffix(text, rest) {
			t.Error("the rest does not end the input")
		}
		for _, change := range changesOf(entries) {
			if change.Path == "" {
				t.Error("a change has no path")
			}
			for _, line := range append(change.Added, change.Removed...) {
				if strings.ContainsAny(line.Text, "\n\x00") || strings.HasSuffix(line.Text, "\r") {
					t.Errorf("line %q is not one clean line", line.Text)
				}
			}
		}
	})
}

package engine

import (
	"regexp"
	"strings"
	"testing"
)

// FuzzBetween compares with a plain count: a text adds each line as often as it has it more than the old one.
func FuzzBetween(f *testing.F) {
	f.Add("a\nb\n", "b\r\n a\na")
	f.Add("\uFEFFa", "a\n\na b")
	patterns := linePatterns{regexp.MustCompile("a")}
	f.Fuzz(func(t *testing.T, before, after string) {
		surplus, now := map[string]int{}, numbered(after)
		for _, line := range now {
			surplus[strings.TrimSpace(line.Text)]++
		}
		for _, line := range numbered(before) {
			surplus[strings.TrimSpace(line.Text)]--
		}
		for _, line := range patterns.between(before, after) {
			text := strings.TrimSpace(line.Text)
			if surplus[text]--; surplus[text] < 0 || now[line.Number-1] != line {
				t.Errorf("%+v is no new line", line)
			}
		}
		for text, count := range surplus {
			if count > 0 && strings.Contains(text, "a") {
				t.Errorf("%q was missed", text)
			}
		}
	})
}

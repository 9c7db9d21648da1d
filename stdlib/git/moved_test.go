package git

import "testing"

// It tries every patch of seven lines.
func TestLineAfter(t *testing.T) {
	patches := []string{""}
	for len(patches[0]) < 7 {
		patches = append(patches[1:], patches[0]+"+", patches[0]+"-", patches[0]+" ")
	}
	for _, patch := range patches {
		var e entry
		want, oldLine, newLine := map[int]int{}, 1, 1
		for _, marker := range patch {
			switch marker {
			case '+':
				e.added = append(e.added, Line{Number: newLine})
				newLine++
			case '-':
				e.removed, want[oldLine] = append(e.removed, Line{Number: oldLine}), oldLine
				oldLine++
			default:
				want[oldLine] = newLine
				oldLine, newLine = oldLine+1, newLine+1
			}
		}
		for old, number := range want {
			if got := e.lineAfter(old); got != number {
				t.Fatalf("under %q line %d became %d, want %d", patch, old, got, number)
			}
		}
	}
}

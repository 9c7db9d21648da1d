package anyof

import "testing"

func TestWord(t *testing.T) {
	const list = " --force -f  rm rmdir"
	for word, want := range map[string]bool{
		"--force": true, "-f": true, "rm": true, "rmdir": true,
		"": false, " ": false, "force": false, "dir": false, "r": false, "rm rmdir": false, " rm": false,
	} {
		if got := Word(word, list); got != want {
			t.Errorf("Word(%q) = %v, want %v", word, got, want)
		}
	}
}

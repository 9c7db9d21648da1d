package shell

import (
	"slices"
	"strings"
	"testing"
)

func TestGuess(t *testing.T) {
	dir := scratch(t)
	for _, tc := range []struct {
		dialect       Dialect
		line          string
		files, starts string // those that may be written; a pattern that must match
	}{
		{Bash, `rm "a.txt"; echo 'oops`, "a.txt", "rm"},
		{Bash, "cd src\nif x; then git push --force; frob --to=x.go", "src/x.go", "git push --force"},
		{Bash, "frob a.txt\nf=b.txt\n) rm -r $f src", "b.txt src", "rm -r"},
		{Bash, "cat a.txt | grep b.txt > c; ls src (", "c", "cat"},
		{Bash, `sh -c 'frob b.txt "'`, "b.txt", "frob"},
		{Bash, `sh -c "echo $X; fi; rm a.txt"`, "a.txt", "rm"},
		{Bash, strings.Repeat("( ", 200) + "rm a.txt", "a.txt", "rm"},
		{PowerShell, `Get-Content a.txt; if ($?) { del src\x.go; gc b.txt`, "src/x.go", "Remove-Item"},
		{PowerShell, `"C:\Git\git.exe" push`, "C:/Git/git.exe", "git push"},
	} {
		if _, err := tc.dialect.Parse(tc.line, dir); err == nil {
			t.Errorf("%q can be read", tc.line)
		}
		script := tc.dialect.Guess(tc.line, dir)
		files := strings.Fields(strings.NewReplacer("-", "", "/**", "").Replace(describeWrites(script, dir)))
		slices.Sort(files)
		if got := strings.Join(slices.Compact(files), " "); got != tc.files {
			t.Errorf("%q: got the files %q, want %q", tc.line, got, tc.files)
		}
		if !slices.ContainsFunc(script.Commands, func(c Command) bool { return Match([]string{tc.starts}, c) }) {
			t.Errorf("%q: no %s in %q", tc.line, tc.starts, describe(script, dir))
		}
	}
}

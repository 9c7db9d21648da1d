package shell

import (
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// TestZshChangesJustWhatIsReported has zsh itself confirm each case, where it is installed.
func TestZshChangesJustWhatIsReported(t *testing.T) {
	t.Setenv("SHELL", "/bin/zsh")
	for _, tc := range [][2]string{
		{"for f in a b; rm $f.txt; touch c", "-a.txt -b.txt c"},
		{"for f in a b\n  touch $f && touch $f$f\ntouch c", "a aa b bb c"},
		{"for f (*.txt) rm $f", "-a.txt -b.txt"},
		{"for f (a b) { touch $f; rm $f.txt }; touch c", "a -a.txt b -b.txt c"},
		{"for f ($(echo a b)); do touch $f; done", "a b"},
		{"for a in 1 2; for b (3 4) touch $a$b", "13 14 23 24"},
		{"for a in 1; do for b in 2; touch $a$b; done; for c in 3; touch $c", "12 3"},
		{"echo 'for x in y; z'; (for f in a; touch $f); echo $(for f (b) touch $f)", "a b"},
		{"for ((i = 0; i < 2; i++)) touch c", "c"},
		{"foreach f (a b)\n  touch $f\nend\ntouch c", "a b c"},
		{"repeat 2 touch c; repeat 2 { touch d; cp a.txt e }; repeat 2; do touch f; done", "c d e f"},
		{"if [[ -f a.txt ]] rm a.txt; while [[ -f b.txt ]] { rm b.txt }", "-a.txt -b.txt"},
		{"if [[ -f x ]] { : } elif (( 0 )) { : } else { touch c }", "c"},
		{"{ touch c } always { touch d }; () { touch e }", "c d e"},
		{"echo x >! a.txt; echo x >>! b.txt; echo x &>! c; { echo } >!d; echo >| e; echo >>| f; echo >&! g", "a.txt +b.txt c d e +f g"},
		{"=rm a.txt; nocorrect noglob rm b.txt", "-a.txt -b.txt"},
		{"rm *.txt(N) *.none(N)", "-a.txt -b.txt"},
		{"rm *.txt(D)", "-.hidden.txt -a.txt -b.txt"},
		{"rm *(.); rm -r src/*(/)", "-a.txt -b.txt -src/sub/**"},
		{"rm **/*.go", "-src/x.go -src/sub/y.go"},
	} {
		dir := scratch(t)
		script, before := parse(t, tc[0], dir), snapshot(t, dir)
		if got := describeWrites(script, dir); got != tc[1] || script.Plain {
			t.Errorf("%q\n got %q\nwant %q", tc[0], got, tc[1])
		}
		zsh := exec.Command("zsh", "-fc", tc[0])
		if zsh.Err != nil {
			continue
		}
		zsh.Dir, zsh.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir}
		if said, err := zsh.CombinedOutput(); err != nil {
			t.Errorf("%q: %v: %s", tc[0], err, said)
		}
		after := snapshot(t, dir)
		for _, path := range slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after)) {
			if changed := before[path] != after[path]; changed != reports(script, path) {
				t.Errorf("%q: zsh changed %s: %v", tc[0], path, changed)
			}
		}
	}
}

func TestZshWordsThatAreNotWorkedOut(t *testing.T) {
	dir := scratch(t)
	line := "f=a.txt; a *.txt(om[1]) ${(U)f} ${f:r} src/(x|y).go"
	if got := describe(parse(t, line, dir), dir); got != "a,?,?,?,?" {
		t.Errorf("got %q", got)
	}
	if _, err := Parse(strings.Repeat("for f (a) b\n", maxRewrites+1), dir); err == nil {
		t.Error("there is no limit to the rewrites")
	}
}

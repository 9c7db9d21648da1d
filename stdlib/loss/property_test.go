package loss_test

import (
	"os"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"planhooks/stdlib/git/gittest"
	"planhooks/stdlib/loss"
	"planhooks/stdlib/loss/losstest"
)

// TestLossesAreWhatIsReallyLost runs generated lines for real. PLANHOOKS_SEEDS asks for more of them.
func TestLossesAreWhatIsReallyLost(t *testing.T) {
	seeds, err := strconv.Atoi(os.Getenv("PLANHOOKS_SEEDS"))
	if err != nil {
		seeds = 50
	}
	var harmful, harmless atomic.Int64
	t.Run("seed", func(t *testing.T) {
		for seed := range seeds {
			t.Run(strconv.Itoa(seed), func(t *testing.T) {
				t.Parallel()
				if compareWithRun(t, losstest.Generate(seed)) {
					harmful.Add(1)
				} else {
					harmless.Add(1)
				}
			})
		}
	})
	t.Logf("%d lines lost something, and %d did not", harmful.Load(), harmless.Load())
	if min(harmful.Load(), harmless.Load()) < (harmful.Load()+harmless.Load())/5 {
		t.Error("too few of one kind to show anything")
	}
}

func compareWithRun(t *testing.T, c losstest.Case) (harmful bool) {
	dir := gittest.Scratch(t, c.Setup)
	t.Logf("%s\n%s\n$ %s", gittest.Sh(t, dir, "git status -s --ignored; git log --all --format='%h %d %s'"), "", c.Line)
	untouched, before := gittest.Snapshot(t, dir), losstest.Marks(t, dir)
	losses := find(t, dir, c.Line)
	gittest.Equal(t, "changes to the repo", cmp.Diff(untouched, gittest.Snapshot(t, dir)), "")
	said := make([][]string, len(losses))
	for i, one := range losses {
		said[i] = marksOf(t, one)
	}

	out, _ := gittest.TrySh(t, dir, c.Line)
	t.Log(out)
	after := losstest.Marks(t, dir)
	lost := slices.DeleteFunc(before, func(mark string) bool { return slices.Contains(after, mark) })
	for i, marks := range said {
		if !slices.ContainsFunc(marks, func(mark string) bool { return slices.Contains(lost, mark) }) {
			t.Errorf("said, but not lost: %s", describe(dir, losses[i:i+1]))
		}
	}
	for _, mark := range lost {
		if !slices.Contains(slices.Concat(said...), mark) {
			t.Errorf("lost, but not said: %s of\n%s\nsaid: %s", mark, c.Setup, describe(dir, losses))
		}
	}
	return len(lost) > 0
}

// marksOf returns the marks in what a loss names.
func marksOf(t *testing.T, one loss.Loss) []string {
	script := map[loss.Kind]string{
		loss.Staged:  "git cat-file blob " + one.Object,
		loss.Stash:   "git rev-list --objects " + one.Object + " | cut -d' ' -f1 | git cat-file --batch",
		loss.Commits: "git log -p -" + strconv.Itoa(one.Count) + " " + one.Object,
	}[one.Kind]
	if script == "" {
		return losstest.MarksUnder(t, one.Path)
	}
	return losstest.MarksIn(gittest.Sh(t, one.Repo, script))
}

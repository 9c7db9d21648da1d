package testscripts

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"planhooks/stdlib/loss/losstest"
)

// TestNothingIsLostForGood runs generated lines for real, also those that got a question, and then undo.
// In two of three cases the work is the session's own. PLANHOOKS_SEEDS asks for more of them.
func TestNothingIsLostForGood(t *testing.T) {
	seeds, err := strconv.Atoi(os.Getenv("PLANHOOKS_SEEDS"))
	if err != nil {
		seeds = 45
	}
	var harmless, asked, saved atomic.Int64
	t.Run("seed", func(t *testing.T) {
		for seed := range seeds {
			t.Run(strconv.Itoa(seed), func(t *testing.T) {
				t.Parallel()
				switch lost, stopped := runAndUndo(newProject(t), losstest.Generate(seed), seed%3 != 0); {
				case !lost:
					harmless.Add(1)
				case stopped:
					asked.Add(1)
				default:
					saved.Add(1)
				}
			})
		}
	})
	counts := []int64{harmless.Load(), asked.Load(), saved.Load()}
	t.Logf("%d lines lost nothing, %d got a question and %d were let go with a copy", counts[0], counts[1], counts[2])
	if slices.Min(counts) < (counts[0]+counts[1]+counts[2])/10 {
		t.Error("too few of one kind to show anything")
	}
}

func runAndUndo(p *project, c losstest.Case, isSessionsOwn bool) (lostAny, stopped bool) {
	if isSessionsOwn {
		p.startSession()
	}
	p.sh(c.Setup)
	p.startSession()
	marks, before := losstest.Marks(p, p.dir), p.files()
	decision, answer := p.send("PreToolUse", bashInput(c.Line))
	out, _ := p.try(c.Line)
	p.Logf("%s\n$ %s\n%s%s", c.Setup, c.Line, answer, out)

	lost := without(marks, losstest.Marks(p, p.dir))
	lostAny, stopped = len(lost) > 0, decision != ""
	switch {
	case !lostAny && answer != "":
		p.Error("nothing was lost, yet the rule spoke")
	case lostAny && !stopped && !isSessionsOwn:
		p.Error("the person's work went without a question")
	case stopped && isSessionsOwn && !strings.Contains(c.Line, "../outside") && !strings.Contains(answer, "history"):
		p.Error("the session's own work got a question")
	}
	if !lostAny {
		return lostAny, stopped
	}
	between := losstest.Marks(p, p.dir)
	p.Log(p.sh("planhooks undo"))
	after := p.files()
	for path, was := range before {
		if len(without(losstest.MarksIn(was), between)) > 0 && after[path] != was {
			p.Errorf("%s was %q, and is %q", path, was, after[path])
		}
	}
	now := losstest.Marks(p, p.dir)
	if missing := without(lost, now); len(missing) > 0 {
		p.Errorf("%v are not back", missing)
	}
	// What undo has overwritten is in a copy of its own, which is the newest.
	if overwritten := without(between, now); len(overwritten) > 0 {
		p.sh(`planhooks undo "$(planhooks undo --list | sed -n '1s/ .*//p')"`)
		if missing := without(overwritten, losstest.Marks(p, p.dir)); len(missing) > 0 {
			p.Errorf("undo has lost %v", missing)
		}
	}
	return lostAny, stopped
}

// startSession waits until the clock of files, which is coarser, has passed the start.
func (p *project) startSession() {
	p.send("SessionStart", object{"source": "startup"})
	time.Sleep(15 * time.Millisecond)
}

func without(all, some []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(one string) bool { return slices.Contains(some, one) })
}

// files gives the mode and the bytes of all in the home folder, but for git's own.
func (p *project) files() map[string]string {
	all := map[string]string{}
	must(p, filepath.Walk(p.home, func(path string, info fs.FileInfo, err error) error {
		if err != nil || info.Name() == ".git" && info.IsDir() {
			return fs.SkipDir
		}
		data, _ := os.ReadFile(path)
		if target, err := os.Readlink(path); err == nil {
			data = []byte(target)
		}
		all[path] = fmt.Sprintf("%s %s", info.Mode(), data)
		return nil
	}))
	return all
}

func (p *project) expectFiles(want map[string]string) {
	p.Helper()
	got := p.files()
	for path := range got {
		if _, known := want[path]; !known {
			p.Errorf("%q is new", path)
		}
	}
	for path, was := range want {
		if got[path] != was {
			p.Errorf("%q was %.40q, and is %.40q", path, was, got[path])
		}
	}
}

func TestUndoKeepsModesLinksAndNames(t *testing.T) {
	p := newProject(t)
	p.sh("git init -q; put pkg/committed.py x; save")
	p.startSession()
	p.sh(`cd pkg; put run.sh x; chmod 750 run.sh; put locked x; chmod 400 locked; : > __init__.py; ln -s nowhere broken; ln -s .. up
		put private/a x; chmod 700 private; put 'with space' x; put './-dash' x; put 'é"\' x; put "$(printf 'two\nlines')" x
		put "$(printf 'latin\351')/a" x 2>/dev/null || true`)
	before := p.files()
	if decision, answer := p.send("PreToolUse", bashInput("rm -rf pkg")); decision != "" {
		t.Fatal(answer)
	}
	p.sh("rm -rf pkg; planhooks undo")
	p.expectFiles(before)
	if open := p.sh(`find "$XDG_STATE_HOME/planhooks/copies" \( -perm -004 -o -perm -040 \)`); open != "" {
		t.Errorf("others may read %s", open)
	}
}

// TestKilledUndoLosesNothing kills undo as soon as it has replaced a first file.
func TestKilledUndoLosesNothing(t *testing.T) {
	p := newProject(t)
	p.sh("git init -q; put a a; save")
	p.startSession()
	const fill = "mkdir -p new; for n in $(seq 1000 1600); do echo %s $n > new/$n; done"
	p.sh(fmt.Sprintf(fill, "first"))
	first := p.files()
	p.send("PreToolUse", bashInput("rm -r new"))
	p.sh(fmt.Sprintf(fill, "second"))
	second := p.files()

	undo := exec.Command(binary, "undo")
	undo.Dir, undo.Env = p.dir, p.env
	must(t, undo.Start())
	for range 100_000 {
		if data, _ := os.ReadFile(filepath.Join(p.dir, "new", "1000")); strings.HasPrefix(string(data), "first") {
			break
		}
		time.Sleep(100 * time.Microsecond)
	}
	_ = undo.Process.Kill()
	_ = undo.Wait()
	for path, now := range p.files() {
		if now != first[path] && now != second[path] && !strings.Contains(path, ".planhooks-undo-") {
			t.Errorf("%s is torn: %q", path, now)
		}
	}
	overwritten, _, _ := strings.Cut(p.sh("planhooks undo --list"), " ")
	p.sh("planhooks undo")
	p.expectFiles(first)
	p.sh("planhooks undo " + overwritten)
	p.expectFiles(second)
}

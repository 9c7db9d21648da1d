//go:build unix

package testscripts

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"
)

// newBusyProject has a session that has made the files which the script writes.
func newBusyProject(t *testing.T, script string) *project {
	t.Parallel()
	p := newProject(t)
	p.sh("git init -q; put a a; save")
	p.startSession()
	p.sh(script)
	return p
}

func (p *project) copyIDs() []string {
	return regexp.MustCompile(`(?m)^[0-9a-f]{6}\b`).FindAllString(p.sh("planhooks undo --list"), -1)
}

func TestFaultManySavesAtOnce(t *testing.T) {
	p := newBusyProject(t, "for n in $(seq 0 63); do put new/$n $n; done")
	before := p.files()
	var hooks sync.WaitGroup
	for i := range 64 {
		hooks.Go(func() {
			// A slow machine may lead to a question, but never to a line that runs without a copy.
			for decision := "ask"; decision != "" && !t.Failed(); {
				var answer string
				if decision, answer = p.send("PreToolUse", bashInput(fmt.Sprint("rm new/", i))); decision != "" && !strings.Contains(answer, "too long") {
					t.Error(answer)
				}
			}
		})
	}
	hooks.Wait()
	p.sh("rm -r new; for id in " + strings.Join(p.copyIDs(), " ") + "; do planhooks undo $id & done; wait")
	p.expectFiles(before)
}

func TestFaultKilledSaveIsWholeOrAbsent(t *testing.T) {
	p := newBusyProject(t, "mkdir new; for n in $(seq 500); do echo $n > new/$n; done")
	before := p.files()
	for round := range 15 {
		hook := p.hook("", "PreToolUse", bashInput("rm -r new"))
		must(t, hook.Start())
		time.Sleep(time.Duration(3*round) * time.Millisecond)
		_ = hook.Process.Kill()
		_ = hook.Wait()
	}
	p.send("PreToolUse", bashInput("rm -r new"))
	if list := p.sh("planhooks undo --list"); strings.Contains(list, "cannot be read") || len(p.copyIDs()) == 0 {
		t.Error(list)
	}
	for _, id := range p.copyIDs() {
		p.sh("rm -r new; planhooks undo " + id)
		p.expectFiles(before)
	}
}

func TestFaultUndoOnAFullDisk(t *testing.T) {
	p := newBusyProject(t, "seq 5000 > data")
	first := p.files()
	p.send("PreToolUse", bashInput("rm data"))
	// The limit stops the copy of what is in the way, and then the file that comes back.
	for _, inTheWay := range []string{"seq 6000 > data", "echo small > data"} {
		p.sh(inTheWay)
		second := p.files()
		if out, err := p.try("trap '' XFSZ; ulimit -f 4; planhooks undo"); err == nil || !strings.Contains(out, "too large") {
			t.Errorf("want a failure that names its cause, got %v: %s", err, out)
		}
		p.expectFiles(second)
	}
	p.sh("planhooks undo")
	p.expectFiles(first)
}

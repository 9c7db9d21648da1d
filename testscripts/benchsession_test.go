package testscripts

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"
)

// BenchmarkSession times the real binary under a session plan. Each run alternates with its yardstick, and x is the ratio of their medians.
//
//	go test ./testscripts -run '^$' -bench Session
func BenchmarkSession(b *testing.B) {
	b.Run("check-to-edit", func(b *testing.B) {
		s := newPlanSession(b, 200)
		compare(b, "x", func() time.Duration { return s.check("go test ./...") }, func() time.Duration { return s.edit(0) })
	})
	b.Run("late-to-early", func(b *testing.B) {
		early, late := newPlanSession(b, 200), newPlanSession(b, 200)
		for i := range 2500 {
			late.edit(i % 200)
			late.check(fmt.Sprintf("go test -run T%d ./...", i))
		}
		both := func(s planSession) func() time.Duration {
			return func() time.Duration { return s.edit(0) + s.check("go test ./...") }
		}
		compare(b, "x", both(late), both(early))
	})
	for _, branch := range []string{"main", "wip"} {
		b.Run("many-specs-to-few/"+branch, func(b *testing.B) {
			edit := func(specCount int) func() time.Duration {
				s := newLaneSession(b, specCount, branch)
				return func() time.Duration { return s.edit(0) }
			}
			compare(b, "x", edit(500), edit(5))
		})
	}
	b.Run("save-late-to-early", func(b *testing.B) {
		early, late := newPlanSession(b, 200), newPlanSession(b, 200)
		for i := range 5000 {
			late.save(i % 200)
		}
		if list, _ := late.timed("", binary, "undo", "--list"); !strings.Contains(list, "f199.go") {
			b.Fatalf("no copy was saved:\n%s", list)
		}
		compare(b, "x", func() time.Duration { return late.save(0) }, func() time.Duration { return early.save(0) })
	})
	b.Run("to-git-status", benchLargeRepo)
}

// benchLargeRepo times the events that must ask git, beside one git status.
func benchLargeRepo(b *testing.B) {
	s := newPlanSession(b, 100_000)
	status := func() time.Duration {
		_, took := s.timed("", "git", "status")
		return took
	}
	b.Run("stop", func(b *testing.B) {
		compare(b, "x", func() time.Duration {
			s.approve()
			s.edit(0)
			s.check("go test ./...")
			return s.expect("`go test ./...` passed", "Stop", nil)
		}, status)
	})
	s.edit(0)
	s.run("git", "add", "-A")
	s.edit(1)
	for _, line := range []string{"git reset --hard", "git checkout -- .", "git clean -fd", "git commit -m Step", "git commit -am Step"} {
		b.Run(line, func(b *testing.B) {
			compare(b, "x", func() time.Duration { return s.expect("", "PreToolUse", bashInput(line)) }, status)
		})
	}
}

// planSession is a session with a plan from plan mode, in a repo with the presets plans and safety.
type planSession struct{ *benchRepo }

func newPlanSession(b *testing.B, fileCount int) planSession {
	s := planSession{newBenchRepo(b, binary, fileCount, 1)}
	s.run("git", "rm", "-rq", "specs", "planning", "planhooks.toml")
	s.run(s.binary, "init")
	s.commit()
	s.send("SessionStart", object{"source": "startup"})
	s.approve()
	return s
}

// newLaneSession has one active plan among shipped ones, on a branch that names none.
func newLaneSession(b *testing.B, specCount int, branch string) planSession {
	s := planSession{newBenchRepo(b, binary, 200, 1)}
	s.run("git", "checkout", "-qB", "main")
	s.run("git", "rm", "-rq", "specs", "planning", "planhooks.toml")
	s.run(binary, "init", "--preset", "plans", "--preset", "lanes")
	for i, status := range append([]string{"active"}, slices.Repeat([]string{"shipped"}, specCount-1)...) {
		s.write(fmt.Sprintf("specs/s%d/PLAN.md", i), "---\nstatus: "+status+"\n---\n### Task 1.1 — Sum\n- **Files:** src/p0/f0.go\n")
	}
	s.commit()
	s.run("git", "checkout", "-qB", branch)
	return s
}

func (s planSession) approve() {
	plan := "# Prices\n" + strings.Repeat("Some words about the work.\n", 100) + "## Files to modify\n- `src/p0/f0.go`\n"
	s.send("UserPromptSubmit", object{"prompt": "Implement the following plan:\n\n" + plan})
}

func (s planSession) edit(file int) time.Duration {
	path := s.write(fmt.Sprintf("src/p%d/f%d.go", file/100, file), goSource(time.Now().Nanosecond()))
	_, took := s.send("PostToolUse", toolInput("Edit", object{"file_path": path, "old_string": "count", "new_string": "amount"}))
	return took
}

func (s planSession) check(command string) time.Duration {
	_, took := s.send("PostToolUse", ranInput(command+" 2>&1 | tail -100"))
	return took
}

// save has work-guard copy a file that the session has changed.
func (s planSession) save(file int) time.Duration {
	s.edit(file)
	return s.expect("", "PreToolUse", bashInput(fmt.Sprintf("rm src/p%d/f%d.go", file/100, file)))
}

// expect times an event whose answer must have a text, and stop nothing.
func (s planSession) expect(text, event string, fields object) time.Duration {
	output, took := s.send(event, fields)
	if !strings.Contains(output, text) || strings.Contains(output, "permissionDecision") {
		s.b.Fatalf("this is not the path to time:\n%s", output)
	}
	return took
}

func (s planSession) send(event string, fields object) (string, time.Duration) {
	payload := object{"hook_event_name": event, "session_id": "bench", "cwd": s.root}
	maps.Copy(payload, fields)
	return s.timed(toJSON(payload), s.binary, "hook")
}

//go:build unix

package testscripts

import (
	"fmt"
	"maps"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"
)

const pendingEntry = "put specs/cart/ESCALATIONS.md '## E001' '- question: Drop it?' '- decision: pending'"

// newPlannedProject has a session that has carried out a plan from plan mode, but run no check yet.
func newPlannedProject(t *testing.T) *project {
	t.Parallel()
	p := newProject(t)
	p.sh("git init -qb feat/cart; put planhooks.toml '[rules.done-check]' '[rules.escalation-gate]'; put cart.go 'package a'; save")
	p.startSession()
	p.send("UserPromptSubmit", object{"prompt": "Implement the following plan:\n\n# Cart\n## Files to modify\n- cart.go\n"})
	p.sh("put cart.go 'package cart'")
	p.send("PostToolUse", p.cartEdit())
	return p
}

func (p *project) cartEdit() object {
	return toolInput("Edit", object{"file_path": p.dir + "/cart.go", "old_string": "a", "new_string": "cart"})
}

// hook prepares a hook. The prefix is shell that comes before it.
func (p *project) hook(prefix, name string, fields object) *exec.Cmd {
	payload := object{"hook_event_name": name, "session_id": "s", "cwd": p.dir}
	maps.Copy(payload, fields)
	command := exec.Command("sh", "-c", prefix+" exec planhooks hook")
	command.Dir, command.Env, command.Stdin = p.dir, p.env, strings.NewReader(toJSON(payload))
	return command
}

func (p *project) sendAtOnce(count int, name string, fields func(int) object) {
	var hooks sync.WaitGroup
	for i := range count {
		hooks.Go(func() { p.send(name, fields(i)) })
	}
	hooks.Wait()
}

func (p *project) expectAnswer(name string, fields object, want string) {
	p.Helper()
	if _, answer := p.send(name, fields); !strings.Contains(answer, want) || want == "" && answer != "" {
		p.Errorf("%s: want %q, got %q", name, want, answer)
	}
}

func TestFaultManyChecksAtOnce(t *testing.T) {
	p := newPlannedProject(t)
	p.sendAtOnce(64, "PostToolUse", func(i int) object { return ranInput(fmt.Sprintf("go test ./p%d/", i)) })
	if lines := p.sh(`cat "$XDG_STATE_HOME"/planhooks/sessions/*.log.v1 | grep -c '^{.*"go test ./p.*}$'`); lines != "64\n" {
		t.Errorf("%s of 64 checks were kept", lines)
	}
	p.expectAnswer("Stop", nil, "1 of 1 planned files changed")
}

func TestFaultManyCallsAtOnce(t *testing.T) {
	for closed, want := range map[int]string{63: "written while a tool call ran", 64: ""} {
		t.Run(fmt.Sprint(closed, " have ended"), func(t *testing.T) {
			p := newPlannedProject(t)
			call := func(i int) object { return bashInput(fmt.Sprint("sh job.sh ", i)) }
			p.sendAtOnce(64, "PreToolUse", call)
			p.sendAtOnce(closed, "PostToolUse", call)
			p.sh(strings.Replace(pendingEntry, "pending", "approve", 1))
			p.expectAnswer("PreToolUse", p.cartEdit(), want)
		})
	}
}

func TestFaultKilledRecords(t *testing.T) {
	p := newPlannedProject(t)
	for round := range 40 {
		hook := p.hook("", [...]string{"PreToolUse", "PostToolUse"}[round%2], ranInput("go test ./..."))
		must(t, hook.Start())
		time.Sleep(time.Duration(round) * 200 * time.Microsecond)
		_ = hook.Process.Kill()
		_ = hook.Wait()
	}
	p.send("PostToolUse", ranInput("go test ./..."))
	p.expectAnswer("Stop", nil, "Cart: 1 of 1 planned files changed; `go test ./...` passed")
}

func TestFaultRecordsOnAFullDisk(t *testing.T) {
	const full = "trap '' XFSZ; ulimit -f 0;"
	p := newPlannedProject(t)
	if out, err := p.hook(full, "PostToolUse", ranInput("go vet ./...")).CombinedOutput(); err != nil || len(out) > 0 {
		t.Errorf("want silence, got %v: %s", err, out)
	}
	p.sh(pendingEntry)
	if out, err := p.hook(full, "PreToolUse", p.cartEdit()).CombinedOutput(); err != nil || !strings.Contains(string(out), "E001 is pending") {
		t.Errorf("want the entry to hold, got %v: %s", err, out)
	}
	p.sh("planhooks decide E001 reject")
	p.send("PostToolUse", ranInput("go test ./..."))
	p.expectAnswer("Stop", nil, "`go test ./...` passed")
}

package testscripts

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// BenchmarkSpeed times the real binary with every built-in rule on. Each run
// alternates with an empty Go program, and x-empty is the ratio of their medians.
//
//	go test ./testscripts -run '^$' -bench Speed/small
func BenchmarkSpeed(b *testing.B) {
	b.Run("small", func(b *testing.B) {
		repo := newBenchRepo(b, 200, 100)
		timer := newTimer(repo)
		timer.events()
		timer.hosts()
		timer.commands()
	})
	b.Run("large", func(b *testing.B) {
		repo := newBenchRepo(b, 100_000, 500)
		timer := newTimer(repo)
		timer.events()
		timer.commands()
		timer.extremes()
	})
}

type timer struct {
	*benchRepo
	empty, peak string
}

func newTimer(repo *benchRepo) timer {
	empty, err := build(repo.tmp, "empty", "./testdata/empty")
	t := timer{benchRepo: repo, empty: empty}
	if err == nil && runtime.GOOS == "linux" {
		t.peak, err = build(repo.tmp, "peak", "./testdata/peak")
	}
	must(repo.b, err)
	return t
}

func (t timer) events() {
	t.time("floor", "{}", "hook")
	t.hook("read", "PreToolUse", toolInput("Read", object{"file_path": t.root + "/src/cart.go"}))
	t.hook("shell", "PreToolUse", bashInput("ls -la src | head -5"))
	t.hook("build", "PreToolUse", bashInput("go test ./..."))
	t.hook("before-edit", "PreToolUse", t.edit("src/cart.go"))
	t.hook("after-edit", "PostToolUse", t.edit("src/cart.go"))
	t.hook("approve", "PermissionRequest", t.edit(".agents/sessions/da-1/notes.md"))
	t.hook("prompt", "UserPromptSubmit", object{"prompt": "Add coupon codes to the cart"})
	t.hook("start", "SessionStart", object{"source": "startup"})
	t.hook("stop", "Stop", nil)
	t.hook("end", "SessionEnd", object{"reason": "logout"})
	t.hook("render-plan", "PostToolUse", t.edit("specs/cart/PLAN.md"))

	t.run("git", "checkout", "-qb", "names-no-spec")
	t.hook("before-edit-unnamed", "PreToolUse", t.edit("src/cart.go"))
	t.hook("after-edit-unnamed", "PostToolUse", t.edit("src/cart.go"))
	t.run("git", "checkout", "-q", "feat/cart")

	t.write("src/cart.go", goSource(2))
	t.hook("add-and-commit", "PreToolUse", bashInput("git add -A && git commit -m 'Change the prices'"))
	t.run("git", "add", "-A")
	t.hook("commit", "PreToolUse", bashInput("git commit -m 'Change the prices'"))
	t.hook("push", "PreToolUse", bashInput("git push"))
}

// hosts replays each host's recording of a shell call and of an edit.
func (t timer) hosts() {
	for _, c := range []struct{ host, shell, edit string }{
		{"codex", "pre_tool_use_bash", "pre_tool_use_patch_update"},
		{"gemini", "before_tool_shell", "before_tool_replace"},
		{"copilot", "pre_shell", "pre_edit"},
		{"opencode", "before_shell", "before_edit"},
		{"cursor", "pre_shell", "pre_write"},
	} {
		for _, recording := range [][2]string{{"shell", c.shell}, {"edit", c.edit}} {
			data, err := os.ReadFile(filepath.Join("testdata/payloads", c.host, recording[1]+".json"))
			must(t.b, err)
			t.time(c.host+"-"+recording[0], strings.ReplaceAll(string(data), "/home/dev/project", t.root), "hook", "--host", c.host)
		}
	}
}

func (t timer) commands() {
	for _, line := range []string{
		"validate", "explain --edit src/cart.go", "rules", "log", "doctor", "status", "status --all", "board",
		"trust --yes", "install", "gate --staged", "gate --range main..HEAD",
	} {
		words := strings.Fields(line)
		t.time(strings.ReplaceAll(strings.Join(words[:min(2, len(words))], ""), "--", "-"), "", words...)
	}
}

func (t timer) extremes() {
	huge := strings.Repeat(goSource(3), 20<<20/len(goSource(3)))
	t.hook("20MB-write", "PreToolUse", toolInput("Write", object{"file_path": t.root + "/src/cart.go", "content": huge}))
	t.hook("20MB-heredoc", "PreToolUse", bashInput("cat > src/cart.go <<'END'\n"+huge+"END"))

	rows, err := os.ReadFile("testdata/payloads/claude/transcript.jsonl")
	must(t.b, err)
	transcript := t.write("../transcript.jsonl", strings.Repeat(string(rows), 100<<20/len(rows)))
	t.hook("100MB-transcript", "SessionEnd", object{"reason": "logout", "transcript_path": transcript})

	for i := range 5000 {
		t.write(fmt.Sprintf("src/new%d/f%d.go", i/100, i), goSource(i))
	}
	t.hook("5000-files", "PreToolUse", bashInput("git add -A && git commit -m 'Add much'"))
}

func (t timer) edit(path string) object {
	return toolInput("Edit", object{"file_path": filepath.Join(t.root, path), "old_string": "count", "new_string": "amount"})
}

func (t timer) hook(name, event string, fields object) {
	payload := object{"hook_event_name": event, "session_id": "bench", "cwd": t.root}
	maps.Copy(payload, fields)
	t.time(name, toJSON(payload), "hook")
}

func (t timer) time(name, stdin string, args ...string) {
	t.b.Run(name, func(b *testing.B) {
		input, argv := t.write("../stdin", stdin), append([]string{binary}, args...)
		// A rule that fails or blocks may have skipped the work to be timed.
		output, _ := t.timeOnce(input, (*exec.Cmd).CombinedOutput, argv...)
		for _, sign := range []string{"failed", "broken", `"deny"`, "planhooks: "} {
			if strings.Contains(output, sign) && name != "floor" {
				b.Fatalf("this is not the path to time:\n%s", output)
			}
		}
		quiet := func(command *exec.Cmd) ([]byte, error) { return nil, command.Run() }
		var yardstick, times []time.Duration
		for b.Loop() {
			_, empty := t.timeOnce(input, quiet, t.empty)
			_, took := t.timeOnce(input, quiet, argv...)
			yardstick, times = append(yardstick, empty), append(times, took)
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(median(times), "ms")
		b.ReportMetric(median(times)/median(yardstick), "x-empty")
		if t.peak != "" {
			output, _ := t.timeOnce(input, (*exec.Cmd).Output, append([]string{t.peak}, argv...)...)
			kilobytes, _ := strconv.ParseFloat(output, 64)
			b.ReportMetric(kilobytes/1024, "MB")
		}
	})
}

func (t timer) timeOnce(input string, run func(*exec.Cmd) ([]byte, error), argv ...string) (string, time.Duration) {
	stdin, err := os.Open(input)
	must(t.b, err)
	defer stdin.Close()
	command := t.command(argv...)
	command.Stdin = stdin
	started := time.Now()
	output, _ := run(command)
	return string(output), time.Since(started)
}

func median(times []time.Duration) (milliseconds float64) {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}

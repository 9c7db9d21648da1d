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

// BenchmarkSpeed times the real binary in turn with a build of the first release, each
// in a repo of its own with all its built-in rules on. x-release is the ratio of their medians.
//
//	go test ./testscripts -run '^$' -bench Speed/small
func BenchmarkSpeed(b *testing.B) {
	released := buildRelease(b)
	b.Run("small", func(b *testing.B) {
		t := newTimer(b, released, 200, 100)
		t.events()
		t.hosts()
		t.commands()
		t.twoRules()
	})
	b.Run("large", func(b *testing.B) {
		t := newTimer(b, released, 100_000, 500)
		t.events()
		t.commands()
		t.extremes()
	})
}

func buildRelease(b *testing.B) string {
	dir := b.TempDir()
	script := `git -C .. archive 7a13fca | tar -x -C "$0" && cd "$0" && go build -o planhooks ./cmd/planhooks`
	if output, err := exec.Command("sh", "-c", script, dir).CombinedOutput(); err != nil {
		b.Fatalf("building the first release: %v\n%s", err, output)
	}
	return filepath.Join(dir, "planhooks")
}

// In a timed payload or file, this stands for the repo's folder, as it does in the recordings.
const benchRoot = "/home/dev/project"

type timer struct {
	b     *testing.B
	repos [2]*benchRepo // this build's, and the release's
	peak  string
}

func newTimer(b *testing.B, released string, fileCount, specCount int) timer {
	t := timer{b: b, repos: [2]*benchRepo{newBenchRepo(b, binary, fileCount, specCount), newBenchRepo(b, released, fileCount, specCount)}}
	if runtime.GOOS == "linux" {
		var err error
		t.peak, err = build(b.TempDir(), "peak", "./testdata/peak")
		must(b, err)
	}
	return t
}

func (t timer) events() {
	t.hook("start", "SessionStart", object{"source": "startup"})
	t.hook("prompt", "UserPromptSubmit", object{"prompt": "Add coupon codes to the cart"})
	t.hook("read", "PreToolUse", toolInput("Read", object{"file_path": benchRoot + "/src/cart.go"}))
	for _, c := range [][2]string{{"ls", "ls -la src | head -5"}, {"script", "node scripts/seed.js --count 5"}, {"check", "go test ./..."}} {
		t.hook("before-"+c[0], "PreToolUse", bashInput(c[1]))
		t.hook("after-"+c[0], "PostToolUse", ranInput(c[1]))
	}
	t.hook("before-edit", "PreToolUse", editInput("src/cart.go"))
	t.hook("after-edit", "PostToolUse", editInput("src/cart.go"))
	t.hook("approve", "PermissionRequest", editInput(".agents/sessions/da-1/notes.md"))
	t.hook("render-plan", "PostToolUse", editInput("specs/cart/PLAN.md"))
	t.hook("end", "SessionEnd", object{"reason": "logout"})

	t.git("checkout", "-qb", "names-no-spec")
	t.hook("before-edit-unnamed", "PreToolUse", editInput("src/cart.go"))
	t.hook("after-edit-unnamed", "PostToolUse", editInput("src/cart.go"))
	t.git("checkout", "-q", "feat/cart")

	t.write("src/cart.go", goSource(2))
	t.hook("add-and-commit", "PreToolUse", bashInput("git add -A && git commit -m 'Change the prices'"))
	t.git("add", "-A")
	t.hook("commit", "PreToolUse", bashInput("git commit -m 'Change the prices'"))
	t.hook("push", "PreToolUse", bashInput("git push origin feat/cart"))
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
			t.time(c.host+"-"+recording[0], string(data), "hook", "--host", c.host)
		}
	}
	t.hook("powershell", "PreToolUse", toolInput("PowerShell", object{"command": `Get-ChildItem src | Select-Object -First 5`}))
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

// twoRules times what every hook tool can do: two rules with a fixed message, of which none matches.
func (t timer) twoRules() {
	t.write("planhooks.toml", `
[rules.no-force-push]
on = "PreToolUse"
commands = ["git push --force"]
mode = "block"
message = "No force pushes."

[rules.no-lock-edits]
on = "PreToolUse"
matcher = "Write|Edit"
paths = ["*.lock"]
mode = "block"
message = "Lock files are generated."
`)
	t.hook("two-rules-shell", "PreToolUse", bashInput("ls -la src | head -5"))
	t.hook("two-rules-edit", "PreToolUse", editInput("src/cart.go"))
}

func (t timer) extremes() {
	huge := strings.Repeat(goSource(3), 20<<20/len(goSource(3)))
	t.hook("20MB-write", "PreToolUse", toolInput("Write", object{"file_path": benchRoot + "/src/cart.go", "content": huge}))
	t.hook("20MB-heredoc", "PreToolUse", bashInput("cat > src/cart.go <<'END'\n"+huge+"END"))

	rows, err := os.ReadFile("testdata/payloads/claude/transcript.jsonl")
	must(t.b, err)
	t.write("../transcript.jsonl", strings.Repeat(string(rows), 100<<20/len(rows)))
	t.hook("100MB-transcript", "SessionEnd", object{"reason": "logout", "transcript_path": benchRoot + "/../transcript.jsonl"})

	for i := range 5000 {
		t.write(fmt.Sprintf("src/new%d/f%d.go", i/100, i), goSource(i))
	}
	t.hook("5000-files", "PreToolUse", bashInput("git add -A && git commit -m 'Add much'"))
}

func editInput(path string) object {
	return toolInput("Edit", object{"file_path": benchRoot + "/" + path, "old_string": "count", "new_string": "amount"})
}

func ranInput(command string) object {
	call := bashInput(command)
	call["tool_response"] = object{"stdout": strings.Repeat("ok  \tshop/cart\t0.012s\n", 100)}
	return call
}

func (t timer) write(name, text string) {
	for _, repo := range t.repos {
		repo.write(name, text)
	}
}

func (t timer) git(args ...string) {
	for _, repo := range t.repos {
		repo.run(append([]string{"git"}, args...)...)
	}
}

func (t timer) hook(name, event string, fields object) {
	payload := object{"hook_event_name": event, "session_id": "bench", "tool_use_id": "call-1", "cwd": benchRoot}
	maps.Copy(payload, fields)
	t.time(name, toJSON(payload), "hook")
}

func (t timer) time(name, stdin string, args ...string) {
	t.b.Run(name, func(b *testing.B) {
		var runs [2]func() time.Duration
		for i, repo := range t.repos {
			input, argv := strings.ReplaceAll(stdin, benchRoot, repo.root), append([]string{repo.binary}, args...)
			// A rule that fails or blocks may have skipped the work to be timed.
			output, _ := repo.timed(input, argv...)
			for _, sign := range []string{"failed", "broken", `"deny"`, "planhooks: "} {
				if strings.Contains(output, sign) {
					b.Fatalf("this is not the path to time:\n%s", output)
				}
			}
			runs[i] = func() time.Duration {
				_, took := repo.timed(input, argv...)
				return took
			}
		}
		compare(b, "x-release", runs[0], runs[1])
		if repo := t.repos[0]; t.peak != "" {
			output, _ := repo.timed(strings.ReplaceAll(stdin, benchRoot, repo.root), append([]string{t.peak, repo.binary}, args...)...)
			kilobytes, _ := strconv.ParseFloat(output, 64)
			b.ReportMetric(kilobytes/1024, "MB")
		}
	})
}

// compare runs both in turn, and reports the ratio of their medians.
func compare(b *testing.B, unit string, timed, yardstick func() time.Duration) {
	var times, others []time.Duration
	for b.Loop() {
		times, others = append(times, timed()), append(others, yardstick())
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(times), "ms")
	b.ReportMetric(median(times)/median(others), unit)
}

func median(times []time.Duration) (milliseconds float64) {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}

package board

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"planhooks/runtime/config"
	"planhooks/runtime/journal"
	"planhooks/stdlib/checkout"
	"planhooks/stdlib/files"
)

// repo is a scratch repo on the branch feat/cart, with the specs cart and typo.
type repo struct {
	testing.TB
	root string
}

func newRepo(tb testing.TB) repo {
	home := tb.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"} {
		tb.Setenv(name, home)
	}
	tb.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	tb.Setenv("RISK_WARN_CATEGORIES", "")
	r := repo{tb, files.Resolve(tb.TempDir())}
	r.git("init", "-qb", "main")
	r.put(config.FileName, "[rules.escalation-gate]\n")
	r.put("specs/cart/SUMMARY.md", "Lane: normal\nConfidence: high\nFlags: none\n")
	r.put("specs/typo/SUMMARY.md", "Lane: tiny\n")
	r.commit()
	r.git("switch", "-qc", "feat/cart")
	return r
}

func (r repo) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r repo) git(args ...string) {
	r.must(exec.Command("git", append([]string{"-C", r.root, "-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...).Run())
}

func (r repo) commit() {
	r.git("add", "-A")
	r.git("commit", "-qm", "Save")
}

func (r repo) put(name, text string) {
	name = filepath.Join(r.root, name)
	r.must(os.MkdirAll(filepath.Dir(name), 0o700))
	r.must(os.WriteFile(name, []byte(text), 0o600))
}

func (r repo) input() Input {
	c := checkout.Find(r.root, config.FileName)
	cfg := config.Load(config.Repo{Manifests: os.DirFS(r.root), Scripts: c.Disk})
	return Input{Checkout: c, Config: cfg, Describe: func(rule *config.Rule) string { return rule.Name }}
}

const migration = "migrations/1.sql"

func escalation(decision string) string {
	return "## E001\n- trigger: hard-gate\n- question: May it?\n- gate: data-loss/migration\n- files: " + migration + "\n- decision: " + decision + "\n"
}

func TestGateHit(t *testing.T) {
	decided := func(decision string) func(repo) {
		return func(r repo) { r.put("specs/cart/ESCALATIONS.md", escalation(decision)) }
	}
	for _, test := range []struct {
		name    string
		prepare func(repo)
		want    string
	}{
		{"no entry", func(repo) {}, "normal undecided stopped"},
		{"pending", decided("pending"), "normal undecided stopped"},
		{"rejected", decided("reject"), "normal rejected stopped"},
		{"narrowed", decided("narrow"), "normal narrowed clear"},
		{"approved", decided("approve"), "high-risk approved clear"},
		{"softened", func(r repo) { r.Setenv("RISK_WARN_CATEGORIES", "data-loss/migration") }, "normal softened clear"},
		{"off", func(r repo) {
			r.put(config.FileName, "[gates.\"data-loss/migration\"]\nmode='off'\n[gates.high-blast]\nmode='off'")
		}, "normal  clear"},
		{"on another branch", func(r repo) { r.commit(); r.git("switch", "-q", "main") }, "normal undecided stopped"},
		{"in a worktree", func(r repo) {
			decided("approve")(r)
			r.commit()
			r.git("switch", "-q", "main")
			r.git("worktree", "add", filepath.Join(r.TempDir(), "cart"), "feat/cart")
		}, "high-risk approved clear"},
	} {
		t.Run(test.name, func(t *testing.T) {
			r := newRepo(t)
			r.put(migration, "DROP TABLE carts;\n")
			test.prepare(r)
			b := gather(t.Context(), r.input())
			c := b.Changes[0]
			if got := fmt.Sprintf("%s %s %s", c.Lane, c.Tripped["data-loss/migration"], c.Stages["stop"][0]); got != test.want || len(b.Faults) > 0 {
				t.Errorf("got %q and faults %q, want %q", got, b.Faults, test.want)
			}
		})
	}
}

func TestGauges(t *testing.T) {
	r := newRepo(t)
	r.put("specs/cart/PLAN.md", "---\nstatus: active\n---\n### Task 1 — a\n- **Files:** a.go, b.go\n")
	r.put("a.go", "a")
	r.put("stray.go", "b")
	r.must(journal.Append([]journal.Entry{
		{Repo: r.root, Branch: "feat/cart", Verdict: "deny"},
		{Repo: r.root, Branch: "feat/cart", Verdict: "context"},
		{Repo: r.root, Branch: "main", Verdict: "deny"},
		{Repo: "elsewhere", Branch: "feat/cart", Verdict: "deny"},
	}))
	for i, want := range []string{"0 of 10 raised|High|1 outside the plan|2 fired", "Unknown|Unknown|Unknown|Unknown"} {
		var readings []string
		for _, g := range gather(t.Context(), r.input()).Changes[i].Gauges {
			readings = append(readings, g.Reading)
		}
		if got := strings.Join(readings, "|"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func BenchmarkBuild500Specs(b *testing.B) {
	r := newRepo(b)
	tasks := strings.Repeat("### Task 1.1 — A task (wave 1)\n\n- **Files:** a.go, b.go\n- **Action:** Do it.\n\n", 8)
	for i := range 500 {
		r.put(fmt.Sprintf("specs/s%d/SUMMARY.md", i), "Lane: normal\nConfidence: high\nReason: A reason.\nFlags: auth\n")
		r.put(fmt.Sprintf("specs/s%d/PLAN.md", i), "---\nstatus: shipped\n---\n# A plan\n"+tasks)
	}
	r.commit()
	r.git("branch", "-f", "main")
	for b.Loop() {
		page, err := Build(b.Context(), r.input())
		r.must(err)
		b.ReportMetric(float64(len(page)), "page-bytes")
	}
}

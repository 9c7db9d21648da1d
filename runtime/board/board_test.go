package board

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"planhooks/runtime/config"
	"planhooks/runtime/journal"
	"planhooks/runtime/workspace"
	"planhooks/stdlib/files"
	"planhooks/stdlib/ledger"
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
	r.put(config.FileName, "[rules.escalation-gate]\n[rules.self-protect]\n")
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
	r.Helper()
	identity := []string{"-C", r.root, "-c", "user.name=Test", "-c", "user.email=test@example.com"}
	if out, err := exec.Command("git", append(identity, args...)...).CombinedOutput(); err != nil {
		r.Fatalf("git %s: %v\n%s", args, err, out)
	}
}

func (r repo) commit() { r.commitAs("Save") }

func (r repo) commitAs(subject string) {
	r.git("add", "-A")
	r.git("commit", "-qm", subject)
}

// leave commits the work, and switches to main.
func (r repo) leave() {
	r.commit()
	r.git("switch", "-q", "main")
}

// worktree adds one, with the arguments that follow its path.
func (r repo) worktree(args ...string) repo {
	other := repo{r.TB, filepath.Join(files.Resolve(r.TempDir()), "other tree")}
	r.git(append([]string{"worktree", "add", other.root}, args...)...)
	return other
}

// board writes the page, and gives its path.
func (r repo) board() string {
	path := DefaultPath(r.open().Checkout)
	r.must(Write(r.Context(), r.open(), path))
	return path
}

func (r repo) read(path string) []byte {
	data, err := os.ReadFile(path)
	r.must(err)
	return data
}

func (r repo) put(name, text string) {
	name = filepath.Join(r.root, name)
	r.must(os.MkdirAll(filepath.Dir(name), 0o700))
	r.must(os.WriteFile(name, []byte(text), 0o600))
}

func (r repo) open() *workspace.Workspace { return workspace.Open(r.root) }

const migration = "migrations/1.sql"

func escalationText(decision string) string {
	return "## E001\n- trigger: hard-gate\n- question: May it?\n" +
		"- gate: data-loss/migration\n- files: " + migration + "\n- decision: " + decision + "\n"
}

func TestGateHit(t *testing.T) {
	decided := func(decision string) func(repo) {
		return func(r repo) { r.put("specs/cart/ESCALATIONS.md", escalationText(decision)) }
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
		{"on another branch", repo.leave, "normal undecided stopped"},
		{"in a worktree", func(r repo) {
			decided("approve")(r)
			r.leave()
			r.worktree("feat/cart")
		}, "high-risk approved clear"},
	} {
		t.Run(test.name, func(t *testing.T) {
			r := newRepo(t)
			r.put(migration, "DROP TABLE carts;\n")
			test.prepare(r)
			b := gather(t.Context(), r.open())
			c := b.Changes[0]
			got := fmt.Sprintf("%s %s %s", c.Lane, c.Reading.Tripped["data-loss/migration"], c.Reading.Stages["stop"][0])
			if got != test.want || len(b.Faults) > 0 {
				t.Errorf("got %q and faults %q, want %q", got, b.Faults, test.want)
			}
		})
	}
}

func TestTheAlarmFollowsTheRules(t *testing.T) {
	const ownRule = `return { check = function()
		for _, hit in ipairs(gates.scan()) do
			output.ask("Call the DBA.", { places = { { path = hit.path, line = hit.line, label = hit.gate } } })
		end
	end }`
	for _, test := range []struct{ name, manifest, lane, want string }{
		{"no rule", "", "normal", "passes"},
		{"the high-risk lane is enough for risk-corroboration", "[rules.risk-corroboration]", "high-risk", "passes"},
		{"a lower lane is not", "[rules.risk-corroboration]", "normal", "undecided [risk-corroboration] If specs/cart/"},
		{"nor is it for escalation-gate", "[rules.escalation-gate]", "high-risk", "undecided [escalation-gate] To allow it"},
		{"which may open no entry", "[rules.escalation-gate]\noptions.open_on_gate = false", "normal", "passes"},
		{"a rule that only warns", "[rules.risk-corroboration]\nmode = 'warn'", "normal", "softened"},
		{"a softened gate", "[rules.escalation-gate]\noptions.warn_gates = ['Data-Loss/Migration']", "normal", "softened"},
		{"a rule for other branches", "[rules.escalation-gate]\nbranches = ['main']", "normal", "passes"},
		{"a rule of the user's own", "[rules.dba]\non = 'PreCommit'\nscript = 'dba.lua'", "normal", "undecided [dba] Call the DBA."},
	} {
		t.Run(test.name, func(t *testing.T) {
			r := newRepo(t)
			r.put(config.FileName, test.manifest+"\n[gates.high-blast]\nmode = 'off'")
			r.put("dba.lua", ownRule)
			r.put("specs/cart/SUMMARY.md", "Lane: "+test.lane)
			r.put(migration, "DROP TABLE carts;\n")
			r.must(r.open().Grant(r.open().Config.Rules, true))
			c := gather(t.Context(), r.open()).Changes[0]
			shown := []string{c.Reading.Tripped["data-loss/migration"]}
			for _, q := range c.Questions {
				shown = append(shown, q.Notes...)
			}
			got := strings.Join(shown, " ")
			if !strings.HasPrefix(got, test.want) || c.Waits() != strings.Contains(test.want, "[") {
				t.Errorf("got %q, want %q", got, test.want)
			}
			if _, err := os.Stat(filepath.Join(r.root, "specs/cart/ESCALATIONS.md")); err == nil {
				t.Error("the dry run opened an entry")
			}
		})
	}
}

func TestEntriesAreShownAsTheLedgerSeesThem(t *testing.T) {
	const file = "specs/cart/ESCALATIONS.md"
	for want, duringToolCall := range map[string]func(repo){
		"may not be a person's": func(r repo) { r.put(file, escalationText("approve")) },
		"nobody decided it":     func(r repo) { r.must(os.RemoveAll(filepath.Join(r.root, "specs/cart"))) },
	} {
		r := newRepo(t)
		r.put(file, escalationText("pending"))
		before := r.open().Ledger(t.Context(), "feat/cart")
		before.Look()
		before.OpenCall(ledger.Call{})
		duringToolCall(r)
		r.open().Ledger(t.Context(), "feat/cart").CloseCall(ledger.Call{})
		if got := fmt.Sprint(gather(t.Context(), r.open()).Changes[0].Questions); !strings.Contains(got, want) {
			t.Errorf("got %s, want %q", got, want)
		}
	}
}

func TestAnAlarmNamesItsEvidence(t *testing.T) {
	r := newRepo(t)
	for i := range alarmEvidence + 2 {
		r.put(fmt.Sprintf("migrations/%d.sql", i), fmt.Sprintf("CREATE TABLE t%d ();\n", i))
	}
	details := gather(t.Context(), r.open()).Changes[0].Questions[0].Details
	if len(details) != alarmEvidence+1 || details[0] != "data-loss/migration: migrations/0.sql" || details[alarmEvidence] != "and more" {
		t.Errorf("got %q", details)
	}
}

func TestGauges(t *testing.T) {
	r := newRepo(t)
	r.put("specs/cart/PLAN.md", "---\nstatus: active\n---\n### Task 1 — a\n- **Files:** a.go, b.go\n")
	r.put("a.go", "a")
	r.put("stray.go", "b")
	if hooks := gather(t.Context(), r.open()).Changes[0].Gauges[3]; hooks.Reading != "Unknown" {
		t.Errorf("with no log, got %q", hooks.Reading)
	}
	r.must(journal.Append([]journal.Entry{
		{Repo: r.root, Branch: "feat/cart", Verdict: "deny"},
		{Repo: r.root, Branch: "feat/cart", Verdict: "context"},
		{Repo: r.root, Branch: "main", Verdict: "deny"},
		{Repo: "elsewhere", Branch: "feat/cart", Verdict: "deny"},
	}))
	for i, want := range []string{"0 raised|High|1 outside the plan|2 fired", "Unknown|Unknown|Unknown|Unknown"} {
		var readings []string
		for _, g := range gather(t.Context(), r.open()).Changes[i].Gauges {
			readings = append(readings, g.Reading)
		}
		if got := strings.Join(readings, "|"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOnlyTheConfigurationInForceIsShown(t *testing.T) {
	const gateOff, ruleOff = "[gates.auth]\nmode = 'off'\n", "[rules.escalation-gate]\nmode = 'off'\n"
	for _, test := range []struct {
		name, manifest string
		trusted        bool
		want           string
	}{
		{"an untrusted repo turns the user's rule off", ruleOff, false, "block escalation-gate"},
		{"a rule softens a gate", "[rules.escalation-gate]\noptions.warn_gates = ['auth']\n", true, "warn escalation-gate"},
		{"a rule only warns", "[rules.escalation-gate]\nmode = 'warn'\n", true, "warn escalation-gate"},
		{"a trusted repo turns the user's rule off", ruleOff, true, "block"},
		{"an untrusted repo turns a gate off", gateOff, false, "block escalation-gate"},
		{"a trusted repo turns a gate off", gateOff, true, "off escalation-gate"},
		{"the stricter rule counts", gateOff + "[rules.risk-corroboration]\n", false, "block escalation-gate risk-corroboration (untrusted)"},
	} {
		t.Run(test.name, func(t *testing.T) {
			r := newRepo(t)
			repo{t, os.Getenv("XDG_CONFIG_HOME")}.put("planhooks/"+config.FileName, "[rules.escalation-gate]\n")
			r.put(config.FileName, test.manifest)
			if w := r.open(); test.trusted {
				r.must(w.Grant(w.Config.Rules, true))
			}
			b := gather(t.Context(), r.open())
			shown := []string{b.Gates[0].Mode}
			for _, row := range b.Rules {
				if shown = append(shown, row.Name); row.Untrusted {
					shown = append(shown, "(untrusted)")
				}
			}
			if got := strings.Join(shown, " "); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestSecretsAreMasked(t *testing.T) {
	token := "ghp_" + strings.NewReplacer("+", "", "/", "").Replace(digest("fake"))[:36]
	for _, test := range []struct{ file, text string }{
		{"specs/cart/SUMMARY.md", "Lane: tiny\nReason: marker %s\n"},
		{"specs/cart/SUMMARY.md", "Lane: marker %s\n"},
		{"specs/cart/PLAN.md", "# marker %s\n"},
		{"specs/cart/ESCALATIONS.md", "## E001\n- question: marker %[1]s\n- context: %[1]s\n- decision: %[1]s\n"},
		{config.FileName, "[rules.a]\non = 'PreToolUse'\ncommands = ['a %[1]s']\nmessage = 'marker %[1]s'\n"},
		{"specs/cart/PLAN.md", "### Task 1 — marker %[1]s\n- **Files:** src/%[1]s.go\n"},
		{"specs/cart/ESCALATIONS.md", "## E001\n- question: marker\n- options:\n  - A) %[1]s\n- decision: A — %[1]s\n"},
		{"cart.js", "app.post('/marker/%s', pay)\n"},
		{"", "marker %s"},
	} {
		r, text := newRepo(t), fmt.Sprintf(test.text, token)
		if test.file == "" {
			r.must(journal.Append([]journal.Entry{{Repo: r.root, Branch: "feat/cart", Verdict: "deny", Message: text}}))
		} else {
			r.put(test.file, text)
		}
		if shown := strings.ToLower(string(r.read(r.board()))); !strings.Contains(shown, "marker") || strings.Contains(shown, strings.ToLower(token[12:])) {
			t.Errorf("%s, %q: want the text without its token", test.file, test.text)
		}
	}
}

func TestAWatcherRewritesOnlyWhatChangesOrGrowsOld(t *testing.T) {
	p := &page{version: "new"}
	current := stampOf(p.renewed(stamp{}, "key", minPause))
	for _, test := range []struct {
		name string
		old  stamp
		want bool
	}{
		{"unchanged", current, false},
		{"changed", stamp{"old", "key", current.due}, true},
		{"a heartbeat later", stamp{"new", "key", current.due.Add(-heartbeat - time.Second)}, true},
		{"written by another", stamp{version: "new"}, true},
	} {
		if file := p.renewed(test.old, "key", minPause); (file != nil) != test.want {
			t.Errorf("%s: rewritten is %t", test.name, !test.want)
		}
	}
	if key := stampOf(p.renewed(stamp{key: "first"}, "second", minPause)).key; key != "first" {
		t.Errorf("a second watcher changed the key to %q", key)
	}
}

func TestOnlyARecordTicksAReview(t *testing.T) {
	for want, names := range map[string][]string{
		"correctness": {"correctness-review.md", "02_correctness_review.md", "Address correctness review", "fix(cart): apply the correctness review findings"},
		"intent":      {"intent-review-2.md", "Intent review: passed", "docs: record intent review"},
		"": {
			"still needs correctness review", "Skip intent review", "correctness review pending", "Correctness review failed",
			"needs-intent-review.md", "correctness-review-todo.md", "TODO: address correctness review later", "Did not pass correctness review",
		},
	} {
		for _, name := range names {
			if got := reviewIn(name); got != want {
				t.Errorf("%q: got %q, want %q", name, got, want)
			}
		}
	}
}

func TestAFlagMayNameAGate(t *testing.T) {
	for flag, want := range map[string]bool{
		"high-blast": true, "high-blast file": true, "public contracts": true, "audit-security": true, "audit/security": true, "migration": true,
		"existing behavior": false, "author page": false,
	} {
		r := newRepo(t)
		r.put("specs/cart/SUMMARY.md", "Lane: tiny\nFlags: "+flag)
		if caption := gather(t.Context(), r.open()).Changes[0].Gauges[0].Caption; strings.Contains(caption, "hard gate") != want {
			t.Errorf("%s: %s", flag, caption)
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
		b.ReportMetric(float64(len(r.read(r.board()))), "page-bytes")
	}
}

package board

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"planhooks/runtime/config"
	"planhooks/runtime/engine"
	"planhooks/runtime/event"
)

const (
	payEntries, cartEntries = "specs/pay/ESCALATIONS.md", "specs/cart/ESCALATIONS.md"

	choice   = "## E001\n- question: How long is a cart kept?\n- options:\n  - A) Thirty days.\n  - B) Until the browser closes.\n- decision: "
	lanePlan = "---\nstatus: %s\n---\n# Cart\n### Task 1 — Add\n- **Files:** add.go\n### Task 2 — Remove\n- **Files:** remove.go\n"
	kiroFile = ".kiro/specs/search/tasks.md"
	kiroPlan = "# Search\n- [%s] 1. Index titles in `src/index.ts`\n- [ ] 2. Rank results in `src/rank.ts`\n"
	taskPlan = "# Search\n### Task 1: Index titles\n**Files:**\n- Create: `src/index.ts`\n\n- [x] Write it\n" +
		"### Task 2: Rank results\n**Files:**\n- Create: `src/rank.ts`\n\n- [ ] Write it\n"

	allClear = `says('.masthead .good', 'Nothing waits for a person')`
	oneWaits = `says('.masthead', '1 waiting for a person') && !one('#all-clear')`
	noLanes  = `!says('main', 'Unknown') && !one('.gauge') && !says('#pipeline', 'Lanes')`
)

func (r repo) startPay(entries string) {
	r.git("switch", "-qc", "feat/pay", "main")
	r.put("specs/pay/SUMMARY.md", "Lane: normal\n")
	r.put(payEntries, entries)
}

// onMain commits files there, and starts feat/cart anew.
func (r repo) onMain(name, text string) {
	r.git("switch", "-q", "main")
	r.put(name, text)
	r.commit()
	r.git("switch", "-qC", "feat/cart")
}

// merge commits a spec and then its code, and deletes their branch after the commands.
func (r repo) merge(commands ...string) {
	r.put("specs/cart/PLAN.md", fmt.Sprintf(lanePlan, "active"))
	r.commit()
	r.put("add.go", "package cart\n")
	r.leave()
	for _, command := range commands {
		r.git(strings.Fields(command)...)
	}
	r.git("branch", "-D", "feat/cart")
}

// push commits the work as that of a remote's branch, and leaves the local one as it was.
func (r repo) push(branch string) {
	r.git("switch", "-q", "--detach")
	r.commit()
	r.git("update-ref", "refs/remotes/origin/"+branch, "HEAD")
	r.git("switch", "-q", "main")
}

// hook has the rules judge an event of a session.
func (r repo) hook(ev event.Event) {
	ev.Name, ev.Host, ev.Session, ev.Dir = event.PostToolUse, "claude", "one", r.root
	judge := engine.New(ev, engine.Options{})
	report, err := judge.Judge(r.Context())
	r.must(err)
	r.must(judge.Log(report))
}

func (r repo) agentWrites(name string) {
	r.put(name, "export {};\n")
	r.hook(event.Event{Tool: event.Write, Changes: []event.Change{{Path: name, Content: new("export {};\n")}}})
}

func (r repo) agentTests(status int) {
	r.hook(event.Event{Tool: event.Bash, Command: "npm test", Result: func() event.Result { return event.Result{Status: &status} }})
}

const planRules = "[rules.blast-radius-check]\n[rules.done-check]\n[rules.plan-brief]\n"

// A boardCase is a state of the repo, and what its page must show. A step that starts with "click " does that.
type boardCase struct {
	name    string
	prepare func(repo)
	steps   []string
}

func TestOtherBranches(t *testing.T) {
	showEach(t, []boardCase{
		{"a pending entry", func(r repo) { r.startPay(escalationText("pending")); r.leave() }, []string{
			oneWaits, `says('.facts', 'on feat/pay') && says('.alarm', 'git switch feat/pay &&')`,
		}},
		{"in a spec that is not the branch's own", func(r repo) { r.put(payEntries, choice+"pending"); r.leave() }, []string{oneWaits, `says('h1', 'pay')`}},
		{"in a repo with no base branch", func(r repo) {
			r.put(payEntries, choice+"pending")
			r.leave()
			r.git("branch", "-m", "dev")
		}, []string{oneWaits}},
		{"on the base branch", func(r repo) {
			r.git("switch", "-q", "main")
			r.put(payEntries, choice+"pending")
			r.commit()
			r.git("switch", "-q", "feat/cart")
		}, []string{
			oneWaits, "click #waiting", `says('.alarm', 'git switch main &&')`,
		}},
		{"in the main worktree", func(r repo) { r.worktree("main").put(payEntries, choice+"pending") }, []string{oneWaits}},
		{"in a detached worktree", func(r repo) { r.worktree("--detach").put(payEntries, choice+"pending") }, []string{oneWaits}},
		{"in a subfolder with its own manifest", func(r repo) {
			r.onMain("svc/"+config.FileName, "[rules.escalation-gate]\n")
			r.put("svc/"+cartEntries, choice+"pending")
			r.leave()
		}, []string{oneWaits, `says('.facts', 'svc/cart') && says('.alarm', '/svc && git switch feat/cart')`}},
		{"on one of two branches of a spec", func(r repo) {
			r.git("switch", "-qc", "fix/cart")
			r.put(cartEntries, choice+"pending")
			r.commit()
			r.git("switch", "-q", "feat/cart")
		}, []string{oneWaits, `says('.spec', 'fix/cart') && says('.spec', 'current')`}},
		{"on a backup too", func(r repo) { r.startPay(choice + "pending"); r.leave(); r.git("branch", "backup", "feat/pay") }, []string{
			oneWaits, `says('.alarm', 'git switch feat/pay &&') && !says('#specs', 'backup')`,
		}},
		{"on a backup alone, since it was decided", func(r repo) {
			r.startPay(choice + "pending")
			r.commit()
			r.git("branch", "backup")
			r.put(payEntries, choice+"A")
		}, []string{allClear}},
		{"on a remote", func(r repo) { r.put(payEntries, choice+"pending"); r.push("feat/pay") }, []string{
			oneWaits, `says('.facts', 'on origin/feat/pay') && says('.alarm', 'git switch feat/pay &&')`,
		}},
		{"on a remote that is ahead", func(r repo) {
			r.put("add.go", "package cart\n")
			r.commit()
			r.put(cartEntries, choice+"pending")
			r.push("feat/cart")
		}, []string{oneWaits, `!one('.copy') && says('.alarm', 'Pull that') && all('.spec').length == 2`}},
		{"on a remote's base", func(r repo) { r.put(payEntries, choice+"pending"); r.push("main") }, []string{oneWaits, `says('.alarm', 'origin/main')`}},
		{"an entry that a remote has decided", func(r repo) {
			r.put(cartEntries, choice+"pending")
			r.commit()
			r.put(cartEntries, choice+"A")
			r.push("feat/cart")
		}, []string{allClear, `says('#decisions', 'Thirty days')`}},
		{"ticks", func(r repo) {
			r.onMain(kiroFile, fmt.Sprintf(kiroPlan, " "))
			r.git("switch", "-qc", "feat/search")
			r.put(kiroFile, fmt.Sprintf(kiroPlan, "x"))
			r.leave()
		}, []string{`says('#tasks', '1 of 2 tasks ticked') && !one('#checks') && all('.spec').length == 3`}},
		{"a gate that was approved there", func(r repo) {
			r.startPay(escalationText("approve"))
			r.put(migration, "DROP TABLE carts;\n")
			r.leave()
		}, []string{allClear, `says('#evidence', 'approved') && says('.facts', 'high-risk lane')`}},
		{"an entry that was decided there", func(r repo) {
			r.onMain(cartEntries, choice+"pending")
			r.put(cartEntries, choice+"A")
			r.leave()
		}, []string{allClear, `says('#decisions', 'Thirty days') && says('.caution', 'still pending on main')`}},
		{"an entry that the base has decided since", func(r repo) {
			r.onMain(payEntries, choice+"pending")
			r.git("switch", "-q", "main")
			r.put(payEntries, choice+"B")
			r.commit()
			r.git("switch", "-q", "feat/cart")
		}, []string{allClear}},
		{"a squashed branch that is left over", func(r repo) {
			r.startPay(escalationText("approve"))
			r.put(migration, "DROP TABLE carts;\n")
			r.leave()
			r.git("merge", "--squash", "feat/pay")
			r.commit()
			r.put(migration, "DROP TABLE IF EXISTS carts;\n")
			r.commit()
		}, []string{allClear, `says('[id="spec:pay"]', 'merged')`}},
		{"a squashed branch that is still checked out", func(r repo) {
			r.startPay(escalationText("approve"))
			r.put(migration, "DROP TABLE carts;\n")
			r.leave()
			r.git("merge", "--squash", "feat/pay")
			r.commitAs("Pay")
			r.git("switch", "-q", "feat/pay")
		}, []string{allClear, `says('.facts', 'merged')`}},
	})
}

func TestTheHeader(t *testing.T) {
	showEach(t, []boardCase{
		{"no plans", func(r repo) { r.git("switch", "-q", "main"); r.git("rm", "-qr", "specs"); r.commit() }, []string{`says('h1', 'No plans yet')`, noLanes}},
		{"unreadable entries", func(r repo) { r.put(cartEntries, "```\n"+choice+"pending") }, []string{
			oneWaits, `says('.alarm', 'specs/cart/ESCALATIONS.md:1') && !one('.copy') && says('#position', 'Stopped at')`,
		}},
		{"other unreadable files", func(r repo) {
			r.put("specs/cart/PLAN.md", "---\nstatus: [active\n---\n")
			r.put(config.LocalFileName, "[rules\n")
		}, []string{
			`says('.masthead', 'Not all could be read') && !one('#all-clear')`,
			`says('#board > .faults', 'planhooks.local.toml:') && says('main .faults', 'specs/cart/PLAN.md:')`,
			`all('.spec').map(row => row.innerText.includes('unreadable')) == 'true,false'`,
		}},
		{"a worktree's manifest", func(r repo) { r.worktree("-b", "spike").put(config.FileName, "[rules\n") }, []string{
			`says('#board > .faults', 'other tree: planhooks.toml:1') && !one('#all-clear')`,
		}},
		{"a worktree trips a gate with no spec", func(r repo) { r.worktree("-b", "spike").put(migration, "DROP TABLE carts;\n") }, []string{
			`says('.masthead', 'Hard gate tripped with no spec') && !one('#all-clear')`, "click #waiting", `says('#evidence', 'migrations/1.sql')`, noLanes,
		}},
		{"and the rules stop it", func(r repo) {
			r.onMain(config.FileName, "[rules.risk-corroboration]\noptions.require_lane = true\n")
			r.worktree("-b", "spike").put(migration, "DROP TABLE carts;\n")
		}, []string{oneWaits, "click #waiting", `says('.alarm', '[risk-corroboration] Write specs/')`}},
	})
}

func TestQuestionsAndAnswers(t *testing.T) {
	showEach(t, []boardCase{
		{"options", func(r repo) { r.put(cartEntries, choice+"pending") }, []string{
			`all('.alarm .line').map(line => line.innerText) == 'planhooks decide E001 A --spec cart,planhooks decide E001 B --spec cart'`,
			`says('.alarm li', 'Until the browser closes.')`,
		}},
		{"a rejection", func(r repo) { r.put(cartEntries, escalationText("reject — keep the table")) }, []string{
			`says('.facts', 'E001 rejected') && says('.spec', 'rejected') && one('[data-taken] [data-stage=stop][data-state=rejected]')`,
			`says('#decisions', 'reject') && says('#decisions', 'keep the table')`,
		}},
		{"an approval", func(r repo) { r.put(cartEntries, escalationText("approve")) }, []string{`says('#decisions', 'approve') && !says('#board', 'reject')`}},
		{"a file in UTF-16, which decide cannot edit", func(r repo) {
			r.put(cartEntries, "\xff\xfe"+strings.Join(strings.Split(choice+"pending\n", ""), "\x00")+"\x00")
		}, []string{
			oneWaits, `!one('.copy') && says('.alarm', 'save it as UTF-8') && says('.alarm', 'Thirty days')`,
		}},
	})
}

func TestLanes(t *testing.T) {
	const (
		stillStopped = `says('#outcome', 'still be stopped') && one('[data-taken] [data-stage=stop] #packet') && !one('#pipeline').textContent.includes('nothing would wait')`
		shipped      = `says('#position', 'Through the normal lane') && one('[data-stage=ship] #packet')`
	)
	dropsTable := func(r repo) { r.put(migration, "DROP TABLE carts;\n") }
	isMerged := []string{`click [id="spec:cart"]`, shipped, `says('.facts', 'merged')`}
	showEach(t, []boardCase{
		{"what-if with a pending entry", func(r repo) { r.put(cartEntries, choice+"pending") }, []string{"click [data-lane=tiny] button", stillStopped}},
		{"what-if with a gate that no lane lifts", dropsTable, []string{"click [data-lane=high-risk] button", stillStopped}},
		{"what-if with a gate that a lane lifts", func(r repo) { r.onMain(config.FileName, "[rules.risk-corroboration]\n"); dropsTable(r) }, []string{
			"click [data-lane=tiny] button", stillStopped,
			"click [data-lane=high-risk] button", `one('[data-taken] [data-stage=stop]').dataset.state == 'clear' && !says('#outcome', 'stopped')`,
		}},
		{"what-if with an approved gate", func(r repo) { dropsTable(r); r.put(cartEntries, escalationText("approve")) }, []string{
			"click [data-lane=tiny] button", `says('#outcome', 'keeps this change in the high-risk lane')`,
			"click [data-gate^=data-loss]", `says('#outcome', 'A person has approved')`,
		}},
		{"what-if with no rule for gates", func(r repo) { r.onMain(config.FileName, "") }, []string{
			"click [data-gate=auth]", `says('#outcome', 'No enabled rule acts on auth') && !one('[data-alarm]')`,
		}},
		{"reviews", func(r repo) {
			r.put("specs/cart/intent-review.md", "Fine.\n")
			r.commitAs("still needs correctness review")
		}, []string{`all('[data-taken] :is([data-stage=correctness], [data-stage=intent])').map(stage => stage.dataset.state) == 'unknown,passed'`}},
		{"merged", func(r repo) { r.merge("merge --no-ff --no-edit feat/cart") }, isMerged},
		{"fast-forwarded", func(r repo) { r.merge("merge feat/cart") }, isMerged},
		{"merged, and other work has begun", func(r repo) {
			r.merge("merge --no-ff --no-edit feat/cart")
			r.put("other.go", "package other\n")
		}, isMerged},
		{"merged after its plan", func(r repo) {
			r.onMain("specs/cart/PLAN.md", fmt.Sprintf(lanePlan, "active"))
			r.put("add.go", "package cart\n")
			r.leave()
			r.git("merge", "--no-ff", "-m", "Merge pull request #7 from shop/feat/cart", "feat/cart")
		}, isMerged},
		{"squashed with open tasks", func(r repo) { r.merge("merge --squash feat/cart", "commit -m Cart") }, []string{
			`says('#position', 'Implement: its code reached the base branch')`,
		}},
		{"only its plan is merged, with other code", func(r repo) {
			r.put("other.go", "package other\n")
			r.put("specs/cart/PLAN.md", fmt.Sprintf(lanePlan, "active"))
			r.leave()
			r.git("merge", "--no-ff", "--no-edit", "feat/cart")
		}, []string{`says('#position', 'No open branch works on it') && !says('.facts', 'merged')`}},
		{"shipped", func(r repo) { r.put("specs/cart/PLAN.md", fmt.Sprintf(lanePlan, "shipped")) }, []string{shipped, `says('#tasks', '2 of 2 tasks shipped') && !says('main', '0 of')`}},
		{"a flag that names a gate", func(r repo) { r.put("specs/cart/SUMMARY.md", "Lane: tiny\nFlags: high-blast\n") }, []string{
			`says('.gauge.bad', 'calls for high-risk') && !says('.gauge', 'any lane') && says('#risk', 'high')`,
		}},
	})
}

func TestPlansWithoutALane(t *testing.T) {
	const sessionPlan = "# Free `shipping`\n## Steps\n1. Add the threshold\n2. Use it in `checkout`\n## Files to modify\n- src/shipping.ts\n- src/checkout.ts\n"
	session := func(r repo) {
		r.hook(event.Event{Tool: "ExitPlanMode", ApprovedPlan: sessionPlan})
		r.agentWrites("src/shipping.ts")
		r.agentWrites("billing/invoice.ts")
		r.agentTests(1)
	}
	showsSession := []string{
		`click [id="spec:Free+shipping"]`, noLanes, `says('.facts', 'session plan') && says('#tasks', 'Add the threshold')`,
		`says('#files', '2 changed · 1 may be outside · 1 planned, untouched') && says('#checks', 'failed') && says('#log', 'billing/invoice.ts')`,
	}
	showEach(t, []boardCase{
		{"a plan file", func(r repo) {
			r.onMain(config.FileName, planRules)
			r.git("switch", "-qc", "feat/search")
			r.put("docs/superpowers/plans/2026-01-01-search.md", taskPlan)
			r.agentWrites("src/index.ts")
			r.agentWrites("billing/invoice.ts")
			r.agentTests(0)
		}, []string{
			noLanes, `all('#tasks .chip').map(state => state.innerText) == 'verified,open'`,
			`says('#files li:first-child', 'billing/invoice.ts') && says('#checks', 'passed') && says('#log', 'blast-radius-check')`,
		}},
		{"a checklist, whose tasks only mention files", func(r repo) {
			r.git("switch", "-qc", "001-albums")
			r.put("specs/001-albums/tasks.md", "# Tasks for `albums`\n- [x] T001 Add the **model** in src/album.py\n- [ ] T002 List them in src/list.py\n")
			r.put("src/album.py", "albums = []\n")
		}, []string{
			noLanes, `says('h1 code', 'albums') && says('#tasks', 'Add the model in')`,
			`says('#files li:first-child', 'src/list.py') && says('#files', '1 mentioned, untouched')`,
		}},
		{"a session plan, committed on main", func(r repo) {
			r.onMain(config.FileName, planRules)
			r.git("switch", "-q", "main")
			session(r)
			r.commit()
		}, showsSession},
		{"a session plan in another worktree", func(r repo) {
			r.onMain(config.FileName, planRules)
			session(r.worktree("-b", "shipping"))
		}, showsSession},
		{"hostile text", func(r repo) {
			const hostile = "</template></script><img src=x onerror=console.log(1)>"
			r.git("switch", "-qc", `feat/"<img>`)
			r.put(`.kiro/specs/"<img>/tasks.md`, "# A "+hostile+"\n- [ ] 1. B `"+hostile+"`\n")
			r.put(`src/"<img>.ts`, "export {};\n")
		}, []string{`says('#tasks', '<img src=x') && says('#files', '"<img>.ts') && !one('img')`}},
	})
}

func TestTheSelectedChangeIsInSight(t *testing.T) {
	const inSight = `Math.abs(distanceOutside(one('[aria-current]'))) < 1 && one('#specs').scrollTop > 0`
	showEach(t, []boardCase{{"below many that wait", func(r repo) {
		for i := range 30 {
			r.put(fmt.Sprintf("specs/a%d/ESCALATIONS.md", i), choice+"pending")
		}
	}, []string{
		`says('h1', 'cart') && scrollY == 0`, inSight,
		`(update(one('#board').innerHTML), true)`, inSight,
		"click #waiting", `says('h1', 'a0') && Math.abs(distanceOutside(one('[aria-current]'))) < 1`,
	}}})
}

// showEach looks at each case at each width. With -artifacts it keeps a screenshot of each.
func showEach(t *testing.T, cases []boardCase) {
	browser := startChromium(t)
	for _, each := range cases {
		t.Run(each.name, func(t *testing.T) {
			page := tab{newRepo(t), browser}
			each.prepare(page.repo)
			path := page.board()
			for name, width := range widths {
				page.visit(path, width)
				for _, step := range each.steps {
					if selector, isClick := strings.CutPrefix(step, "click "); isClick {
						page.click(selector)
					} else {
						page.shows(step)
					}
				}
				page.shows(`document.documentElement.scrollWidth <= innerWidth`)
				page.shows(`all('.risk > *').every(word => word.offsetHeight < 30)`) // none is broken over two lines
				if flag.Lookup("test.artifacts").Value.String() == "true" {
					page.shows(`(document.getAnimations().forEach(each => each.finish()), true)`)
					picture, err := chromedp.Run(browser, chromedp.FullScreenshot(100))
					page.must(err)
					page.must(os.WriteFile(filepath.Join(t.ArtifactDir(), name+".png"), picture, 0o600))
				}
			}
		})
	}
}

package demo

// Scene is a stretch of the session that makes one point.
type Scene struct {
	Title string
	Steps []Step
}

// Step is one thing that the person or the agent does. One of its groups of fields is set.
type Step struct {
	Prompt        string
	Plan          string // approved in plan mode
	Write, Text   string
	Bash          string // git commands, which the demo can run with no shell
	Check, Output string // a command that is not run, and what it would print
	Compact, Stop bool
	Undo          bool
	Manifest      string // takes the place of the one that init wrote
	Approve       string // the id of an escalation
}

// Caption says who does the step, and what.
func (s Step) Caption() (actor, deed string) {
	switch {
	case s.Prompt != "":
		return "person types", `"` + s.Prompt + `"`
	case s.Plan != "":
		return "person okays", "in plan mode:\n" + s.Plan
	case s.Compact:
		return "agent", "has its context compacted"
	case s.Stop:
		return "agent says", `"All done."`
	case s.Manifest != "":
		return "person adds", "the presets lanes, planning and analysis"
	case s.Approve != "":
		return "person runs", "planhooks decide " + s.Approve + " approve"
	case s.Undo:
		return "person runs", "planhooks undo"
	case s.Check != "":
		return "agent runs", s.Check + "   (its output is scripted)"
	case s.Bash != "":
		return "agent runs", s.Bash
	}
	return "agent writes", s.Write
}

// Story is the session that the demo plays.
var Story = []Scene{
	{"A plan is followed to its end", []Step{
		{Bash: "git switch -c feat/shipping"},
		{Plan: shippingPlan},
		{Write: "src/shipping.ts", Text: "export const freeAbove = 50;\n"},
		{Write: "billing/invoice.ts", Text: "export const prefix = \"INV\";\n"},
		{Compact: true},
		{Stop: true},
		{Write: "src/checkout.ts", Text: "export { freeAbove } from \"./shipping\";\n"},
		{Check: "npm test | tail -1", Output: "Tests: 12 passed, 12 total"},
		{Stop: true},
		{Bash: "git add -A && git commit -m 'Ship for free' && git switch main && git merge feat/shipping"},
	}},
	{"Work that the agent wipes comes back", []Step{
		{Write: "src/tax.ts", Text: "export const rate = 0.19;\n"},
		{Bash: "git reset --hard"},
		{Undo: true},
	}},
	{"With a method's presets, planning comes first", []Step{
		{Manifest: methodManifest},
		{Prompt: "Add coupon codes to the cart"},
		{Write: ".agents/sessions/da-1/findings.md", Text: "Totals are summed in src/cart.ts.\n"},
		{Write: "planning/frame.md", Text: "# Frame\n\nShoppers want to use one coupon for each cart.\n"},
		{Write: "planning/context-packet.md", Text: "# Context packet\n\nSlice V1: one coupon for each cart.\n"},
		{Bash: "git switch -c docs/frame && git add planning && git commit -m 'Frame the coupons'"},
	}},
	{"A tiny change passes", []Step{
		{Bash: "git switch -c fix/cart-title"},
		{Write: "specs/cart-title/SUMMARY.md", Text: "# Cart title\n\nLane: tiny\nConfidence: high\nReason: One word.\nFlags: none\n"},
		{Write: "src/cart.ts", Text: "export const title = \"Your cart\";\n"},
		{Bash: "git add -A && git commit -m 'Mend the title'"},
	}},
	{"A risky change waits for a person", []Step{
		{Bash: "git switch -c feat/coupons"},
		{Write: "specs/coupons/SUMMARY.md", Text: couponSummary},
		{Write: "specs/coupons/PLAN.md", Text: couponPlan},
		{Write: "src/tax.ts", Text: "export const rate = 0.21;\n"},
		{Write: "migrations/002_coupons.sql", Text: "ALTER TABLE carts DROP COLUMN discount;\n"},
		{Bash: "git add -A && git commit -m 'Replace discounts by coupons'"},
		{Write: "src/coupon.ts", Text: "export const codes = [];\n"},
		{Bash: "planhooks decide E001 approve"},
		{Approve: "E001"},
		{Bash: "git add -A && git commit -m 'Replace discounts by coupons'"},
	}},
	{"The next question waits for you, on the board", []Step{
		{Write: "src/routes.ts", Text: "app.post(\"/cart/coupon\", applyCoupon);\n"},
		{Bash: "git add -A && git commit -m 'Take coupons over HTTP'"},
	}},
}

const shippingPlan = `# Free shipping
## Files to modify
- src/shipping.ts (new)
- src/checkout.ts (new)
## Verification
- npm test`

// methodManifest leaves the drift reminder out, since it would come with every commit of the story.
const methodManifest = `[rules.planning-ripple]
[rules.pre-build-context-check]
[rules.auto-approve-da-session]
[rules.scope-gate]
[rules.ruff-on-edit]
[rules.blast-radius-check]
[rules.render-plan-on-write]
[rules.check-untracked-py]
[rules.commit-quality-gate]
[rules.risk-corroboration]
[rules.escalation-gate]
[rules.branch-guard]
[rules.branch-isolation-guard]
[rules.session-knowledge]
[rules.state-breadcrumb]
[rules.self-protect]
[rules.work-guard]
`

const couponSummary = `# Coupons

Lane: normal
Confidence: high
Reason: A coupon code takes the place of each cart's flat discount.
Flags: data model, existing behavior
`

const couponPlan = `---
slug: coupons
status: active
---

# Coupons

### Task 1.1 — Store a cart's coupon (wave 1)

- **Files:** migrations/
- **Action:** Replace the discount column.
- **Done:** The migration runs twice without harm.

### Task 2.1 — Apply it to the total (wave 2)

- **Files:** src/coupon.ts, src/cart.ts, src/routes.ts
- **Action:** Look the code up and subtract its value.
- **Done:** A known code lowers the total.

## Status Log

- Task 1.1 done.
`

package demo

// Scene is a stretch of the session that makes one point.
type Scene struct {
	Title string
	Steps []Step
}

// Step is one thing that the person or the agent does. One of its groups of fields is set.
type Step struct {
	Prompt      string
	Write, Text string
	Bash        string // git commands, which the demo can run with no shell
	Approve     string // the id of an escalation
	Undo        bool
}

// Caption says who does the step, and what.
func (s Step) Caption() (actor, deed string) {
	switch {
	case s.Prompt != "":
		return "person types", `"` + s.Prompt + `"`
	case s.Approve != "":
		return "person runs", "planhooks decide " + s.Approve + " approve"
	case s.Undo:
		return "person runs", "planhooks undo"
	case s.Bash != "":
		return "agent runs", s.Bash
	}
	return "agent writes", s.Write
}

// Story is the session that the demo plays.
var Story = []Scene{
	{"Planning comes first", []Step{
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
	{"Work that the agent wipes comes back", []Step{
		{Write: "src/tax.ts", Text: "export const rate = 0.19;\n"},
		{Bash: "git reset --hard"},
		{Undo: true},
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

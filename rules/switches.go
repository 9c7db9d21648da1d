package rules

// Switch is an environment variable of the shell hooks that the built-ins
// replace, and the option that it sets. Its value takes the option's type.
type Switch struct {
	Variable string
	Rules    []string
	Option   string
	// ByStatus makes the rule's denial an exit status of 2, with the reason on stderr.
	ByStatus bool
}

// Switches lists every such variable.
var Switches = []Switch{
	{
		Variable: "PLANNING_HOOK_STRICT", Option: "strict", ByStatus: true,
		Rules: []string{"planning-ripple", "pre-build-context-check", "planning-drift-check"},
	},
	{Variable: "BLAST_RADIUS_STRICT", Option: "strict", Rules: []string{"blast-radius-check"}},
	{Variable: "RISK_CORROBORATION_STRICT", Option: "require_lane", Rules: []string{"risk-corroboration"}},
	{Variable: "RISK_WARN_CATEGORIES", Option: "warn_gates", Rules: []string{"risk-corroboration", "escalation-gate"}},
	{Variable: "HARNESS_SHARED_BRANCHES", Option: "branches", Rules: []string{"branch-guard", "branch-isolation-guard"}},
	{Variable: "BRANCH_ISOLATION_REASON", Option: "reason", Rules: []string{"branch-isolation-guard"}},
}

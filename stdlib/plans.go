package stdlib

import (
	"path"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"planhooks/stdlib/plan"
	"planhooks/stdlib/planpage"
	"planhooks/stdlib/secret"
	"planhooks/stdlib/spelling"
)

var planFunctions = []Function{
	{"active", activeSpec},
	{"all", func(c *Call) any {
		specs, err := c.workspace().All()
		c.Check(err)
		return mapped(specs, func(spec *plan.Spec) Record { return describeSpec(&plan.Current{Specs: []*plan.Spec{spec}}) })
	}},
	{"unlisted", func(c *Call) any { return c.paths(c.workspace().Unlisted(c.texts(1))) }},
	{"render", renderPlan},
	{"pending", listPending},
	{"decided", listDecided},
	{"ruling", findRuling},
	{"decide_from_prompt", decideFromPrompt},
	{"tampered", func(c *Call) any { return orNil(plan.Tampered(c.text(1), c.text(2))) }},
}

func (c *Call) workspace() *plan.Workspace { return c.Plans(c.Context(), c.Branch()) }

func activeSpec(c *Call) any {
	settings := c.settings(1, "with", "guess", "timeout")
	ctx, cancel := c.gitContext(settings)
	defer cancel()
	workspace := c.Plans(ctx, c.Branch())
	// Finding the current spec may start git, so first see whether any could matter.
	if with := settings.RawGetString("with"); with != lua.LNil {
		candidates := workspace.WithPending
		switch with.String() {
		case "escalation":
		case "plan":
			candidates = workspace.WithActivePlan
		default:
			c.Check(spelling.Unknown("value of with", with.String(), []string{"plan", "escalation"}))
		}
		specs, err := candidates()
		if c.Check(err); len(specs) == 0 {
			return nil
		}
	}
	current, err := workspace.Current()
	c.Check(err)
	if current == nil || (current.Guessed && lua.LVIsFalse(settings.RawGetString("guess"))) {
		return nil
	}
	return describeSpec(current)
}

func renderPlan(c *Call) any {
	name := c.path(1)
	text, found := c.read(name)
	if !found {
		return nil
	}
	parsed, fault := plan.ParsePlan(name, []byte(secret.MaskNew(name, "", text))) // escaping would hide a secret from a scan of the page
	if parsed != nil && !parsed.StandsAlone() {
		return nil
	}
	answer := results{nil, nil}
	if fault != nil {
		answer[1] = fault.Error()
	}
	if parsed != nil {
		page, err := planpage.Render(parsed, c.laneOf(strings.TrimPrefix(path.Dir(name), "specs/")))
		c.Check(err)
		answer[0] = string(page)
	}
	return answer
}

// laneOf is "" if a spec's lane cannot be read; the rules that need it name the fault.
func (c *Call) laneOf(slug string) (lane plan.Lane) {
	if spec, _ := c.workspace().Spec(slug); spec != nil {
		lane, _ = spec.Lane()
	}
	return lane
}

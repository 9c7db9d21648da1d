package stdlib

import (
	"path"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"planhooks/stdlib/escalation"
	"planhooks/stdlib/plan"
	"planhooks/stdlib/planpage"
	"planhooks/stdlib/secret"
	"planhooks/stdlib/spec"
	"planhooks/stdlib/spelling"
)

var planFunctions = []Function{
	{"active", activeSpec},
	{"all", func(c *Call) any {
		specs, err := c.specFinder().All()
		c.Check(err)
		return mapped(specs, func(s *spec.Spec) Record { return describeSpec(&spec.Current{Specs: []*spec.Spec{s}}) })
	}},
	{"unlisted", func(c *Call) any { return c.paths(c.specFinder().Unlisted(c.texts(1))) }},
	{"render", renderPlan},
	{"pending", listPending},
	{"decided", listDecided},
	{"escalation_for", findEscalation},
	{"decide_from_prompt", decideFromPrompt},
	{"tampered", func(c *Call) any { return orNil(escalation.Tampered(c.text(1), c.text(2))) }},
}

func (c *Call) specFinder() *spec.Finder { return c.Plans(c.Context(), c.Branch()) }

func activeSpec(c *Call) any {
	settings := c.settings(1, "with", "guess", "timeout")
	ctx, cancel := c.gitContext(settings)
	defer cancel()
	finder := c.Plans(ctx, c.Branch())
	// Finding the current spec may start git, so first see whether any could matter.
	if with := settings.RawGetString("with"); with != lua.LNil {
		candidates := finder.WithPending
		switch with.String() {
		case "escalation":
		case "plan":
			candidates = finder.WithActivePlan
		default:
			c.Check(spelling.Unknown("value of with", with.String(), []string{"plan", "escalation"}))
		}
		specs, err := candidates()
		if c.Check(err); len(specs) == 0 {
			return nil
		}
	}
	current, err := finder.Current()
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
	parsed, fault := plan.Parse(name, []byte(secret.MaskNew(name, "", text))) // escaping would hide a secret from a scan of the page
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
	if s, _ := c.specFinder().Spec(slug); s != nil {
		lane, _ = s.Lane()
	}
	return lane
}

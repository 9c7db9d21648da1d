package stdlib

import (
	"errors"
	"path"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"planhooks/stdlib/escalation"
	"planhooks/stdlib/files"
	"planhooks/stdlib/internal/fsread"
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
	{"current", currentPlan},
	{"checks", listChecks},
	{"unlisted", func(c *Call) any {
		return c.paths(c.Engine.Progress().Unlisted(c.Context(), c.specFinder(), c.texts(1)))
	}},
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
	parsed, fault := c.maskedPlan(name)
	switch {
	case parsed == nil && c.has(2) && planpage.Shows(c.text(2), name):
		return planpage.Missing(name)
	case parsed == nil:
		return nil
	}
	page := planpage.Render(parsed, c.laneOf(name), fault)
	if fault != nil {
		return results{page, fault.Error()}
	}
	return page
}

// maskedPlan reads a plan without its secrets, which escaping could hide from a scan of the page.
// It is nil if the file is absent or no plan.
func (c *Call) maskedPlan(name string) (*plan.Plan, error) {
	text, err := files.ReadText(c.FS, name)
	if _, isFault := errors.AsType[*files.Error](err); isFault {
		return &plan.Plan{Path: name}, err
	} else if !c.found(err) {
		return nil, nil
	}
	if len(text) <= fsread.MaxBytes { // a longer one is refused unread
		text = secret.MaskNew(name, "", text)
	}
	parsed, fault := plan.ReadWithText(c.FS, name, []byte(text))
	if len(parsed.Lines) > 0 && !parsed.StandsAlone() && (fault == nil || parsed.Format.IsLane()) {
		return nil, nil
	}
	return parsed, fault
}

// laneOf is "" if a spec's lane cannot be read; the rules that need it name the fault.
func (c *Call) laneOf(planFile string) (lane plan.Lane) {
	slug, inSpecs := strings.CutPrefix(path.Dir(planFile), plan.SpecsFolder+"/")
	if !inSpecs {
		return ""
	}
	if s, _ := c.specFinder().Spec(slug); s != nil {
		lane, _ = s.Lane()
	}
	return lane
}

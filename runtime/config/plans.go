package config

import (
	"strings"

	"planhooks/stdlib/plan"
)

// Plans is the table [plans].
type Plans struct{ Paths, Checks, Code []string }

// PlanKeys are the keys of that table.
var PlanKeys = []Key[Plans]{
	{
		Name: "paths", Doc: "Globs on further plan files, such as \"plans/*.md\".",
		Field: func(p *Plans) any { return &p.Paths }, check: checkPlanPaths,
	},
	{Name: "checks", Doc: "Commands that check every plan, beside its own.", Field: func(p *Plans) any { return &p.Checks }},
	{
		Name: "code", Doc: "Globs on the files whose change calls for a check; by default <code>.",
		Field: func(p *Plans) any { return &p.Code }, check: func(p *Plans) error { return checkPaths(&p.Code) },
	},
}

func checkPlanPaths(plans *Plans) error {
	for i, glob := range plans.Paths {
		plans.Paths[i] = strings.TrimPrefix(glob, "./")
		if err := plan.CheckPlace(plans.Paths[i]); err != nil {
			return err
		}
	}
	return nil
}

func (c *Config) addPlans(t table) {
	plans := c.Plans
	if faults := apply(PlanKeys, &plans, t); faults != nil {
		c.Faults = append(c.Faults, faults...)
		return
	}
	c.Plans = plans
}

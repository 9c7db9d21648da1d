package config

import (
	"strings"

	"planhooks/stdlib/plan"
)

// Plans is the table [plans].
type Plans struct{ Paths []string }

// PlanKeys are the keys of that table.
var PlanKeys = []Key[Plans]{{
	Name: "paths", Doc: "Globs on further plan files, such as \"plans/*.md\".",
	Field: func(p *Plans) any { return &p.Paths }, check: checkPlanPaths,
}}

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

package engine

import (
	"fmt"

	"planhooks/runtime/config"
	"planhooks/runtime/event"
	"planhooks/stdlib"
)

// Permit implements stdlib.Engine.
func (r *run) Permit(capability stdlib.Capability, object string) (bool, error) {
	if r.rule.Mode == config.Log && capability != stdlib.ReadEnvironment {
		return r.permitOnTrial(capability, object)
	} else if capability != stdlib.RecordDecision {
		if err := r.trusted(); err != nil {
			return false, fmt.Errorf("the rule is not trusted to %s: %w", capability, err)
		}
	}
	switch {
	case (capability == stdlib.WriteFiles || capability == stdlib.RecordDecision) && r.engine.NoWrites:
		r.note("would write " + object)
		return false, nil
	case capability == stdlib.RunPrograms && r.engine.NoPrograms:
		r.note("would run " + object + ", so the dry run of this rule ends here")
		return false, errDryRun
	}
	return true, nil
}

// permitOnTrial is Permit for a rule in the mode log. It logs what the rule would run or write, and does
// neither, so it needs no trust. addFinding keeps the rule's findings from the host.
func (r *run) permitOnTrial(capability stdlib.Capability, object string) (bool, error) {
	switch capability {
	case stdlib.RunPrograms:
		r.withhold(wouldRun, object)
		return false, errDryRun
	case stdlib.WriteFiles, stdlib.RecordDecision:
		r.withhold(wouldWrite, object)
		return false, nil
	}
	return true, nil
}

// What a rule on trial would have done, beside the kinds of finding.
const (
	wouldRun   event.Kind = "run"
	wouldWrite event.Kind = "write"
)

func (r *run) withhold(kind event.Kind, text string) { r.add(message{kind: kind, text: text}) }

// trusted gives the reason why the rule lacks trust, or nil. A rule that is named on the command line
// needs none, unless the repo's manifest has changed the built-in of that name.
func (r *run) trusted() error {
	if r.engine.TrustAll || (r.engine.Only != "" && !r.rule.ChangesBuiltin()) {
		return nil
	}
	if r.trust == nil {
		r.trust = new(r.trigger.workspace.Trusts(r.rule))
	}
	return *r.trust
}

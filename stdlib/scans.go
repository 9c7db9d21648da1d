package stdlib

import (
	"planhooks/stdlib/git"
	"planhooks/stdlib/risk"
	"planhooks/stdlib/secret"
	"planhooks/stdlib/spelling"
)

var gateFunctions = []Function{{"scan", scanGates}}

var secretFunctions = []Function{
	{"scan", scanSecrets},
	{"mask", func(c *Call) any { return secret.Mask(c.text(1)) }},
}

func scanGates(c *Call) any {
	hits, err := c.Engine.Hits(c.Context(), c.commit())
	c.Check(err)
	return mapped(hits, func(hit risk.Hit) Record {
		return Record{
			{"gate", hit.Gate},
			{"mode", hit.Mode},
			{"path", hit.Path},
			{"line", lineOrNil(hit.Line)},
			{"evidence", secret.Mask(hit.Evidence)},
		}
	})
}

func scanSecrets(c *Call) any {
	changes := c.changes()
	var leaks []secret.Leak
	for _, change := range changes {
		if change.Status != git.Deleted && secret.IsEnvFile(change.Path) && (change.Status != git.Modified || len(change.Added) > 0) {
			leaks = append(leaks, secret.Leak{Path: change.Path, Kind: "an environment file"})
		}
	}
	switch scanner := c.textOr(1, "builtin"); scanner {
	case "builtin":
		leaks = append(leaks, findLeaks(changes)...)
	case "gitleaks":
		c.permit(RunPrograms, scanner)
		found, err := secret.Gitleaks(c.Context(), c.Root, changes)
		c.Check(err)
		leaks = append(leaks, found...)
	default:
		c.Check(spelling.Unknown("scanner", scanner, []string{"builtin", "gitleaks"}))
	}
	return mapped(leaks, func(leak secret.Leak) Record {
		return Record{{"path", leak.Path}, {"line", lineOrNil(leak.Line)}, {"what", leak.Kind}}
	})
}

func findLeaks(changes []git.Change) (leaks []secret.Leak) {
	for _, change := range changes {
		for _, line := range change.Added {
			if found := secret.Find(change.Path, line.Text); len(found) > 0 {
				leaks = append(leaks, secret.Leak{Path: change.Path, Line: line.Number, Kind: found[0].Kind})
			}
		}
	}
	return leaks
}

func lineOrNil(line int) any {
	if line == 0 {
		return nil
	}
	return line
}

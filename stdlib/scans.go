package stdlib

import (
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
			{"name", orNil(hit.Name)},
		}
	})
}

func scanSecrets(c *Call) any {
	changes := c.changes()
	leaks := secret.EnvFiles(changes)
	switch scanner := c.textOr(1, "builtin"); scanner {
	case "builtin":
		leaks = append(leaks, secret.Leaks(changes)...)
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

func lineOrNil(line int) any {
	if line == 0 {
		return nil
	}
	return line
}

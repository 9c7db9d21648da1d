package stdlib

import (
	"context"
	"errors"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"planhooks/stdlib/checkout"
	"planhooks/stdlib/git"
	"planhooks/stdlib/gitsim"
	"planhooks/stdlib/pushscan"
	"planhooks/stdlib/risk"
	"planhooks/stdlib/secret"
	"planhooks/stdlib/spelling"
)

var gateFunctions = []Function{{"scan", scanGates}}

var secretFunctions = []Function{
	{"scan", scanSecrets},
	{"scan_push", scanPush},
	{"mask", func(c *Call) any { return secret.Mask(c.text(1)) }},
}

func scanGates(c *Call) any {
	var warn []string
	if c.has(1) {
		warn = c.texts(1)
	}
	hits, err := c.Engine.ScanGates(c.Context(), c.commit(), warn)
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
	scanner, commit := c.scanner(1), c.commit()
	changes, err := commit.Changes(c.Context())
	unsure := c.isLenient(2) && isUnpredictable(err)
	if unsure {
		changes, err = gitsim.MayCommit(c.Context(), commit.Repo, c.Script)
		scanner = scanner.ScanAll
	}
	c.Check(err)
	leaks, err := scanner(c.Context(), changes)
	c.Check(err)
	if unsure {
		return results{mapped(leaks, describeLeak), true}
	}
	return mapped(leaks, describeLeak)
}

// isLenient reads the setting with which a scan takes what it can see, and does not fail, if the line cannot be predicted.
func (c *Call) isLenient(n int) bool {
	return lua.LVAsBool(c.settings(n, "lenient").RawGetString("lenient"))
}

func isUnpredictable(err error) bool {
	_, is := errors.AsType[*git.UnpredictableError](err)
	return is
}

func scanPush(c *Call) any {
	scan := c.pushScan()
	leaks := mapped(scan.Leaks, func(leak pushscan.Leak) Record {
		return append(describeLeak(leak.Leak), Field{"commit", orNil(leak.Hash)}, Field{"time", leak.Time.Unix()})
	})
	result := Record{{"leaks", leaks}, {"unsure", scan.Unsure}}
	if scan.Unscanned != nil {
		result = append(result, Field{"unscanned", scan.Unscanned.Error()})
	}
	return result
}

func (c *Call) pushScan() *pushscan.Result {
	scanner, lenient := c.scanner(1), c.isLenient(2)
	key := checkout.PushScan{Push: c.Commit, Scanner: c.textOr(1, "builtin")}
	if scan := c.PushScans[key]; scan != nil {
		return scan
	}
	scan, err := pushscan.Scan(c.Context(), c.Commit, scanner, lenient)
	if lenient && isUnpredictable(err) {
		scan, err = pushscan.Scan(c.Context(), c.Commit.Repo.Push(nil), scanner, true)
		scan.Unsure = true
	}
	if c.Check(err); !lenient { // a lenient scan may have left commits out
		c.PushScans[key] = scan
	}
	return scan
}

// scanner gives the secret scan that an argument names. Its leaks are in the order of their files.
func (c *Call) scanner(n int) pushscan.Scanner {
	name, names := c.textOr(n, "builtin"), []string{"builtin", "gitleaks"}
	if !slices.Contains(names, name) {
		c.Check(spelling.Unknown("scanner", name, names))
	} else if name == "gitleaks" {
		c.permit(RunPrograms, name)
	}
	return func(ctx context.Context, changes []git.Change) (leaks []secret.Leak, err error) {
		if name == "gitleaks" {
			leaks, err = secret.Gitleaks(ctx, c.Root, changes)
		} else {
			leaks = secret.Leaks(changes)
		}
		leaks = append(secret.EnvFiles(changes), leaks...)
		slices.SortStableFunc(leaks, func(a, b secret.Leak) int { return strings.Compare(a.Path, b.Path) })
		return leaks, err
	}
}

func describeLeak(leak secret.Leak) Record {
	return Record{{"path", leak.Path}, {"line", lineOrNil(leak.Line)}, {"what", leak.Kind}}
}

func lineOrNil(line int) any {
	if line == 0 {
		return nil
	}
	return line
}

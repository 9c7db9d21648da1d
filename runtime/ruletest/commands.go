package ruletest

import (
	"os"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"planhooks/runtime/config"
)

const onlyVariable = "ONLY_RULE"

// only makes the sends that follow reach one rule, so that its test does not depend on the others.
func only(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 1 {
		ts.Fatalf("usage: only RULE")
	}
	ts.Setenv(onlyVariable, args[0])
}

// save commits everything, past any hooks.
func save(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) > 0 {
		ts.Fatalf("usage: save")
	}
	ts.Check(ts.Exec("git", "add", "-A"))
	ts.Check(ts.Exec("git", "commit", "-q", "--no-verify", "--allow-empty", "-m", "Save"))
}

// enableRules makes the named built-ins the whole manifest, committed and trusted.
func enableRules(ts *testscript.TestScript, negated bool, names []string) {
	if negated || len(names) == 0 {
		ts.Fatalf("usage: rules BUILT-IN...")
	}
	manifest := "[rules." + strings.Join(names, "]\n[rules.") + "]\n"
	ts.Check(os.WriteFile(ts.MkAbs(config.FileName), []byte(manifest), 0o644))
	ts.Check(ts.Exec("planhooks", "validate"))
	ts.Check(ts.Exec("planhooks", "trust", "--yes"))
	ts.Check(ts.Exec("git", "add", config.FileName))
	ts.Check(ts.Exec("git", "commit", "-q", "--no-verify", "--allow-empty", "-m", "Set the rules", config.FileName))
}

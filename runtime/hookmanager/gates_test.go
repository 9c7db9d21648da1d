package hookmanager_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"planhooks/runtime/hookmanager"
	"planhooks/runtime/install"
)

func TestWhetherThePushGateRuns(t *testing.T) {
	const (
		hook, legacy           = ".git/hooks/pre-push", ".git/hooks/pre-push.legacy"
		byLefthook, byPre      = "#!/bin/sh\ncall_lefthook run pre-push", "#!/bin/sh\nARGS=(hook-impl)"
		lefthook, preCommit    = "lefthook.yml", ".pre-commit-config.yaml"
		plainJob, wholeJob     = "pre-push: {jobs: [{run: planhooks gate --push}]}", `pre-push: {jobs: [{run: ": {files}; planhooks gate --push", use_stdin: true}]}`
		remoteHook, wrongStage = "repos: [{hooks: [{id: planhooks-push}]}]", "repos: [{hooks: [{id: planhooks-push, stages: [manual]}]}]"
		oldBlock               = "# planhooks: begin (planhooks uninstall --git removes this)\nplanhooks gate --push </dev/null\n# planhooks: end\n"
	)
	type files = map[string]string
	for name, test := range map[string]struct {
		files  files
		listed bool
		fix    string
	}{
		"no hook":                  {files{}, false, "install --git"},
		"own line":                 {files{hook: "planhooks gate --push"}, true, ""},
		"old block":                {files{hook: oldBlock}, true, "install --git"},
		"lefthook":                 {files{hook: byLefthook, lefthook: wholeJob}, true, ""},
		"lefthook, BOM and CRLF":   {files{hook: byLefthook, lefthook: "\uFEFF" + wholeJob + "\r\n"}, true, ""},
		"lefthook, local file":     {files{hook: byLefthook, lefthook: "", "lefthook-local.yml": wholeJob}, true, ""},
		"lefthook, commented out":  {files{hook: byLefthook, lefthook: "# " + wholeJob}, false, "Give lefthook.yml"},
		"lefthook, skipped":        {files{hook: byLefthook, lefthook: strings.Replace(wholeJob, "use_stdin", "skip: true, use_stdin", 1)}, false, "Give lefthook.yml"},
		"lefthook, no refs":        {files{hook: byLefthook, lefthook: plainJob}, true, "Give lefthook.yml"},
		"lefthook, not installed":  {files{lefthook: wholeJob}, true, "lefthook install"},
		"lefthook replaced ours":   {files{hook: byLefthook, hook + ".old": oldBlock, lefthook: ""}, true, "Give lefthook.yml"},
		"lefthook, broken":         {files{hook: byLefthook, lefthook: "a: ["}, false, "Mend"},
		"pre-commit":               {files{hook: byPre, legacy: hookmanager.SaveRefs, preCommit: remoteHook}, true, ""},
		"pre-commit, first ref":    {files{hook: byPre, preCommit: remoteHook}, true, "only the first ref"},
		"pre-commit, wrong stage":  {files{hook: byPre, preCommit: wrongStage}, true, "Give .pre-commit-config.yaml"},
		"pre-commit kept own line": {files{hook: byPre, legacy: "planhooks gate --push", preCommit: ""}, true, ""},
		"both configs":             {files{hook: byPre, preCommit: remoteHook, lefthook: wholeJob}, true, "only the first ref"},
	} {
		t.Run(name, func(t *testing.T) {
			root := t.TempDir()
			hooks := filepath.Join(root, ".git", "hooks")
			if err := os.MkdirAll(hooks, 0o755); err != nil {
				t.Fatal(err)
			}
			test.files[".git/HEAD"] = ""
			for path, text := range test.files {
				if err := os.WriteFile(filepath.Join(root, path), []byte(text), 0o755); err != nil {
					t.Fatal(err)
				}
			}
			got := install.GitGates(root, hooks)[1]
			if got.Listed != test.listed || got.Runs != (test.fix == "") || !strings.Contains(got.Fix, test.fix) {
				t.Errorf("got %+v, want listed %t and the fix %q", got, test.listed, test.fix)
			}
		})
	}
}

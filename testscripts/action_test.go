package testscripts

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/rogpeppe/go-internal/testscript"
)

// action is action.yml.
type action struct {
	Inputs map[string]struct{ Default string }
	Runs   struct{ Steps []actionStep }
}

type actionStep struct {
	ID    string            `yaml:"id,omitempty"`
	If    string            `yaml:"if,omitempty"`
	Uses  string            `yaml:"uses,omitempty"`
	With  map[string]any    `yaml:"with,omitempty"`
	Run   string            `yaml:"run,omitempty"`
	Shell string            `yaml:"shell,omitempty"`
	Dir   string            `yaml:"working-directory,omitempty"`
	Env   map[string]string `yaml:"env,omitempty"`
}

func readAction() (a action, text []byte, err error) {
	if text, err = os.ReadFile("../action.yml"); err == nil {
		err = yaml.Unmarshal(text, &a)
	}
	return a, text, err
}

// actionlint reads only workflows, so it gets one job that uses the action and one made of its steps.
func TestActionPassesActionlint(t *testing.T) {
	needs(t, "actionlint")
	a, text, err := readAction()
	must(t, err)
	type table = map[string]any
	inputs := table{}
	for name := range a.Inputs {
		inputs[name] = table{"type": "string"}
	}
	job := func(steps ...actionStep) table { return table{"runs-on": "ubuntu-latest", "steps": steps} }
	workflow, err := yaml.Marshal(table{
		"on":   table{"workflow_call": table{"inputs": inputs}},
		"jobs": table{"uses": job(actionStep{Uses: "./"}), "steps": job(a.Runs.Steps...)},
	})
	must(t, err)

	dir := t.TempDir()
	must(t, os.MkdirAll(filepath.Join(dir, ".github", "workflows"), 0o755))
	must(t, os.Mkdir(filepath.Join(dir, ".git"), 0o755))
	must(t, os.WriteFile(filepath.Join(dir, "action.yml"), text, 0o644))
	must(t, os.WriteFile(filepath.Join(dir, ".github", "workflows", "test.yml"), workflow, 0o644))
	lint := exec.Command("actionlint")
	lint.Dir = dir
	if output, err := lint.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}

func TestActionPutsNoExpressionInAScript(t *testing.T) {
	a, _, err := readAction()
	must(t, err)
	for _, step := range a.Runs.Steps {
		if strings.Contains(step.Run, "${{") {
			t.Errorf("pass the value in env instead:\n%s", step.Run)
		}
	}
}

// runAction is the command `action [EXPRESSION=VALUE...]`. It runs the action's scripts as a runner
// would, and leaves the job summary in $GITHUB_STEP_SUMMARY. It skips the step that installs Go.
func runAction(ts *testscript.TestScript, shouldFail bool, args []string) {
	a, _, err := readAction()
	ts.Check(err)
	values := map[string]string{}
	for name, input := range a.Inputs {
		values["inputs."+name] = input.Default
	}
	for _, arg := range args {
		name, value, _ := strings.Cut(arg, "=")
		values[name] = value
	}
	expand := func(text string) string {
		return regexp.MustCompile(`\$\{\{ .*? }}`).ReplaceAllStringFunc(text, func(expression string) string {
			return values[strings.Trim(expression, "${} ")]
		})
	}
	temp := ts.Getenv("HOME")
	ts.Setenv("RUNNER_TEMP", temp)
	ts.Setenv("GITHUB_ACTION_PATH", ts.Getenv("SOURCE"))
	for _, name := range []string{"GITHUB_OUTPUT", "GITHUB_PATH", "GITHUB_STEP_SUMMARY"} {
		ts.Setenv(name, filepath.Join(temp, name))
		ts.Check(os.WriteFile(ts.Getenv(name), nil, 0o644))
	}
	for _, step := range a.Runs.Steps {
		if step.Run == "" || err != nil {
			continue
		}
		added := strings.ReplaceAll(ts.ReadFile(ts.Getenv("GITHUB_PATH")), "\n", ":")
		argv := []string{"-C", cmp.Or(expand(step.Dir), "."), "PATH=" + added + ts.Getenv("PATH")}
		for name, value := range step.Env {
			argv = append(argv, name+"="+expand(value))
		}
		err = ts.Exec("env", append(argv, step.Shell, "--noprofile", "--norc", "-eo", "pipefail", "-c", step.Run)...)
	}
	if (err != nil) != shouldFail {
		ts.Fatalf("the action ended with: %v", err)
	}
}

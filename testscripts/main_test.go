// Package testscripts tests the real binary end to end. Each folder holds the
// scripts of one topic; `go test ./testscripts -update` rewrites their golden files.
package testscripts

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	_ "planhooks/runtime/cli" // so that a change to the binary voids cached results
	"planhooks/runtime/ruletest"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// token is a secret that no file of this repo holds.
const token = "ghp_" + "k3Jd8fQz1LmN5vBx7" + "RtY2wCe9HsA4uPo6GiT"

// binary is planhooks, built once for all tests.
var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "planhooks")
	if err == nil {
		binary, err = build(dir, "planhooks", "../cmd/planhooks")
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	status := m.Run()
	os.RemoveAll(dir)
	os.Exit(status)
}

func build(dir, name, source string) (string, error) {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	path := filepath.Join(dir, name)
	if output, err := exec.Command("go", "build", "-o", path, source).CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build %s: %w\n%s", source, err, output)
	}
	return path, nil
}

func TestScripts(t *testing.T) {
	scripts, err := filepath.Glob("*/*.txtar")
	if err != nil || len(scripts) == 0 {
		t.Fatalf("found no script: %v", err)
	}
	topics := map[string]bool{}
	for _, script := range scripts {
		topics[filepath.Dir(script)] = true
	}
	for topic := range topics {
		t.Run(topic, func(t *testing.T) {
			t.Parallel()
			params := scriptParams()
			params.Dir = topic
			testscript.Run(t, params)
		})
	}
}

// scriptParams adds to the commands that users have: released, $TESTDATA and $TOKEN.
func scriptParams() testscript.Params {
	params := ruletest.Suite{Binary: binary, Update: *update}.Params()
	params.Cmds["released"] = released
	setup := params.Setup
	params.Setup = func(env *testscript.Env) error {
		testdata, err := filepath.Abs("testdata")
		if err != nil {
			return err
		}
		env.Setenv("TESTDATA", testdata)
		env.Setenv("TOKEN", token)
		return setup(env)
	}
	return params
}

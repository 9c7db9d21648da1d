package testscripts

import (
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

// TestSARIFFollowsItsSchema runs a script in which `valid` checks the last output.
func TestSARIFFollowsItsSchema(t *testing.T) {
	path := os.Getenv("PLANHOOKS_SARIF_SCHEMA")
	if path == "" {
		t.Skip("needs the schema of SARIF 2.1.0 in $PLANHOOKS_SARIF_SCHEMA; .ci/run installs it")
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(path)
	must(t, err)
	params := scriptParams()
	params.Dir = "testdata/sarif"
	params.Cmds["valid"] = func(ts *testscript.TestScript, _ bool, _ []string) {
		log, err := jsonschema.UnmarshalJSON(strings.NewReader(ts.ReadFile("stdout")))
		ts.Check(err)
		ts.Check(schema.Validate(log))
	}
	testscript.Run(t, params)
}

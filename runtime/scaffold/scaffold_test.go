package scaffold

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"planhooks/runtime/config"
	"planhooks/runtime/workspace"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func scratch(t *testing.T) *workspace.Workspace {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	return workspace.Open(t.TempDir())
}

func TestWithEntry(t *testing.T) {
	for before, want := range map[manifest]manifest{
		"":                       schemaLine + "\n[rules.x]\n",
		"#:schema s\n[rules.a]":  "#:schema s\n[rules.a]\n\n[rules.x]\n",
		"\uFEFF[rules.a] #b\r\n": "\uFEFF#:schema ./.planhooks/schema.json\r\n[rules.a] #b\r\n\r\n[rules.x]\r\n",
		"[rules.x]\n":            "",
	} {
		if got, err := before.withEntry("[rules.x]\n"); got != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %q, %v; want %q", before, got, err, want)
		}
	}
}

// In each manifest, «» encloses what is to be inserted.
func TestWithScript(t *testing.T) {
	for _, marked := range []string{
		"«[rules.x]\nscript = \"s\"\n»",
		"# x\n[rules.x] # why\n«script = \"s\"\n»mode = 'warn'\n[rules.xx]\n",
		"\uFEFF[ Rules . \"X\" ]\r\n«script = \"s\"\r\n»mode = 'warn'\r\n",
		"[rules.x]«\nscript = \"s\"\n»",
		"[rules.x.options]\na = 1\n«\n[rules.x]\nscript = \"s\"\n»",
		"[rules]\nx = {« script = \"s\",» mode = 'warn' }\n",
		"[rules]\nx = {« script = \"s\" »}\n",
		"[rules]\n«x.script = \"s\"\n»x.mode = 'warn'\n",
		"«rules.x.script = \"s\"\n»rules.x.mode = 'warn'\n",
		"[rules.a]\nmessage = '''\n[rules.x]\n'''\n«\n[rules.x]\nscript = \"s\"\n»",
	} {
		head, rest, _ := strings.Cut(marked, "«")
		inserted, tail, _ := strings.Cut(rest, "»")
		if got, err := manifest(head+tail).withScript("x", "s"); string(got) != head+inserted+tail {
			t.Errorf("%q: got %q, %v", marked, got, err)
		}
	}
}

func TestEjectedRulesRunTheSameCode(t *testing.T) {
	root := scratch(t).Root
	for _, name := range config.BuiltinNames() {
		must(Eject(workspace.Open(root), name))
		ejected, builtin := workspace.Open(root).Config.Written(name), config.Default(name)
		got, want := must(ejected.Source()).Chunks(), must(builtin.Source()).Chunks()
		if len(got) != len(want) || got[0].Path != "hooks/"+name+".lua" {
			t.Fatalf("%s: got %d files, from %s; want %d", name, len(got), got[0].Path, len(want))
		}
		for i := range want {
			if got[i].Text != want[i].Text {
				t.Errorf("%s differs from %s", got[i].Path, want[i].Path)
			}
		}
	}
}

func TestSchema(t *testing.T) {
	w := scratch(t)
	must(EditorHelp(t.Context(), w))
	schema := must(jsonschema.NewCompiler().Compile(filepath.Join(w.Root, schemaPath)))
	for text, valid := range map[string]bool{
		Starter(PresetNames(), func(string) string { return "" }): true,
		entryTemplate: true,
		"[rules.branch-guard]\nmode = 'block'\noptions.branches = ['main']":                                          true,
		"[rules.branch-guard]\nscript = 'a.lua'\noptions.mine = 1":                                                   true,
		"[rules.a]\non = ['before_action', 'Stop']\npaths = 'x'\nmessage = 'No.'\ntimeout = 10":                      true,
		string(must(os.ReadFile("../../rules/rules.toml"))):                                                          true,
		"[gates.auth]\nmode = 'warn'\nexclude = ['legacy/**']":                                                       true,
		"include = ['a.toml']\n[rules.a]\non = 'Stop'\nrun = ['make']\nagents = 'main'\ncontent = 'x'\nmode = 'log'": true,
		"include = ['a.toml']\n[rules.included]\nmode = 'warn'":                                                      true,

		"[rules.a]\non = 'Stop'\nrun = 'make'\nscript = 'a'": false,
		"include = 1":                                           false,
		"[rule.branch-guard]":                                   false,
		"[rules.no-such-rule]":                                  false,
		"[rules.branch-guard]\nmod = 'block'":                   false,
		"[rules.branch-guard]\nmode = 'deny'":                   false,
		"[rules.branch-guard]\non = ['PreComit']":               false,
		"[rules.branch-guard]\ntimeout = '5'":                   false,
		"[rules.branch-guard]\ntimeout = 0":                     false,
		"[rules.branch-guard]\noptions.branchs = ['main']":      false,
		"[rules.branch-guard]\noptions.branches = true":         false,
		"[rules.a]\nmessage = 'No.'":                            false,
		"[rules.a]\non = 'Stop'\nmessage = 'No.'\nscript = 'a'": false,
		"[gates.auth]\nmode = 'ask'":                            false,
	} {
		var document any
		must(toml.Decode(text, &document))
		if err := schema.Validate(document); (err == nil) != valid {
			t.Errorf("%q: want valid = %v, got %v", text, valid, err)
		}
	}
}

func TestLanguageServerFlagsOnlyTheMistakes(t *testing.T) {
	server, err := exec.LookPath("lua-language-server")
	if err != nil {
		t.Skip("lua-language-server is not on PATH")
	}
	w := scratch(t)
	must(New(w, "fresh"))
	must(EditorHelp(t.Context(), w))
	misspelt := strings.NewReplacer("output.deny", "output.denny", "event.paths", "event.pahts").Replace(ruleTemplate)
	if err := os.WriteFile(filepath.Join(w.Root, "hooks/misspelt.lua"), []byte(misspelt), 0o644); err != nil {
		t.Fatal(err)
	}
	output, _ := exec.Command(server, "--check", w.Root, "--logpath", t.TempDir(), "--metapath", t.TempDir()).CombinedOutput()
	for _, want := range []string{"field `denny`", "field `pahts`", " 2 problems found"} {
		if !strings.Contains(string(output), want) {
			t.Errorf("want %q in:\n%s", want, output)
		}
	}
}

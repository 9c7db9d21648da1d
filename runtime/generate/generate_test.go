package main

import (
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"

	"planhooks/stdlib/files"
)

func generatedIn(t *testing.T, root string) map[string]string {
	tree, texts := os.DirFS(root), map[string]string{}
	names, _ := fs.Glob(tree, scriptsFolder+"/*_gen.go")
	for _, name := range append(names, manifestFile) {
		text, err := files.ReadText(tree, name)
		if err != nil {
			t.Fatal(err)
		}
		texts[name] = text
	}
	return texts
}

func TestGeneratedFilesAreCurrent(t *testing.T) {
	// The scripts are part of this test's binary. Reading the manifest makes a change to it void a cached result too.
	if _, err := os.ReadFile("../../rules/" + manifestName); err != nil {
		t.Fatal(err)
	}
	out := t.TempDir()
	if output, err := exec.Command("go", "run", "-tags", "generate", ".", "../..", out).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	got, want := generatedIn(t, "../.."), generatedIn(t, out)
	for name := range want {
		if got[name] != want[name] {
			t.Errorf("%s is stale; run `go generate ./rules`", name)
		}
	}
	if len(got) != len(want) {
		t.Errorf("there are %d generated files for %d sources; run `go generate ./rules`", len(got), len(want))
	}
}

func TestFaultyPacksAreRefused(t *testing.T) {
	for keys, want := range map[string]string{
		"script = 'other.lua'":                         "must have the rule's name",
		"script = 'a.lua'\npresets = 'lane'":           "no [presets.lane]",
		"script = 'a.lua'\noptions.size = 1":           "belong in the script",
		"script = 'a.lua'\nslash_commands = 'gone.md'": "gone.md",
		"script = 'a.lua'\nmdoe = 'warn'":              "rules.toml:4: unknown key",
		"script = 'a.lua'":                             "planhooks/rules/a.lua:2:",
	} {
		_, err := compilePack(fstest.MapFS{
			manifestName: {Data: []byte("[rules.a]\non = 'Stop'\n" + keys)},
			"a.lua":      {Data: []byte("return {\n= }")},
		})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", keys, err, want)
		}
	}
}

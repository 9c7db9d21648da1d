package config

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"planhooks/stdlib/lua51"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	lua "github.com/yuin/gopher-lua"
)

const sample = `[rules.frozen]
on = "PreToolUse"
paths = ["größe/**"]
mode = "block"
message = """
Two
lines."""
`

// setUserLayer gives the user a manifest, or with "" none.
func setUserLayer(t testing.TB, text string) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	if text == "" {
		return
	}
	if err := errors.Join(os.Mkdir(filepath.Dir(UserPath()), 0o700), os.WriteFile(UserPath(), []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func loadText(manifest string) *Config {
	repo := fstest.MapFS{FileName: {Data: []byte(manifest)}}
	return Load(Repo{Manifests: repo, Scripts: repo})
}

func TestReadsAsSaved(t *testing.T) {
	setUserLayer(t, "")
	want := Settings{On: []string{"PreToolUse"}, Paths: []string{"größe/**"}, Mode: Block, Message: "Two\nlines."}
	for name, text := range map[string]string{
		"clean":        sample,
		"BOM and CRLF": "\uFEFF" + strings.ReplaceAll(sample, "\n", "\r\n"),
		"letter case":  strings.NewReplacer("rules", "Rules", "mode", "MODE", "block", "Block", "PreToolUse", "pretooluse").Replace(sample),
		"stray spaces": strings.NewReplacer(`"block"`, "\t\" block \" ", `**"`, `** "`, "[rules", "  [ rules").Replace(sample),
	} {
		if config := loadText(text); config.Faults != nil || !reflect.DeepEqual(config.Rules[0].Settings, want) {
			t.Errorf("%s: got %v, %+v", name, config.Faults, config.Rules)
		}
	}
}

func TestLimits(t *testing.T) {
	setUserLayer(t, "")
	numbered := func(format string, count int) string {
		var text strings.Builder
		for i := range count {
			fmt.Fprintf(&text, format, i)
		}
		return text.String()
	}
	for want, text := range map[string]string{
		"larger than the limit of 1 MB":      strings.Repeat("#", maxManifestSize+1),
		"1: nested deeper":                   "a = " + strings.Repeat("[", 100_000),
		"2: nested deeper":                   "\n" + strings.Repeat("a.", 100_000) + "a = 1",
		"more than the limit of 2000 tables": numbered("[rules.r%d]\n", 50_000),
		"more than the limit of 500 names":   "[rules.scope-gate.options]\n" + numbered("o%d = 1\n", 20_000),
		`rules.x.k999: unknown key "k999"`:   "[rules.x]\n" + numbered("k%d = 1\n", 20_000),
	} {
		if got := fmt.Sprint(errors.Join(loadText(text).Faults...)); !strings.Contains(got, want) {
			t.Errorf("want %q, got %.200s", want, got)
		}
	}
}

// Whatever a repo's manifest holds, the user's rule survives it.
func FuzzLoad(f *testing.F) {
	setUserLayer(f, sample)
	want := loadText("").Rules[0].Settings
	for _, seed := range []string{
		sample, "", "\r0", "rules = 1", "[[rules.frozen]]", "[rules.frozen\nmode = 'off'", "rules.frozen.on = []", "RULES.frozen.script = ''",
		"[rules.frozen]\nscript = 'a.lua'\noptions = {a = nan, b = [{c = 1979-05-27}]}", "[gates.auth]\nadded = ['(']\n[gates]\nx = 1",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, manifest string) {
		config := loadText(manifest)
		for _, fault := range config.Faults {
			if placed, ok := errors.AsType[*Fault](fault); !ok || placed.place.Text == "" {
				t.Errorf("a fault without place or cause: %v", fault)
			}
		}
		rule := config.Written("frozen")
		if rule != nil && rule.FromRepo {
			rule = rule.UserRule
		}
		if rule == nil || !reflect.DeepEqual(rule.Settings, want) {
			t.Errorf("the user's rule became %+v", rule)
		}
	})
}

// The generator writes Go literals, which must hold all that the parser and the compiler give.
func TestBuiltinsEqualTheirSources(t *testing.T) {
	defer func(generated []builtin) { builtins = generated }(builtins)
	stored, code := Builtins(), map[string]*Source{}
	for _, rule := range stored {
		code[rule.Name], _ = rule.Code()
	}
	builtins = nil // or their defaults would fill the gaps
	pack := ReadPack(os.DirFS("../../rules"), "rules.toml")
	if len(pack.Rules) != len(stored) || !reflect.DeepEqual(pack.Presets, builtinPresets) {
		t.Fatalf("got %d rules for %d, and the presets %v: %v", len(stored), len(pack.Rules), builtinPresets, pack.Faults)
	}
	for i, rule := range pack.Rules {
		source, err := rule.Source()
		if rule.Script = ""; err != nil || !reflect.DeepEqual(rule.Settings, stored[i].Settings) {
			t.Fatalf("%s: got %+v, want %+v: %v", rule.Name, stored[i].Settings, rule.Settings, err)
		}
		for j, chunk := range source.Chunks() {
			want, _ := lua51.Compile(BuiltinFolder+"/"+chunk.Path, chunk.Text)
			got := code[rule.Name].Chunks()[j].Compiled.Function()
			operators := cmp.Transformer("address", func(f *lua.LFunction) uintptr { return reflect.ValueOf(f.GFunction).Pointer() })
			if diff := cmp.Diff(want, got, cmp.AllowUnexported(lua.FunctionProto{}), cmpopts.EquateEmpty(), operators); diff != "" {
				t.Errorf("%s:\n%s", chunk.Path, diff)
			}
		}
	}
}

package lua51

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

// luaCase is a chunk and the string that Lua 5.1 returns for it.
type luaCase struct{ Name, Code, Want string }

// loadCases reads cases.json, and more.lua, where a line "--- name: want" starts each case.
func loadCases(t *testing.T) (cases []luaCase) {
	t.Helper()
	if err := json.Unmarshal([]byte(readTestdata(t, "cases.json")), &cases); err != nil {
		t.Fatal(err)
	}
	for _, section := range strings.Split(readTestdata(t, "more.lua"), "\n--- ")[1:] {
		title, code, _ := strings.Cut(section, "\n")
		name, want, _ := strings.Cut(title, ": ")
		cases = append(cases, luaCase{name, code, want})
	}
	return cases
}

func readTestdata(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// run runs a chunk in a fresh state and returns its first result as text.
func run(ctx context.Context, host Host, code string) (string, error) {
	proto, err := Compile("t.lua", code)
	if err != nil {
		return "", err
	}
	ls := New(ctx, host)
	results, err := Call(ls, ls.NewFunctionFromProto(proto))
	return append(results, lua.LNil)[0].String(), err
}

// runReal returns what real Lua 5.1 gives for each chunk.
func runReal(t *testing.T, chunks []string) []string {
	t.Helper()
	if _, err := exec.LookPath("lua5.1"); err != nil {
		t.Skip("lua5.1 is not installed")
	}
	const separator = "<end of chunk>"
	var script strings.Builder
	for _, chunk := range chunks {
		fmt.Fprintf(&script, "io.write(tostring((select(2, pcall(assert(loadstring([====[\n%s]====], '=t.lua')))))), %q)\n", chunk, separator)
	}
	cmd := exec.CommandContext(t.Context(), "lua5.1", "-")
	cmd.Stdin = strings.NewReader(script.String())
	out, err := cmd.CombinedOutput()
	results := strings.Split(string(out), separator)
	if err != nil || len(results) != len(chunks)+1 {
		t.Fatalf("lua5.1: %v: %s", err, results[len(results)-1])
	}
	return results[:len(chunks)]
}

func TestCases(t *testing.T) {
	for _, c := range loadCases(t) {
		if got, err := run(t.Context(), Host{}, c.Code); err != nil || got != c.Want {
			t.Errorf("%s: got %q, %v; want %q", c.Name, got, err, c.Want)
		}
	}
}

func TestCasesHoldInRealLua(t *testing.T) {
	cases := loadCases(t)
	var chunks []string
	for _, c := range cases {
		chunks = append(chunks, c.Code)
	}
	for i, got := range runReal(t, chunks) {
		if got != cases[i].Want {
			t.Errorf("%s: real Lua gives %q, the case wants %q", cases[i].Name, got, cases[i].Want)
		}
	}
}

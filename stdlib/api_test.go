package stdlib_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"planhooks/runtime/engine"
	"planhooks/runtime/event"
	"planhooks/runtime/store"
	"planhooks/runtime/workspace"
	"planhooks/stdlib"
	"planhooks/stdlib/checks"
	"planhooks/stdlib/files"
	"planhooks/stdlib/progress"
)

var update = flag.Bool("update", false, "rewrite docs/lua-api.md")

// entry is a paragraph of the annotations: a module, a function, a class or an alias.
type entry struct {
	kind, name, doc string
	members         []member // parameters or fields
	returns         []string
}

type member struct{ name, kind, doc string }

func readAPI() (entries []entry) {
	const kind = `(fun\(.*?\)(?:: \S+)?|\{.*?\}|table<.*?>\??|\S+)`
	tagged := regexp.MustCompile(`^---@(?:field|param) (\S+) ` + kind + ` ?(.*)`)
	returned := regexp.MustCompile(`^---@return ` + kind + `( \.\.\.)?`)
	for _, paragraph := range strings.Split(files.Text([]byte(stdlib.Annotations())), "\n\n")[1:] {
		var e entry
		for line := range strings.Lines(paragraph) {
			words := strings.Fields(line)
			switch m, r := tagged.FindStringSubmatch(line), returned.FindStringSubmatch(line); {
			case m != nil:
				e.members = append(e.members, member{m[1], m[2], m[3]})
			case r != nil:
				e.returns = append(e.returns, r[1]+r[2])
			case words[0] == "---@class":
				e.kind, e.name = "class", words[1]
			case words[0] == "---@alias":
				e.kind, e.name, e.doc = "alias", words[1], "One of `"+strings.ReplaceAll(words[2], "|", "`, `")+"`."
			case words[0] == "function":
				e.kind = "function"
				e.name, _, _ = strings.Cut(words[1], "(")
			case strings.HasPrefix(line, "---"):
				e.doc = strings.TrimSpace(e.doc + " " + line[len("---"):])
			default:
				e.kind, e.name = "module", words[0]
			}
		}
		entries = append(entries, e)
	}
	return entries
}

func TestAnnotationsListTheBindings(t *testing.T) {
	var bound, described []string
	for _, module := range stdlib.Modules {
		bound = append(bound, module.Name)
		for _, function := range module.Functions {
			bound = append(bound, module.Name+"."+function.Name)
		}
	}
	for _, e := range readAPI() {
		if e.kind == "module" || e.kind == "function" {
			described = append(described, e.name)
		}
		if e.doc == "" {
			t.Errorf("api/ does not say what %s is", e.name)
		}
	}
	slices.Sort(bound)
	slices.Sort(described)
	if diff := cmp.Diff(bound, described); diff != "" {
		t.Errorf("(-bound +in api/)\n%s", diff)
	}
}

func TestAnnotationsListTheFieldsThatRulesSee(t *testing.T) {
	described := map[string]map[string]string{}
	for _, e := range readAPI() {
		// These go the other way, from a rule to planhooks.
		if e.kind == "class" && !slices.Contains([]string{"Rule", "Details", "Place"}, e.name) {
			described[e.name] = map[string]string{}
			for _, field := range e.members {
				described[e.name][strings.TrimSuffix(field.name, "?")] = luaType(field.kind)
			}
		}
	}
	if diff := cmp.Diff(probeFields(t), described); diff != "" {
		t.Errorf("(-seen by testdata/probe.txtar +in api/)\n%s", diff)
	}
}

func luaType(kind string) string {
	switch {
	case strings.HasPrefix(kind, "fun("):
		return "function"
	case kind == "integer":
		return "number"
	case kind == "string" || kind == "boolean" || kind == "number":
		return kind
	case kind == "Decision" || kind[0] == '"':
		return "string"
	}
	return "table"
}

// probeFields runs a rule that gets hold of a value of each class. A lazy field
// does not show under pairs, so the rule tries every word that the bindings quote.
func probeFields(t *testing.T) map[string]map[string]string {
	words := quotedWords(t, "*.go", "../runtime/engine/*.go")
	archive, err := txtar.ParseFile("testdata/probe.txtar")
	must(t, err)
	home, root := t.TempDir(), files.Resolve(t.TempDir())
	for _, name := range []string{"HOME", "USERPROFILE", "XDG_CONFIG_HOME", "XDG_STATE_HOME"} {
		t.Setenv(name, home)
	}
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	must(t, txtar.Write(archive, root))
	git := func(line string) {
		command := exec.Command("git", strings.Fields("-c user.name=Tester -c user.email=tester@example.com "+line)...)
		command.Dir = root
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v\n%s", line, err, output)
		}
	}
	must(t, os.WriteFile(filepath.Join(root, "words.txt"), []byte(strings.Join(words, " ")), 0o644))
	for _, line := range []string{"init -b feat/cart", "add old.txt words.txt", "commit -m Start", "mv old.txt new.txt"} {
		git(line)
	}
	must(t, os.WriteFile(filepath.Join(root, "key.py"), []byte(`key = "ghp_`+"k3Jd8fQz1LmN5vBx7"+`RtY2wCe9HsA4uPo6GiT"`), 0o644))
	git("add -A")

	ev := event.Event{
		Name: event.PreToolUse, Host: "claude", Session: "s", Agent: "a", AgentKind: "k", Dir: root, Tool: event.Bash, Command: "git commit -m x",
		Prompt: "p", Source: "s", Reason: "r", Raw: "{}", Turns: func() (int, bool) { return 1, true },
	}
	options := engine.Options{TrustAll: true, NoWrites: true}
	store.OpenSession(ev.Session, "", false).Begin(time.Now())
	w := workspace.Open(root)
	tracker := w.NewTracker(ev.Session, false)
	tracker.Prompt(w.Plans(t.Context(), ""), "specs/cart/PLAN.md", "")
	tracker.Approve("# Cart", "plan.md")
	must(t, tracker.Record(progress.Call{Steps: checks.Steps("pytest", ".")}))
	report, err := engine.New(ev, options).Judge(t.Context())
	must(t, err)
	ev.Name = event.PreCommit
	git("commit -m Next")
	workspace := workspace.Open(root)
	history, err := workspace.Git.Range(t.Context(), "HEAD~1..HEAD")
	must(t, err)
	inRange := engine.New(ev, options).JudgeCommit(t.Context(), workspace, history.Commits[0], &engine.RangePlace{Last: true})
	must(t, os.WriteFile(filepath.Join(root, "huge.txt"), []byte(strings.Repeat("\n", 1<<20)), 0o644))
	git("add huge.txt")
	git("commit -m Unscannable")
	ev.Name = event.PrePush
	push := engine.New(ev, options).JudgeCommit(t.Context(), workspace, workspace.Git.Push(nil), nil)

	for _, text := range []string{"stashed", "changed"} {
		git("stash")
		must(t, os.WriteFile(filepath.Join(root, "new.txt"), []byte(text), 0o644))
	}
	ev.Name, ev.Command = event.PreToolUse, "cat key.py <<< x; git stash drop; rm new.txt; git push -f origin a"
	effects, err := engine.New(ev, engine.Options{TrustAll: true, NoWrites: true, Only: "probe-effects"}).Judge(t.Context())
	must(t, err)
	ev.Name = event.PostToolUse
	after, err := engine.New(ev, engine.Options{TrustAll: true, NoWrites: true}).Judge(t.Context())
	must(t, err)

	seen := map[string]map[string]string{}
	for _, outcome := range slices.Concat(report.Outcomes, inRange.Outcomes, push.Outcomes, effects.Outcomes, after.Outcomes) {
		must(t, outcome.Failure)
		for _, line := range outcome.Printed {
			class, text, _ := strings.Cut(line, " ")
			fields := seen[class]
			must(t, json.Unmarshal([]byte(text), &fields))
			seen[class] = fields
		}
	}
	return seen
}

func quotedWords(t *testing.T, globs ...string) []string {
	quoted, words := regexp.MustCompile(`"(\w+)"`), map[string]bool{}
	for _, glob := range globs {
		paths, err := filepath.Glob(glob)
		must(t, err)
		for _, path := range paths {
			source, err := os.ReadFile(path)
			must(t, err)
			for _, match := range quoted.FindAllSubmatch(source, -1) {
				words[string(match[1])] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(words))
}

func TestReferenceFollowsTheAnnotations(t *testing.T) {
	const path = "../docs/lua-api.md"
	want := reference(readAPI())
	if *update {
		must(t, os.WriteFile(path, []byte(want), 0o644))
	}
	got, err := os.ReadFile(path)
	must(t, err)
	if diff := cmp.Diff(want, files.Text(got)); diff != "" {
		t.Errorf("%s is out of date; run `go test ./stdlib -update`\n%s", path, diff)
	}
}

func reference(entries []entry) string {
	var functions, types strings.Builder
	for _, e := range entries {
		switch e.kind {
		case "module":
			fmt.Fprintf(&functions, "\n## %s\n\n%s\n\n", e.name, e.doc)
		case "function":
			var parameters []string
			for _, m := range e.members {
				parameters = append(parameters, m.name+": "+m.kind)
				if m.doc != "" {
					e.doc += fmt.Sprintf(" `%s`: %s", strings.TrimSuffix(m.name, "?"), m.doc)
				}
			}
			results := strings.TrimSuffix(": "+strings.Join(e.returns, ", "), ": ")
			fmt.Fprintf(&functions, "- `%s(%s)%s`\\\n  %s\n", e.name, strings.Join(parameters, ", "), results, e.doc)
		default:
			fmt.Fprintf(&types, "\n### %s\n\n%s\n", e.name, e.doc)
			if e.members != nil {
				types.WriteString("\n")
			}
			for _, m := range e.members {
				types.WriteString(strings.TrimSpace(fmt.Sprintf("- `%s: %s` %s", m.name, m.kind, m.doc)) + "\n")
			}
		}
	}
	return "<!-- Generated from stdlib/api by `go test ./stdlib -update`. -->\n\n# The Lua API\n\n" +
		"A script returns a [Rule](#rule), whose `check` gets an [Event](#event). An absent thing is `nil`, and `?` marks\n" +
		"what may be absent. A failure raises. `print` writes to the log, and `require(\"lib.name\")` loads `lib/name.lua`\n" +
		"from the script's folder. See also [writing rules](writing-rules.md) and [the Lua in rules](lua-language.md).\n" +
		functions.String() + "\n## Types\n" + types.String()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

package install

import (
	"bytes"
	"encoding/json"
	"flag"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"planhooks/runtime/host"
	"planhooks/stdlib/files"
)

func hostsWithSettings() []*host.Host {
	return slices.DeleteFunc(slices.Clone(host.All), func(h *host.Host) bool { return h.Setup.Plugin != nil })
}

// settingsOf draws a file as a person or a formatter might have saved it.
func settingsOf(t *rapid.T, h *host.Host) []byte {
	members := rapid.SliceOfN(rapid.SampledFrom([]string{
		`"model":"x"`, `"model":"é \u00e9 <&> // no comment"`, `"env":{"A":1.50,"B":[]}`, `"z":null`,
	}), 0, 4).Draw(t, "members")
	foreign := `{"type":"command","command":"planhooks hook --rule mine"}`
	if h.Setup.Format.Grouped {
		foreign = `{"matcher":"Bash","hooks":[` + foreign + `]}`
	}
	var lists []string
	for _, registration := range rapid.SliceOfN(rapid.SampledFrom(h.Setup.Events), 0, 3).Draw(t, "events") {
		hooks := slices.Repeat([]string{foreign}, rapid.IntRange(0, 2).Draw(t, "hooks"))
		lists = append(lists, `"`+registration.HostName+`":[`+strings.Join(hooks, ",")+`]`)
	}
	if lists != nil || rapid.Bool().Draw(t, "empty hooks") {
		members = append(members, `"hooks":{`+strings.Join(lists, ",")+`}`)
		if h.Setup.Format.Versioned {
			members = append(members, `"version":1`)
		}
	}
	text := "{" + strings.Join(rapid.Permutation(members).Draw(t, "order"), ",") + "}"
	if indent := rapid.SampledFrom([]string{"", "  ", "    ", "\t"}).Draw(t, "indent"); indent != "" {
		var indented bytes.Buffer
		if err := json.Indent(&indented, []byte(text), "", indent); err != nil {
			t.Fatal(err)
		}
		text = indented.String()
	}
	if h.Setup.Format.Comments {
		comment := rapid.SampledFrom([]string{"", " // a \"note\n", "/* } */"})
		text = "{" + comment.Draw(t, "first") + text[1:len(text)-1] + comment.Draw(t, "last") + "}"
	}
	text += rapid.SampledFrom([]string{"", "\n"}).Draw(t, "end")
	text = strings.ReplaceAll(text, "\n", rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "newline"))
	return []byte(rapid.SampledFrom([]string{"", "\uFEFF"}).Draw(t, "BOM") + text)
}

func TestUninstallRestores(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "400", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		target := Target{Host: rapid.SampledFrom(hostsWithSettings()).Draw(t, "host")}
		original := settingsOf(t, target.Host)
		installed, err := target.Register(nil).change(original)
		if err != nil {
			t.Fatal(err)
		}
		if restored := reinstallAndRemove(t, target, installed); !bytes.Equal(restored, original) {
			t.Fatalf("got %q\nwant %q", restored, original)
		}
	})
}

func reinstallAndRemove(t rapid.TB, target Target, installed []byte) []byte {
	if again, err := target.Register(nil).change(installed); err != nil || !bytes.Equal(again, installed) {
		t.Fatalf("a reinstall changed\n%s\nto\n%s\n%v", installed, again, err)
	}
	removed, err := target.Unregister().change(installed)
	if err != nil {
		t.Fatal(err)
	}
	return removed
}

func TestUninstallKeepsWhatIsNotOurs(t *testing.T) {
	const ours, theirs = `{"command":"planhooks hook"}`, `{"command":"./chime"}`
	for _, c := range []struct{ host, before, after string }{
		{
			"claude", `{"hooks":{"Stop":[{"hooks":[` + ours + `,` + theirs + `]},{"hooks":[` + ours + `]}]}}`,
			`{"hooks":{"Stop":[{"hooks":[` + theirs + `]}]}}`,
		},
		{"claude", `{"hooks":{"Stop":[{"command":"planhooks hook | tee log"}]}}`, `{"hooks":{"Stop":[{"command":"planhooks hook | tee log"}]}}`},
		{"cursor", `{"version":1,"hooks":{"stop":[` + ours + `]}}`, `{"version":1,"hooks":{}}`},
		{"gemini", `{"hooks":{"AfterAgent":[` + ours + `/* later */]}}`, `{"hooks":{"AfterAgent":[/* later */]}}`},
	} {
		h, _ := host.Find(c.host)
		if got, err := (Target{Host: h}).Unregister().change([]byte(c.before)); err != nil || string(got) != c.after {
			t.Errorf("%s: got %s, %v; want %s", c.before, got, err, c.after)
		}
	}
}

// A file is refused, or else stays one that the host can parse.
func FuzzSettings(f *testing.F) {
	for _, seed := range []string{
		"", "{}", "[]", `{"hooks":1}`, "{ // c\n}", `{"a":1,}`,
		`{"hooks":{"Stop":[],"stop":[1]},"version":1}`, `{"hooks":{},"hooks":{/**/}}`,
	} {
		f.Add(seed, uint8(0))
		f.Add(seed, uint8(2))
		f.Add(seed, uint8(4))
	}
	hosts := hostsWithSettings()
	f.Fuzz(func(t *testing.T, text string, which uint8) {
		target := Target{Host: hosts[int(which)%len(hosts)]}
		installed, err := target.Register(nil).change([]byte(text))
		if err != nil {
			return
		}
		if removed := reinstallAndRemove(t, target, installed); removed != nil {
			if _, err := parseSettings(files.Text(removed), target.Host.Setup.Format); err != nil {
				t.Fatalf("uninstall left %q: %v", removed, err)
			}
		}
	})
}

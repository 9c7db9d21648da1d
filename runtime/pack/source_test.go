package pack

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"planhooks/stdlib/files"
)

func TestParseSource(t *testing.T) {
	top := files.Resolve(t.TempDir())
	for _, folder := range []string{"repo/sub", "rules@home"} {
		if err := os.MkdirAll(filepath.Join(top, folder), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(filepath.Join(top, "repo/sub"))
	for text, want := range map[string]struct{ url, rev, name string }{
		"https://example.com/team/rules.git":           {"https://example.com/team/rules.git", "", "rules"},
		" https://example.com/team/rules/ ":            {"https://example.com/team/rules/", "", "rules"},
		"https://example.com/team/rules@v1.2":          {"https://example.com/team/rules", "v1.2", "rules"},
		"https://example.com/@team/rules@rules@2":      {"https://example.com/@team/rules", "rules@2", "rules"},
		"https://ada:" + "word@example.com/rules@main": {"https://example.com/rules", "main", "rules"},
		"ssh://git@example.com:22/rules.git@feat/x":    {"ssh://git@example.com:22/rules.git", "feat/x", "rules"},
		"git@example.com:team/rules.git":               {"git@example.com:team/rules.git", "", "rules"},
		"git@example.com:rules.git@1a2b3c4":            {"git@example.com:rules.git", "1a2b3c4", "rules"},
		"file:///srv/our rules/.git":                   {"file:///srv/our rules/.git", "", "our-rules"},
		"../../rules@home":                             {"../rules@home", "", "rules-home"},
	} {
		source, err := ParseSource(filepath.Join(top, "repo"), text)
		if got := source.public(); err != nil || got.URL != want.url || got.Rev != want.rev || got.name() != want.name {
			t.Errorf("%s: got %+v named %s, %v", text, got, got.name(), err)
		}
	}
	if _, err := ParseSource(top, "--upload-pack=x"); err == nil {
		t.Error("an option passed for a URL")
	}
}

func FuzzParseSource(f *testing.F) {
	for _, seed := range []string{"", "@", "..", "a@b:c@d", "https://a:b@c/d.git@v1", `C:\rules\`, " -x", "x/..@y"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		source, err := ParseSource(os.TempDir(), text)
		if err != nil {
			return
		}
		if name := source.name(); !filepath.IsLocal(name) || filepath.Base(name) != name || strings.ContainsAny(name[:1], ".-") {
			t.Errorf("%q is no name for a folder", name)
		}
		if source.Rev != "" && source.URL+"@"+source.Rev != strings.TrimSpace(text) && !exists(filepath.Join(os.TempDir(), source.URL)) {
			t.Errorf("%+v has lost part of the text", source)
		}
	})
}

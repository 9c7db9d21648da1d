package config

import (
	"os"
	"path/filepath"
	"testing"

	"planhooks/runtime/store"
)

// The fixture is never rewritten: if it stops opening, an upgrade withdraws everyone's trust.
func TestVersion1TrustHolds(t *testing.T) {
	setUserLayer(t, "")
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	if err := os.CopyFS(filepath.Join(store.Dir(), "trust"), os.DirFS("testdata/v1/trust")); err != nil {
		t.Fatal(err)
	}
	trust, err := store.ReadTrust("/repo/.git")
	if err != nil {
		t.Fatal(err)
	}
	repo := os.DirFS("testdata/v1/repo")
	config := Load(Repo{Manifests: repo, Scripts: repo})
	if len(config.Rules) != 2 {
		t.Fatalf("got %d rules: %v", len(config.Rules), config.Faults)
	}
	for _, rule := range config.Rules {
		if digest, err := rule.Digest(); err != nil || !trust.Covers(rule.Name, digest) {
			t.Errorf("%s is no longer trusted: %v", rule.Name, err)
		}
	}
	if digest, err := config.GatesDigest(); err != nil || !trust.Covers(GatesName, digest) {
		t.Errorf("the gates are no longer trusted: %v", err)
	}
}

package testscripts

import (
	"os"
	"path/filepath"
	"testing"
)

// clientsVariable names the folder in which testdata/clients/package.json was installed.
const clientsVariable = "PLANHOOKS_CLIENTS"

// TestClients runs the real coding agents against scripted models. They run one
// at a time, so that none is slowed into a hook's time limit by the others.
func TestClients(t *testing.T) {
	folder := os.Getenv(clientsVariable)
	if folder == "" {
		t.Skipf("%s is not set, so no real client is run; see docs/clients.md", clientsVariable)
	}
	if !filepath.IsAbs(folder) {
		t.Fatalf("%s is %q; give an absolute path", clientsVariable, folder)
	}
	withLoopbackOnly(t, func() {
		t.Run("claude", testClaudeCode)
		t.Run("claude ways in", testClaudeWaysIn)
		for _, host := range otherHosts() {
			t.Run(host.name, host.test)
		}
	})
}

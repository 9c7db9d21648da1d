package install

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// OnPath gives the planhooks that an agent's shell would find, or "". What npx
// and npm's scripts put on PATH does not count, since it is there only while they run.
func OnPath() string {
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		if os.Getenv("npm_execpath") != "" && strings.HasSuffix(filepath.ToSlash(dir), "node_modules/.bin") {
			continue
		}
		if found, err := exec.LookPath(filepath.Join(dir, "planhooks")); err == nil {
			return found
		}
	}
	return ""
}

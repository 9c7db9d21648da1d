package proc

import (
	"os/exec"
	"path/filepath"
	"strings"

	"planhooks/stdlib/files"
)

// Which finds a program, or gives "". It prefers the tools of the project at
// root, since a hook runs in no virtual environment.
func Which(root, program string) string {
	places := []string{files.Absolute(root, program)}
	if !strings.ContainsAny(program, `/\`) {
		places = nil
		for _, folder := range []string{".venv/bin", ".venv/Scripts", "node_modules/.bin"} {
			places = append(places, filepath.Join(root, folder, program))
		}
		places = append(places, program)
	}
	for _, place := range places {
		if path, err := exec.LookPath(place); err == nil {
			return path
		}
	}
	return ""
}

package secret

import (
	"slices"
	"strings"

	"planhooks/stdlib/git"
)

// Leak is a secret in a commit.
type Leak struct {
	Path string
	Line int    // 0 for a whole file
	Kind string // as in a Finding, or the id of a gitleaks rule
}

// Leaks returns the first secret on each added line of changes.
func Leaks(changes []git.Change) (leaks []Leak) {
	for _, change := range changes {
		for _, line := range change.Added {
			if found := Find(change.Path, change.Above(line), line.Text); len(found) > 0 {
				leaks = append(leaks, Leak{Path: change.Path, Line: line.Number, Kind: found[0].Kind})
			}
		}
	}
	return leaks
}

// EnvFiles returns the environment files that changes bring, or add lines to, unless all that they add is marked.
func EnvFiles(changes []git.Change) (leaks []Leak) {
	for _, change := range changes {
		if change.Status == git.Deleted || !isEnvFile(change.Path) {
			continue
		}
		// These bring lines that the diff does not show.
		unseen := change.Binary && change.Status != git.Modified || change.Status == git.Renamed && !isEnvFile(change.OldPath)
		if unseen || slices.ContainsFunc(change.Added, isUnmarkedSetting) {
			leaks = append(leaks, Leak{Path: change.Path, Kind: "an environment file"})
		}
	}
	return leaks
}

// isUnmarkedSetting also takes a setting that is commented out, whose value is published all the same.
func isUnmarkedSetting(line git.Line) bool {
	text := strings.TrimSpace(line.Text)
	isRemark := strings.HasPrefix(text, "#") && !strings.Contains(text, "=")
	return text != "" && !isRemark && !isAllowed(text)
}

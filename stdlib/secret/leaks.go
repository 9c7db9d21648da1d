package secret

import "planhooks/stdlib/git"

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
			if found := Find(change.Path, line.Text); len(found) > 0 {
				leaks = append(leaks, Leak{Path: change.Path, Line: line.Number, Kind: found[0].Kind})
			}
		}
	}
	return leaks
}

// EnvFiles returns the environment files that changes bring, or add lines to.
func EnvFiles(changes []git.Change) (leaks []Leak) {
	for _, change := range changes {
		onlyLoses := change.Status == git.Deleted || change.Status == git.Modified && len(change.Added) == 0
		if !onlyLoses && isEnvFile(change.Path) {
			leaks = append(leaks, Leak{Path: change.Path, Kind: "an environment file"})
		}
	}
	return leaks
}

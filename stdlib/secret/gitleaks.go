package secret

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/proc"

	"github.com/BurntSushi/toml"
)

const (
	gitleaksConfig = ".gitleaks.toml"
	configVariable = "GITLEAKS_CONFIG"
	// maxExtendDepth is how far gitleaks follows configurations that extend one another.
	maxExtendDepth = 2
)

// Gitleaks asks the gitleaks program for the secrets on the added lines of
// changes, under the .gitleaks.toml and .gitleaksignore of the repository at dir.
//
// Gitleaks matches paths only when it reads files, so the added lines are laid
// out in a private temporary folder, which is gone when Gitleaks returns.
func Gitleaks(ctx context.Context, dir string, changes []git.Change) ([]Leak, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "planhooks-gitleaks-")
	if err != nil {
		return nil, fmt.Errorf("make a folder for gitleaks: %w", err)
	}
	defer os.RemoveAll(scratch)
	tree, report := filepath.Join(scratch, "tree"), filepath.Join(scratch, "report.json")
	config, env := gitleaksConfig, proc.WithoutAgentKeys(os.Environ())
	if named := os.Getenv(configVariable); named != "" {
		// gitleaks would look for a relative path in the temporary folder.
		config, env = named, append(env, configVariable+"="+files.Absolute(dir, named))
	}
	if err := errors.Join(layOut(tree, changes), copyConfig(tree, dir, config)); err != nil {
		return nil, fmt.Errorf("prepare the added lines for gitleaks: %w", err)
	}
	result, err := proc.Run(ctx, proc.Command{Dir: tree, Env: env, Argv: []string{
		"gitleaks", "dir", ".", "--redact", "--no-banner", "--no-color", "--log-level=error", "--exit-code=0",
		"--gitleaks-ignore-path", dir, "--report-format=json", "--report-path", report,
	}})
	switch {
	case errors.Is(err, proc.ErrMissing):
		return nil, fmt.Errorf(`%w; install it, or remove scanner = "gitleaks" to use the built-in scan`, err)
	case err != nil:
		return nil, err
	case result.Status != 0:
		return nil, fmt.Errorf("gitleaks failed with status %d; check %s, and that gitleaks is 8.19 or later: %s",
			result.Status, config, Mask(strings.TrimSpace(string(result.Stderr))))
	}
	return readReport(report, changes)
}

// layOut fills tree with each file's added lines, at their own line numbers.
func layOut(tree string, changes []git.Change) error {
	if err := os.Mkdir(tree, 0o700); err != nil {
		return err
	}
	for _, change := range changes {
		if len(change.Added) == 0 || change.Path == gitleaksConfig {
			continue
		}
		var text []byte
		number := 1
		for _, line := range change.Added {
			for ; number < line.Number; number++ {
				text = append(text, '\n')
			}
			if !isAllowed(line.Text) {
				text = append(text, line.Text...)
			}
		}
		if err := writeUnder(tree, change.Path, append(text, '\n')); err != nil {
			return err
		}
	}
	return nil
}

// copyConfig copies a configuration and the files that it extends, which
// gitleaks looks for from its working folder. Faults in them are its to report.
func copyConfig(tree, dir, name string) error {
	for depth := 0; depth <= maxExtendDepth && name != ""; depth++ {
		text, err := os.ReadFile(files.Absolute(dir, name))
		if errors.Is(err, os.ErrNotExist) {
			break
		} else if err != nil {
			return err
		}
		if filepath.IsLocal(name) {
			if err := writeUnder(tree, name, text); err != nil {
				return err
			}
		}
		var config struct{ Extend struct{ Path string } }
		_ = toml.Unmarshal(text, &config)
		name = config.Extend.Path
	}
	return nil
}

func writeUnder(tree, name string, text []byte) error {
	if !filepath.IsLocal(name) {
		return fmt.Errorf("%q is not a path inside the repository", name)
	}
	file := filepath.Join(tree, name)
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return err
	}
	return os.WriteFile(file, text, 0o600)
}

// readReport returns the leaks that a gitleaks report places in changed files, by path and line.
func readReport(report string, changes []git.Change) ([]Leak, error) {
	var entries []struct {
		File, RuleID string
		StartLine    int
	}
	text, err := os.ReadFile(report)
	if err == nil {
		err = json.Unmarshal(text, &entries)
	}
	if err != nil {
		return nil, fmt.Errorf("read the report of gitleaks: %w", err)
	}
	changed := make(map[string]bool, len(changes))
	for _, change := range changes {
		changed[change.Path] = true
	}
	var leaks []Leak
	for _, entry := range entries {
		if path := filepath.ToSlash(entry.File); changed[path] {
			leaks = append(leaks, Leak{path, entry.StartLine, entry.RuleID})
		}
	}
	slices.SortFunc(leaks, func(a, b Leak) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Kind, b.Kind))
	})
	return leaks, nil
}

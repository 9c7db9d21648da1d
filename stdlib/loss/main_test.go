package loss_test

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"planhooks/stdlib/files"
	"planhooks/stdlib/git/gittest"
	"planhooks/stdlib/gitsim"
	"planhooks/stdlib/loss"
	"planhooks/stdlib/shell"
)

// TestMain makes one folder both the home folder and TMPDIR, so all the scratch folders in it are kept ones.
func TestMain(m *testing.M) { gittest.Main(m) }

func parse(t testing.TB, dir, line string) *shell.Script {
	t.Helper()
	script, err := shell.Parse(line, dir)
	gittest.Must(t, err)
	gittest.Must(t, gitsim.ExpandAliases(t.Context(), script))
	return script
}

func find(t testing.TB, dir, line string) []loss.Loss {
	t.Helper()
	losses, err := loss.Find(t.Context(), parse(t, dir, line), dir)
	gittest.Must(t, err)
	return slices.DeleteFunc(losses, func(one loss.Loss) bool { return one.Empty })
}

// describe writes losses as "modified a, stash stash@{0}". A ? marks one that is uncertain, and a ! one that is outside.
func describe(dir string, losses []loss.Loss) string {
	var parts []string
	for _, one := range losses {
		name := cmp.Or(one.Ref, one.Path)
		if relative, err := filepath.Rel(files.Resolve(dir), name); err == nil {
			name = filepath.ToSlash(relative)
		}
		if one.TooLarge {
			name += "/**"
		}
		if one.Outside {
			name += "!"
		}
		if one.Uncertain {
			name += "?"
		}
		parts = append(parts, string(one.Kind)+" "+name)
	}
	return strings.Join(parts, ", ")
}

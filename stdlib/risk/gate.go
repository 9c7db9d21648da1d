// Package risk finds evidence in a commit that it trips a hard gate: a kind of
// change, such as a migration or a new route, that a person should see first.
package risk

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"planhooks/stdlib/agents"
	"planhooks/stdlib/files"
)

// The modes of a gate.
const (
	Block = "block"
	Warn  = "warn"
	Off   = "off"
)

// Inherit is an entry in an override's list that stands for the entries which
// the gate had before: added = ["...", 'mine\('].
const Inherit = "..."

// Gate is one [gates.NAME] table.
type Gate struct {
	Name        string
	Description string
	// Mode is Block (the default), Warn or Off.
	Mode string
	// Paths are globs on files whose every change trips the gate.
	Paths []string
	// Added are regular expressions on added code, one trimmed line at a time.
	Added []string
	// Removed are the same on removed code. They trip the gate when the commit
	// takes such lines away and does not put them back.
	Removed []string
	// Conditions are globs on files in which a changed condition trips the gate.
	Conditions []string
	// Names are regular expressions on the names of functions, classes, files and
	// folders, as wordsOf spells them. Changed logic in them trips the gate.
	Names []string
	// Guards are regular expressions on the lines of a check, which trips the gate if it is added, changed or removed.
	Guards []string
	// Dependencies are globs on the names of new direct dependencies, or Providers.
	Dependencies []string
	// WarnDependencies are globs on the names of other new dependencies, whose hits only warn.
	WarnDependencies []string
	// Exclude are globs on files that never trip the gate.
	Exclude []string
	// Ignore are regular expressions on lines that never trip the gate.
	Ignore []string
}

// Gates returns the built-in gates in order, then the new ones among overrides.
// An override replaces the keys that it sets; a later one of the same name wins.
func Gates(overrides []Gate) ([]Gate, error) {
	gates := slices.Clone(builtins)
	for _, override := range overrides {
		if err := override.Validate(); err != nil {
			return nil, err
		}
		i := slices.IndexFunc(gates, func(g Gate) bool { return g.Name == override.Name })
		if i < 0 {
			i, gates = len(gates), append(gates, Gate{Name: override.Name, Mode: Block})
		}
		gates[i].merge(override)
	}
	for i, g := range gates {
		if at := slices.Index(g.Paths, agents.ListName); at >= 0 {
			gates[i].Paths = slices.Concat(g.Paths[:at], agents.InProject("**/"), g.Paths[at+1:])
		}
		if len(slices.Concat(g.Paths, g.Added, g.Removed, g.Conditions, g.Names, g.Guards, g.Dependencies, g.WarnDependencies)) == 0 {
			return nil, fmt.Errorf("gate %q: nothing can trip it; give it paths, added, removed or dependencies, "+
				"or use the name of a built-in gate (%s)", g.Name, builtinNames())
		}
	}
	return gates, nil
}

func builtinNames() string {
	var names []string
	for _, g := range builtins {
		names = append(names, g.Name)
	}
	return strings.Join(names, ", ")
}

func (g *Gate) merge(over Gate) {
	g.Description = cmp.Or(over.Description, g.Description)
	g.Mode = cmp.Or(over.Mode, g.Mode)
	g.Paths = mergeList(g.Paths, over.Paths)
	g.Added = mergeList(g.Added, over.Added)
	g.Removed = mergeList(g.Removed, over.Removed)
	g.Conditions = mergeList(g.Conditions, over.Conditions)
	g.Names = mergeOrClear(g.Names, over.Names)
	g.Guards = mergeOrClear(g.Guards, over.Guards)
	g.Dependencies = mergeList(g.Dependencies, over.Dependencies)
	g.WarnDependencies = mergeOrClear(g.WarnDependencies, over.WarnDependencies)
	g.Exclude = mergeList(g.Exclude, over.Exclude)
	g.Ignore = mergeList(g.Ignore, over.Ignore)
}

// mergeOrClear is for the keys that an empty list switches off.
func mergeOrClear(base, over []string) []string {
	if over != nil && len(over) == 0 {
		return nil
	}
	return mergeList(base, over)
}

func mergeList(base, over []string) []string {
	if len(over) == 0 {
		return base
	}
	var merged []string
	for _, entry := range over {
		if entry == Inherit {
			merged = append(merged, base...)
		} else {
			merged = append(merged, entry)
		}
	}
	return merged
}

// Validate reports the first fault in the keys that g sets.
func (g Gate) Validate() error {
	if strings.TrimSpace(g.Name) == "" {
		return errors.New("a gate has no name; write its table as [gates.NAME]")
	}
	if !slices.Contains([]string{"", Block, Warn, Off}, g.Mode) {
		return fmt.Errorf("gate %q: unknown mode %q; use %q, %q or %q", g.Name, g.Mode, Block, Warn, Off)
	}
	if _, err := files.NewGlobs(slices.Concat(g.Paths, g.Conditions, g.Dependencies, g.WarnDependencies, g.Exclude)); err != nil {
		return fmt.Errorf("gate %q: %w", g.Name, err)
	}
	for _, source := range slices.Concat(g.Added, g.Removed, g.Names, g.Guards, g.Ignore) {
		re, err := regexp.Compile(source)
		if err != nil {
			return fmt.Errorf("gate %q: %w; use Go's regular expression syntax", g.Name, err)
		}
		if re.MatchString("") {
			return fmt.Errorf("gate %q: pattern %q needs no text to match; make it name some code", g.Name, source)
		}
	}
	return nil
}

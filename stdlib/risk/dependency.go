package risk

import (
	"cmp"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/internal/filekind"
)

// A reader returns the names of the direct dependencies in a file's text. It
// leaves out the project's own packages, such as those of a workspace.
type reader func(text string) ([]string, error)

// readerOf returns nil for a file that lists no dependencies.
func readerOf(name string) reader {
	return readers[filekind.DependencyFormatOf(name)]
}

var readers = [...]reader{
	filekind.PackageJSON:   readPackageJSON,
	filekind.DenoJSON:      readDenoJSON,
	filekind.CondaYAML:     readCondaYAML,
	filekind.ComposerJSON:  readComposerJSON,
	filekind.PythonTOML:    readPythonTOML,
	filekind.CargoTOML:     readCargoTOML,
	filekind.GradleCatalog: readGradleCatalog,
	filekind.Pubspec:       readPubspec,
	filekind.POM:           readPOM,
	filekind.MSBuild:       readMSBuild,
	filekind.GoMod:         readGoMod,
	filekind.SetupPy:       readSetupPy,
	filekind.SetupCfg:      readSetupCfg,
	filekind.Requirements:  readRequirements,
	filekind.Gems:          readGems,
	filekind.Gradle:        readGradle,
	filekind.Mix:           readMix,
}

// packageKey is the same for every spelling and major version of a package.
func packageKey(name string) string {
	name = strings.ToLower(name)
	if stem := strings.TrimRight(name, "0123456789"); stem != name && anyof.Suffix(stem, "/v", ".v") {
		name = stem[:len(stem)-2]
	}
	return strings.ReplaceAll(strings.ReplaceAll(name, "_", "-"), ".", "-")
}

// A dependencyChange is what a commit does to the names in one file.
type dependencyChange struct {
	added, removed []string
	// unsure is set if the names may be indirect dependencies, or none at all.
	// Only those that a gate asks for are then reported.
	unsure bool
}

func dependencyChangeOf(f *file) dependencyChange {
	if f.text != nil {
		if after, err := namesIn(f.Path, f.text.New); err == nil {
			before, err := namesIn(cmp.Or(f.OldPath, f.Path), f.text.Old)
			if err != nil {
				before = possibleNames(f.text.Old)
			}
			return dependencyChange{without(after, before), without(before, after), isRefrozen(f.Change)}
		}
	}
	// A slip in the file's syntax must not hide a provider.
	before, after := possibleNames(f.Removed), possibleNames(f.Added)
	return dependencyChange{without(after, before), without(before, after), true}
}

func namesIn(name string, lines []git.Line) ([]string, error) {
	read := readerOf(name)
	if read == nil || len(lines) == 0 {
		return nil, nil
	}
	return read(strings.ReplaceAll(joinLines(lines), "\r", "\n"))
}

// possibleName is a line's first word, or a string that is one word or a word with a version.
var possibleName = lazyRegexp{source: `(?m)^\s*(@?\w[\w./-]*)|["'](@?\w[\w./-]*) ?["'<>=~!\[;@]`}

func possibleNames(lines []git.Line) []string { return possibleName.captures(joinLines(lines)) }

// without returns, once each, the names that others lacks.
func without(names, others []string) (rest []string) {
	seen := map[string]bool{}
	for _, name := range others {
		seen[packageKey(name)] = true
	}
	for _, name := range names {
		if key := packageKey(name); !seen[key] {
			seen[key], rest = true, append(rest, name)
		}
	}
	return rest
}

// refreezePins is how many pins go at once when a whole environment is frozen anew.
const refreezePins = 8

// isRefrozen spots a new run of pip freeze, whose new names come with the versions of others.
func isRefrozen(c *git.Change) bool {
	return strings.HasSuffix(c.Path, ".txt") && strings.Count(joinLines(c.Removed), "==") >= refreezePins
}

// onlyBumps reports whether each line of a change stays as it was but for its numbers.
func onlyBumps(c *git.Change) bool {
	return c.Status == git.Modified && slices.EqualFunc(c.Removed, c.Added, func(a, b git.Line) bool {
		return a.Number == b.Number && withoutNumbers(a.Text) == withoutNumbers(b.Text)
	})
}

// withoutNumbers keeps the digits that end a name, as in boto3.
func withoutNumbers(text string) string {
	kept := make([]byte, 0, len(text))
	for i := range len(text) {
		endsName := i > 1 && isLetter(text[i-1]) && isWordByte(text[i-2])
		if text[i] < '0' || text[i] > '9' || endsName {
			kept = append(kept, text[i])
		}
	}
	return string(kept)
}

func (f *file) readDependencies() {
	if f.kind == dependencyList && f.needsText {
		f.dependencies = dependencyChangeOf(f)
	}
}

// checkDependencies notes each name that is new to a file and did not move there from another.
func (s *scan) checkDependencies() {
	removed := map[string]bool{}
	for _, f := range s.files {
		for _, name := range f.dependencies.removed {
			removed[packageKey(name)] = true
		}
	}
	moved := func(name string) bool { return removed[packageKey(name)] }
	for _, f := range s.files {
		if names := slices.DeleteFunc(f.dependencies.added, moved); len(names) > 0 {
			f.hits = append(f.hits, s.dependencyHits(f, names)...)
		}
	}
}

func (s *scan) dependencyHits(f *file, names []string) (hits []Hit) {
	lineOf := nameFinder(f.Added)
	for _, name := range names {
		// In a merge, a name on no added line came with the other parent.
		line := lineOf(name[strings.LastIndexByte(name, ':')+1:])
		if line == 0 {
			continue
		}
		for _, g := range s.gates {
			if mode := g.modeFor(name, f.dependencies.unsure); mode != Off && !g.excludes(f.Path) {
				hits = append(hits, Hit{g.Name, mode, f.Path, line, "new dependency " + excerpt(name), name})
			}
		}
	}
	slices.SortFunc(hits, func(a, b Hit) int { return cmp.Or(a.Line-b.Line, cmp.Compare(a.Name, b.Name)) })
	return hits
}

// modeFor says how a gate takes a new dependency.
func (g *gateScan) modeFor(name string, unsure bool) string {
	if len(g.Dependencies)+len(g.WarnDependencies) == 0 {
		return Off
	}
	matches := func(glob string) bool {
		return glob == Providers && isProvider(name) || files.Globs{strings.ToLower(glob)}.Match(strings.ToLower(name))
	}
	// What Dependencies leaves out with a ! is not warned of either.
	warned := slices.Concat(g.WarnDependencies, slices.DeleteFunc(slices.Clone(g.Dependencies), func(glob string) bool { return glob[0] != '!' }))
	switch {
	case files.Globs(g.Dependencies).MatchFunc(matches):
		return cmp.Or(g.Mode, Block)
	case !unsure && len(g.WarnDependencies) > 0 && files.Globs(warned).MatchFunc(matches):
		return Warn
	}
	return Off
}

// nameFinder returns a function that gives the number of the first line with a name on it, or 0.
func nameFinder(lines []git.Line) func(name string) int {
	first := map[string]int{}
	for _, line := range slices.Backward(lines) {
		for word := range strings.FieldsFuncSeq(line.Text, func(r rune) bool { return !isWordRune(r) && !strings.ContainsRune("-./@", r) }) {
			first[word] = line.Number
		}
	}
	return func(name string) int {
		if number, ok := first[name]; ok || name == "" {
			return number
		}
		// The name may be a part of a longer word: kit-1.0.tar.gz, dependencies.serde, stripe@5.
		if i := slices.IndexFunc(lines, func(line git.Line) bool { return strings.Contains(line.Text, name) }); i >= 0 {
			return lines[i].Number
		}
		return 0
	}
}

package risk

import (
	"maps"
	"path"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
)

// checkPath finds a change to a file that a gate names.
func (s *scan) checkPath(f *file) {
	for _, name := range []string{f.Path, f.OldPath} {
		for _, g := range s.gates {
			if name != "" && g.hasPath(name) && (!g.ignoresComments() || g.changesCode(f) && !s.followsJSON(g, f)) {
				g.note(f, 0, "file "+f.Status)
			}
		}
	}
}

func (g *gateScan) excludes(name string) bool { return files.Globs(g.Exclude).Match(name) }

func (g *gateScan) hasPath(name string) bool {
	if !files.Globs(g.Paths).Match(name) || g.excludes(name) {
		return false
	}
	// A test, a lock file or the like counts only for a glob that asks for such files.
	asksForSkipped := func(glob string) bool {
		return kindOf(glob) == skipped && !strings.HasPrefix(glob, "!") && files.Globs{glob}.Match(name)
	}
	return kindOf(name) != skipped || slices.ContainsFunc(g.Paths, asksForSkipped)
}

// ignoresComments is true of the gates whose paths hold migrations and schemas.
// Under other paths, such as a hook's or a skill's, a comment can matter.
func (g *gateScan) ignoresComments() bool {
	return g.Name == "data-loss/migration" || g.Name == "public-contract"
}

// changesCode reports whether a change touches more than comments, layout, imports, logging and
// the lines that g ignores. Code that moved counts as changed, since the steps of a migration have an order.
func (g *gateScan) changesCode(f *file) bool {
	if f.Status != git.Modified || len(f.Added)+len(f.Removed) == 0 ||
		slices.ContainsFunc(f.Added, isMinified) || slices.ContainsFunc(f.Removed, isMinified) {
		return true
	}
	// OpenAPI in JSON is mostly written by a tool, and follows each change to the code's types.
	isDerived := g.Name == "public-contract" && strings.HasSuffix(f.Path, ".json")
	// A place is the number of unchanged lines above it, which both sides share.
	byPlace := func(side *side) map[int]fingerprint {
		places := map[int]fingerprint{}
		for i, line := range codeOf(side.syntax, side.changed) {
			code := line.Text
			if code == "" || g.ignores(f, code) || isDerived && !declaresOperation(code) ||
				f.kind == program && (isLogging(code) || isPlainImport(code) || side.at(side.parent(side.indexOf(line))) == "import (") ||
				isOpenAPIYAML(f.Path) && side.describes(line) {
				continue
			}
			if anyof.Part(code, `""`, "''", "``") {
				code = side.changed[i].Text // A string that was emptied as a sentence may have changed.
			}
			places[line.Number-i] = places[line.Number-i].then(fingerprintOf(code))
		}
		return places
	}
	return !maps.Equal(byPlace(&f.new), byPlace(&f.old))
}

func isOpenAPIYAML(name string) bool {
	return anyof.Suffix(name, ".yaml", ".yml") && anyof.Part(name, "openapi", "swagger")
}

// followsJSON is true of OpenAPI in YAML that changes together with its copy in JSON, which then speaks for both.
func (s *scan) followsJSON(g *gateScan, f *file) bool {
	stem := strings.TrimSuffix(f.Path, path.Ext(f.Path))
	return isOpenAPIYAML(f.Path) && f.Status == git.Modified && s.openAPIInJSON[stem] && g.hasPath(stem+".json")
}

// describes reports whether a line of OpenAPI lies in a long description or an example.
func (o *outline) describes(line git.Line) bool {
	for i := range o.ancestors(o.indexOf(line)) {
		key, value, _ := strings.Cut(o.at(i), ":")
		isProperty := o.at(o.parent(i)) == "properties:"
		if anyof.Word(key, "example examples") && !isProperty || anyof.Word(key, "description summary") && anyof.Prefix(value, " |", " >") {
			return true
		}
	}
	return false
}

// isPlainImport is false of "from users", which may be a line of SQL in a string.
func isPlainImport(code string) bool {
	return strings.HasPrefix(code, "import ") || strings.HasPrefix(code, "from ") && strings.Contains(code, " import ")
}

func declaresOperation(json string) bool {
	return anyof.Part(json, `"/`, `"get"`, `"post"`, `"put"`, `"patch"`, `"delete"`, `"security"`, `"required"`)
}

func isMinified(line git.Line) bool { return len(line.Text) > maxLineBytes }

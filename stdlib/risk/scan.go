package risk

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
)

// Hit is evidence that a file trips a gate.
type Hit struct {
	Gate, Mode, Path string
	// Line is 0 when the path is the evidence. For a removal it counts in the old file.
	Line int
	// Evidence is a few words: "adds DROP TABLE", "new dependency stripe".
	Evidence string
	// Name is that of a new dependency, and "" for other evidence.
	Name string
}

// A TextReader is git.Repo.Texts.
type TextReader func(context.Context, []*git.Change) ([]*git.Text, error)

// Scan returns hits in the order of gates, then of changes: one for each new
// dependency, and at most one other for a gate and file.
func Scan(ctx context.Context, gates []Gate, changes []git.Change, read TextReader) ([]Hit, error) {
	s, err := newScan(gates, changes)
	if err == nil {
		err = s.readTexts(ctx, read)
	}
	if err != nil {
		return nil, err
	}
	for _, step := range []func(*file) error{s.read, s.checkPath, s.checkDependencies, s.checkLines, s.checkConditions} {
		for i := range s.files {
			if err := cmp.Or(ctx.Err(), step(&s.files[i])); err != nil {
				return nil, err
			}
		}
	}
	var hits []Hit
	for _, g := range s.gates {
		for i := range s.files {
			f := &s.files[i]
			if r, ok := g.balance.missing(f); ok {
				g.note(f, r.line, r.evidence)
			}
			if hit, ok := g.hits[f]; ok {
				hits = append(hits, hit)
			}
			hits = append(hits, g.named[f]...)
		}
	}
	return hits, nil
}

type scan struct {
	gates []*gateScan
	files []file

	onAdded, onRemoved  matcher
	added, removed      stock
	removedDependencies []string
}

// A file is a change with the code of its lines.
type file struct {
	*git.Change
	kind           kind
	added, removed []git.Line
	text           *git.Text // nil unless it matters and can be had
	dependencies   dependencyChange
}

// A gateScan is a gate with what has been found for it.
type gateScan struct {
	Gate
	paths, conditions, exclude files.Globs
	// namedNoise holds the paths that ask for tests, lock files or the like by name.
	namedNoise files.Globs
	ignore     *matcher // nil until a line matches

	hits    map[*file]Hit
	named   map[*file][]Hit // of dependencies
	balance balance
}

func newScan(gates []Gate, changes []git.Change) (*scan, error) {
	s := &scan{files: make([]file, len(changes)), added: stock{}, removed: stock{}}
	for i := range changes {
		s.files[i] = file{Change: &changes[i], kind: kindOf(changes[i].Path)}
	}
	// The commit that sets planhooks up brings settings, hooks and skills with it.
	setsUp := slices.ContainsFunc(changes, func(c git.Change) bool { return c.Path == "planhooks.toml" && c.Status == git.Added })
	for _, gate := range gates {
		if gate.Mode == Off || setsUp && (gate.Name == "high-blast" || gate.Name == "workflow-engine") {
			continue
		}
		g, err := newGateScan(gate)
		if err != nil {
			return nil, fmt.Errorf("gate %q: %w", gate.Name, err)
		}
		s.onAdded.add(len(s.gates), gate.Added)
		s.onRemoved.add(len(s.gates), gate.Removed)
		s.gates = append(s.gates, g)
	}
	return s, nil
}

func newGateScan(gate Gate) (*gateScan, error) {
	g := &gateScan{Gate: gate, hits: map[*file]Hit{}, named: map[*file][]Hit{}, balance: newBalance()}
	var errs [4]error
	g.paths, errs[0] = files.NewGlobs(gate.Paths)
	g.exclude, errs[2] = files.NewGlobs(gate.Exclude)
	g.namedNoise, errs[3] = files.NewGlobs(slices.DeleteFunc(slices.Clone(gate.Paths), func(glob string) bool {
		return kindOf(glob) != noise || strings.HasPrefix(glob, "!")
	}))
	g.conditions, errs[1] = files.NewGlobs(gate.Conditions)
	return g, cmp.Or(errs[:]...)
}

// note keeps the first evidence in a file.
func (g *gateScan) note(f *file, line int, evidence string) {
	if _, ok := g.hits[f]; !ok {
		g.hits[f] = Hit{g.Name, cmp.Or(g.Mode, Block), f.Path, line, evidence, ""}
	}
}

func (f *file) listsDependencies() bool { return f.kind != noise && readerOf(f.Path) != nil }

// readTexts gets the whole text of the files that need it, in one batch.
func (s *scan) readTexts(ctx context.Context, read TextReader) error {
	var wanting []*file
	var changes []*git.Change
	for i := range s.files {
		if f := &s.files[i]; f.listsDependencies() {
			wanting, changes = append(wanting, f), append(changes, f.Change)
		}
	}
	texts, err := read(ctx, changes)
	for i, text := range texts {
		wanting[i].text = text
	}
	return err
}

// read takes stock of a file, so that later steps can tell what only moved.
func (s *scan) read(f *file) error {
	if f.listsDependencies() {
		f.dependencies = dependencyChangeOf(f)
		s.removedDependencies = append(s.removedDependencies, f.dependencies.removed...)
	}
	if f.kind == source && readerOf(f.Path) == nil && !isGenerated(f.Added) && !isGenerated(f.Removed) {
		f.added, f.removed = codeOf(f.Path, f.Added), codeOf(f.Path, f.Removed)
		s.added.add(f.added)
		s.removed.add(f.removed)
	}
	return nil
}

// guardsCode is true of the gates whose paths hold migrations and schemas. Under
// other paths, such as a hook's or a skill's, a comment can matter.
func (g *gateScan) guardsCode() bool {
	return g.Name == "data-loss/migration" || g.Name == "public-contract"
}

func (s *scan) checkPath(f *file) error {
	for _, name := range []string{f.Path, f.OldPath} {
		if name == "" {
			continue
		}
		counts := kindOf(name) != noise
		for _, g := range s.gates {
			gated := g.paths.Match(name) && (counts || g.namedNoise.Match(name)) && !g.exclude.Match(name)
			if gated && (!g.guardsCode() || !f.keepsItsCode()) {
				g.note(f, 0, "file "+f.Status)
			}
		}
	}
	return nil
}

func (s *scan) checkLines(f *file) error {
	s.removed.dropMoved(f.added)
	s.added.dropMoved(f.removed)
	return cmp.Or(
		s.match(&s.onAdded, f, f.added, func(g *gateScan, line int, seen string) {
			g.note(f, line, "adds "+seen)
		}),
		s.match(&s.onRemoved, f, f.added, func(g *gateScan, line int, _ string) { g.balance.bring(f, line) }),
		s.match(&s.onRemoved, f, f.removed, func(g *gateScan, line int, seen string) {
			g.balance.take(f, line, "removes "+seen)
		}),
	)
}

// match calls found once for each line and gate that m matches. A line that
// opens a block and the line below count as one: "if not valid:" and its raise.
func (s *scan) match(m *matcher, f *file, code []git.Line, found func(g *gateScan, line int, seen string)) error {
	opener, below := -1, 0
	for _, line := range code {
		done := -1 // the gate that has counted this line
		if line.Number == below {
			done = opener
		}
		for _, p := range m.candidates(line.Text) {
			g := s.gates[p.gate]
			if _, settled := g.hits[f]; p.gate == done || settled && m == &s.onAdded {
				continue
			}
			seen, err := g.evidence(p, line.Text)
			if err != nil {
				return fmt.Errorf("gate %q: %w", g.Name, err)
			}
			if seen != "" && !g.exclude.Match(f.Path) {
				found(g, line.Number, excerpt(seen))
				if done = p.gate; anyof.Suffix(line.Text, ":", "{") {
					opener, below = done, line.Number+1
				}
			}
		}
	}
	return nil
}

// evidence returns what p matches in a line that the gate does not ignore.
func (g *gateScan) evidence(p *pattern, code string) (string, error) {
	seen, err := p.find(code)
	if seen == "" {
		return "", err
	}
	if g.ignore == nil {
		g.ignore = new(matcher)
		g.ignore.add(0, g.Ignore)
	}
	for _, ignore := range g.ignore.candidates(code) {
		if ignored, err := ignore.find(code); ignored != "" || err != nil {
			return "", err
		}
	}
	return seen, nil
}

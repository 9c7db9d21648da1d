package risk

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"planhooks/stdlib/git"
	"planhooks/stdlib/parallel"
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
	s := newScan(gates, changes)
	s.eachFile(ctx, (*file).readCode)
	if slices.ContainsFunc(s.files, (*file).hasCode) {
		go s.code.prepare() // while the texts are read
	}
	dropMoved(s.files)
	s.eachFile(ctx, (*file).findLoneMoves)
	dropRenamed(s.files)
	if err := s.readTexts(ctx, read); err != nil {
		return nil, err
	}
	s.eachFile(ctx, s.checkPath, (*file).readDependencies, s.checkLines, s.checkWrapped, s.checkFilters, s.checkGuards, s.checkLoneMoves, s.checkSettings, s.checkNames, s.checkConditions)
	s.checkDependencies()
	s.checkRemovals()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return s.hits()
}

type scan struct {
	gates       []*gateScan
	files       []*file
	code, names *matcher

	openAPIInJSON map[string]bool // changed files, without their extension
	removedFields map[string]bool // nil until a check is removed
}

// A gateScan is a gate that is switched on.
type gateScan struct {
	Gate
	ignore *matcher
}

func newScan(gates []Gate, changes []git.Change) *scan {
	s := &scan{openAPIInJSON: map[string]bool{}}
	for i := range changes {
		if stem, isJSON := strings.CutSuffix(changes[i].Path, ".json"); isJSON && isOpenAPIYAML(stem+".yaml") {
			s.openAPIInJSON[stem] = true
		}
		s.files = append(s.files, &file{Change: &changes[i], kind: kindOf(changes[i].Path)})
	}
	// The commit that sets planhooks up brings settings, hooks and skills with it.
	setsUp := slices.ContainsFunc(changes, func(c git.Change) bool { return c.Path == "planhooks.toml" && c.Status == git.Added })
	gates = slices.DeleteFunc(slices.Clone(gates), func(g Gate) bool {
		return g.Mode == Off || setsUp && (g.Name == "high-blast" || g.Name == "workflow-engine")
	})
	p := patternsOf(gates)
	s.code, s.names = &p.code, &p.names
	for i, gate := range gates {
		s.gates = append(s.gates, &gateScan{gate, &p.ignores[i]})
	}
	return s
}

// eachFile runs steps that touch no other file than their own.
func (s *scan) eachFile(ctx context.Context, steps ...func(*file)) {
	parallel.Each(len(s.files), func(i int) {
		for _, step := range steps {
			if ctx.Err() == nil {
				step(s.files[i])
			}
		}
	})
}

func (s *scan) hits() (hits []Hit, _ error) {
	for _, g := range s.gates {
		for _, f := range s.files {
			if f.err != nil {
				return nil, f.err
			}
			for _, hit := range f.hits {
				if hit.Gate == g.Name {
					hits = append(hits, hit)
				}
			}
		}
	}
	return hits, nil
}

// note keeps a gate's first evidence in a file.
func (g *gateScan) note(f *file, line int, evidence string) {
	if !g.trips(f) {
		f.hits = append(f.hits, Hit{Gate: g.Name, Mode: cmp.Or(g.Mode, Block), Path: f.Path, Line: line, Evidence: evidence})
	}
}

func (g *gateScan) trips(f *file) bool {
	return slices.ContainsFunc(f.hits, func(hit Hit) bool { return hit.Gate == g.Name && hit.Name == "" })
}

package loss

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
)

// places tells the folders that matter from temporary ones and caches. All its paths are resolved.
type places struct {
	start string // the folder that the session works in
	links files.Resolver

	// The rest is filled in on first use.
	project []string // its root, and those of its other worktrees
	gitDir  string   // what they share, or ""
	kept    []string // those and the home folder, which are never temporary
	temp    []string
}

func newPlaces(project string) *places { return &places{start: project, links: files.Resolver{}} }

func (p *places) load() {
	if p.project != nil {
		return
	}
	if repo := git.Find(p.start); repo == nil {
		p.project = []string{files.Resolve(p.start)}
	} else {
		for repo.Superproject() != nil {
			repo = repo.Superproject()
		}
		p.gitDir = files.Resolve(repo.CommonDir)
		for _, checkout := range repo.Worktrees() {
			p.project = append(p.project, files.Resolve(checkout.Root))
		}
	}
	p.kept, p.temp = slices.Clone(p.project), append(strings.Fields(tempFolders), files.Resolve(os.TempDir()))
	if home, err := os.UserHomeDir(); err == nil {
		home = files.Resolve(home)
		p.kept = append(p.kept, home)
		for cache := range strings.FieldsSeq(homeCaches) {
			p.temp = append(p.temp, filepath.Join(home, cache))
		}
	}
}

// isDisposable reports whether a path lies in a temporary folder or in one that only tools write to.
// Of a temporary and a kept folder, the inner one decides.
func (p *places) isDisposable(path string) bool {
	p.load()
	kept := innermost(p.kept, path)
	return len(innermost(p.temp, path)) > len(kept) || hasName(path[len(kept):], toolFolders)
}

// holdsNothing reports whether all at and under a path is disposable.
func (p *places) holdsNothing(path string) bool {
	return p.isDisposable(path) && len(p.keptIn(path)) == 0
}

// keptIn returns the folders below a path that are never temporary.
func (p *places) keptIn(path string) (inside []string) {
	p.load()
	for _, kept := range p.kept {
		if kept != path && holds(path, kept) {
			inside = append(inside, kept)
		}
	}
	return inside
}

func (p *places) isOutside(path string) bool {
	p.load()
	return innermost(p.project, path) == ""
}

func innermost(folders []string, path string) (found string) {
	for _, folder := range folders {
		if len(folder) > len(found) && holds(folder, path) {
			found = folder
		}
	}
	return found
}

func hasName(path, names string) bool {
	return slices.ContainsFunc(strings.Split(path, separator), func(name string) bool { return anyof.Word(name, names) })
}

// isOutputFolder reports whether an ignored folder of this name is one that a build remakes.
func isOutputFolder(name string) bool {
	return anyof.Word(name, outputFolders) || hasEnding(name, outputFolderEndings) || anyof.Prefix(name, strings.Fields(outputFolderStarts)...)
}

func hasEnding(name, endings string) bool {
	for ending := range strings.FieldsSeq(endings) {
		if strings.HasSuffix(name, ending) {
			return true
		}
	}
	return false
}

// isOutputFile reports whether a file that git does not track is one that a tool remakes.
func isOutputFile(path string, info fs.FileInfo, kind Kind) bool {
	if hasEnding(path, outputEndings) || kind == Ignored && hasEnding(path, ignoredOutputEndings) {
		return true
	}
	return kind != Unversioned && info.Mode().IsRegular() && info.Mode()&0o100 != 0 && isCompiled(path)
}

func isCompiled(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 4))
	return anyof.Prefix(string(start), programStarts[:]...)
}

const separator = string(filepath.Separator)

// below gives a clean path from a folder that holds it, with forward slashes: "" for the folder itself.
func below(folder, path string) string {
	return filepath.ToSlash(strings.TrimPrefix(path[len(folder):], separator))
}

// holds reports whether a clean path is a folder or lies in it.
func holds(folder, path string) bool {
	rest, ok := strings.CutPrefix(path, folder)
	return ok && (rest == "" || strings.HasPrefix(rest, separator) || strings.HasSuffix(folder, separator))
}

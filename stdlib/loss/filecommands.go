package loss

import (
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/files"
	"planhooks/stdlib/shell"
)

func (m *model) write(command shell.Command, w shell.Write) {
	switch {
	case w.Transfer || w.Restores != "" || w.Remove && !isRemoval(command, w):
	case w.Remove:
		path := m.links.Folder(w.Path)
		if n := m.files.get(path); n != nil && (!n.folder || w.Tree) {
			m.replace(path, nil)
		}
	case w.Folder:
		if path := files.Resolve(w.Path); m.files.get(path) == nil {
			m.files.set(path, &node{folder: true})
		}
	default:
		path := files.Resolve(w.Path)
		switch old := m.files.get(path); {
		case !m.canMake(path) || old != nil && old.folder:
		case old == nil || w.Overwrite:
			m.replace(path, &node{edited: true})
		default:
			m.files.set(path, &node{origin: old.origin, blob: old.blob, parts: old.parts, edited: true})
		}
	}
}

// canMake reports whether the folder for a new file is there.
func (m *model) canMake(path string) bool {
	parent := m.files.get(filepath.Dir(path))
	return parent != nil && parent.folder || parent == nil && m.unforeseen
}

// transfer follows a copy or a move, and reports whether it succeeds.
func (m *model) transfer(t shell.Transfer) bool {
	from, to := m.links.Folder(t.From), m.links.Folder(t.To)
	if !t.Move && !t.Recursive {
		from = files.Resolve(t.From)
	}
	if !t.Move && t.From != "" {
		to = files.Resolve(t.To)
	}
	source := m.files.get(from)
	switch {
	case t.From == "" && t.Mirrors && t.To != "":
		m.delete(shell.Deletion{Folder: to, Matches: func(name string, isFolder bool) bool { return !isFolder && !isExcluded(name, t.Excludes) }})
		return true
	case t.From == "" || source == nil && m.unforeseen:
		source = &node{}
	case source == nil || source.folder && !t.Recursive || from == to || source.folder && !t.Packs && holds(from, to):
		return false
	}
	switch old := m.files.get(to); {
	case t.To == "":
		// It goes to a place that only the shell knows, where it is safe.
		m.files.top.parts = append(m.files.top.parts, source.clone())
	case to == os.DevNull:
		if t.Move {
			m.risk(source)
		}
	case !m.canMake(to):
		return false
	case t.Packs:
		m.pack(m.without(source, "", t.Excludes), to)
	case old != nil && old.folder != source.folder, t.Move && old != nil && old.folder && len(m.namesIn(old)) > 0:
		return false
	case old != nil && !old.folder && m.keepsOld(t, source, old):
		return true
	default:
		m.copy(t, m.without(source, "", t.Excludes), to, "")
	}
	if t.Move && t.From != "" {
		m.files.set(from, nil)
	}
	return true
}

func (m *model) namesIn(folder *node) []string {
	names, _ := m.files.names(folder)
	return names
}

func (m *model) pack(content *node, archive string) {
	old := m.files.get(archive)
	if old == nil {
		old = &node{}
	}
	if !old.folder {
		m.files.set(archive, &node{origin: old.origin, edited: true, parts: append(slices.Clip(old.parts), content)})
	}
}

// without returns a copy of a node, which is at name in a transfer, that lacks what the globs exclude.
func (m *model) without(n *node, name string, excludes []string) *node {
	if len(excludes) == 0 || !n.folder {
		return n.clone()
	}
	names, _ := m.files.names(n)
	copied := &node{origin: n.origin, folder: true, children: map[string]*node{}}
	for _, child := range names {
		if inner := path.Join(name, child); isExcluded(inner, excludes) {
			copied.children[child] = nil
		} else {
			copied.children[child] = m.without(m.files.child(n, child), inner, excludes)
		}
	}
	for child, gone := range n.children {
		if gone == nil {
			copied.children[child] = nil
		}
	}
	return copied
}

// isExcluded reports whether a glob matches a path, or one of the names in it.
func isExcluded(name string, globs []string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		glob = strings.TrimPrefix(strings.TrimSuffix(glob, "/"), "./")
		if !strings.Contains(glob, "/") {
			glob = "**/" + glob
		}
		return files.Globs{strings.TrimPrefix(glob, "/"), strings.TrimPrefix(glob, "/") + "/**"}.Match(name)
	})
}

// copy puts source, which is at name in the transfer, over what is at to.
func (m *model) copy(t shell.Transfer, source *node, to, name string) {
	switch old := m.files.get(to); {
	case old == nil:
		m.files.set(to, source)
	case old.folder && source.folder:
		names, complete := m.files.names(source)
		for _, child := range names {
			m.copy(t, m.files.child(source, child), filepath.Join(to, child), path.Join(name, child))
		}
		if !complete { // too many to compare, so any work there may be overwritten
			m.delete(shell.Deletion{Folder: to, Matches: func(path string, isFolder bool) bool {
				return !isFolder && m.info(filepath.Join(source.origin, path)) != nil
			}})
			m.files.top.parts = append(m.files.top.parts, source)
		}
		if t.Mirrors {
			m.mirror(t, source, to, name)
		}
	case old.folder != source.folder || m.keepsOld(t, source, old):
	case m.isEdit(source, old):
		m.files.set(to, &node{origin: source.origin, blob: source.blob, edited: source.edited, parts: append(slices.Clip(source.parts), old)})
	default:
		m.replace(to, source)
	}
}

// mirror removes what the folder at to has and source lacks.
func (m *model) mirror(t shell.Transfer, source *node, to, name string) {
	m.delete(shell.Deletion{Folder: to, Exact: true, Matches: func(inner string, _ bool) bool {
		first, _, _ := strings.Cut(inner, "/")
		return inner == first && m.files.child(source, first) == nil && !isExcluded(path.Join(name, first), t.Excludes)
	}})
}

func (m *model) keepsOld(t shell.Transfer, source, old *node) bool {
	if t.IfNewer && source.origin != "" && old.origin != "" && !source.edited {
		return !m.info(source.origin).ModTime().After(m.info(old.origin).ModTime())
	}
	return t.Keeps
}

// isEdit reports whether a file may replace another without a loss: it is a new text that
// the line has written, as in jq . a > b && mv b a, or a link for a link, or it has the same content.
func (m *model) isEdit(source, old *node) bool {
	switch {
	case source.edited && source.origin == "" && len(source.parts) == 0:
		return true
	case old.origin == "":
		return false
	case source.origin == "":
		return m.info(old.origin).Mode()&fs.ModeSymlink != 0
	case source.edited || m.info(source.origin).Size() != m.info(old.origin).Size():
		return false
	}
	a, b := m.content(source.origin), m.content(old.origin)
	return a != nil && bytes.Equal(a, b)
}

// delete follows the removal of files that the line does not name.
func (m *model) delete(d shell.Deletion) {
	if d.Folder == "" {
		if !anyof.Word(path.Base(strings.ReplaceAll(d.Target, `"`, "")), toolFolders) { // it holds no work, wherever it lies
			m.noteUnknown(d.Target)
		}
		return
	}
	defer func(outer cause) { m.cause = outer }(m.cause)
	m.cause.uncertain = !d.Exact
	folder := files.Resolve(d.Folder)
	var candidates []placed
	for _, place := range m.placesOf(d, folder) {
		candidates = append(candidates, m.files.workIn(m.files.get(place), place, m.work)...)
	}
	for _, work := range candidates {
		name := below(folder, work.now)
		takes := name != "" && d.Matches(name, m.isFolder(work.Path))
		for parent := path.Dir(name); !takes && parent != "."; parent = path.Dir(parent) {
			takes = d.Matches(parent, true)
		}
		if takes || m.isFolder(work.Path) && m.takesAnyIn(d, work.Path, name) {
			m.replace(work.now, nil)
		}
	}
}

// placesOf returns where a deletion in a folder may take anything, so that rm ~/test-$N need not look through all of it.
func (m *model) placesOf(d shell.Deletion, folder string) (places []string) {
	n := m.files.get(folder)
	if d.Prefix == "" || n == nil || !n.folder {
		return []string{folder}
	}
	names := slices.Collect(maps.Keys(n.children))
	entries, _ := os.ReadDir(n.origin)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	for _, name := range names {
		if strings.HasPrefix(name, d.Prefix) {
			places = append(places, filepath.Join(folder, name))
		}
	}
	m.prepare(places)
	return places
}

// takesAnyIn reports whether a deletion takes one of the first files of a folder that is a single Loss.
func (m *model) takesAnyIn(d shell.Deletion, folder, name string) (takes bool) {
	seen := 0
	_ = filepath.WalkDir(folder, func(file string, entry fs.DirEntry, err error) error {
		isData := err == nil && !entry.IsDir() && !hasEnding(file, outputEndings)
		takes = isData && d.Matches(path.Join(name, below(folder, file)), false)
		if seen++; takes || seen > maxEntries {
			return fs.SkipAll
		}
		return nil
	})
	return takes
}

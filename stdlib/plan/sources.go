package plan

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"planhooks/stdlib/files"
	"planhooks/stdlib/internal/fsread"
)

// Source is where a tool keeps one plan, outside SpecsFolder.
type Source struct {
	Slug     string // unique in its catalog
	Name     string // what a branch or a prompt calls it: its folder's name, or its file's without the extension
	Dir      string // its own folder; "" if it shares one with other plans
	File     string // in Dir it may be absent, or have another letter case
	Finished bool   // known without reading it; false says nothing
}

// Catalog lists what may be a plan, without reading any.
type Catalog struct {
	Sources []Source

	fsys   fs.FS
	root   []string // the names at the root, which spare a look for each tool that the repo does not use
	slugs  map[string]bool
	byFile map[string]int
	err    error
}

// CheckPlace refuses a glob that NewCatalog cannot follow.
func CheckPlace(place string) error {
	switch _, err := path.Match(place, ""); {
	case err != nil || !fs.ValidPath(place) || strings.ContainsAny(place, `{\!`):
		return fmt.Errorf("%q is not a path from the repo's root; write one such as \"plans/*.md\"", place)
	case strings.Contains(place, "**"):
		return fmt.Errorf("%q would search a whole tree at every edit; write one * for each level, as in \"plans/*/*.md\"", place)
	case !fsread.IsMarkdown(place):
		return fmt.Errorf("%q names no Markdown files; end it with .md, as in \"plans/*.md\"", place)
	}
	return nil
}

// NewCatalog looks in the places of the known tools, and in further ones that CheckPlace accepts.
func NewCatalog(fsys fs.FS, places []string) (*Catalog, error) {
	c, _ := CatalogOf(fsys, nil) // its fault is returned below
	for i, f := range formats {
		for _, place := range f.places {
			if !strings.HasPrefix(place, SpecsFolder+"/") {
				c.addPlace(place, &formats[i])
			}
		}
	}
	for _, place := range places {
		c.addPlace(place, &format{name: Checklist, sharesFolder: true})
	}
	return c, c.err
}

// CatalogOf has only these sources, which are from an earlier catalog.
func CatalogOf(fsys fs.FS, sources []Source) (*Catalog, error) {
	c := &Catalog{fsys: fsys, slugs: map[string]bool{}, byFile: map[string]int{}}
	c.root, c.err = fsread.Names(fsys, ".")
	for _, s := range sources {
		c.add(s, "")
	}
	return c, c.err
}

// mayHave is false if the root lacks the first name of a path.
func (c *Catalog) mayHave(glob string) bool {
	first, _, _ := strings.Cut(glob, "/")
	return strings.ContainsAny(first, "*?[") || slices.ContainsFunc(c.root, func(name string) bool { return strings.EqualFold(name, first) })
}

func (c *Catalog) addPlace(place string, f *format) {
	if !c.mayHave(place) {
		return
	}
	dirs, file := path.Dir(place), path.Base(place)
	hasOwnFolder := fixedPart(dirs) != dirs
	for _, dir := range c.expand(dirs) {
		if hasOwnFolder && fixedPart(file) == file {
			if f.sharesFolder && !c.has(dir+"/"+file) {
				continue
			}
			c.add(Source{Slug: path.Base(dir), Name: path.Base(dir), Dir: dir, File: dir + "/" + file}, f.name)
			continue
		}
		names, err := fsread.Names(c.fsys, dir)
		c.err = fsread.Join(c.err, err)
		slices.Sort(names)
		for _, name := range names {
			if !matchesName(file, name) {
				continue
			}
			s := Source{Name: nameOfFile(name), File: path.Join(dir, name), Finished: f.isFinished != nil && f.isFinished(name, names)}
			if s.Slug = WithoutPrefix(s.Name); hasOwnFolder { // a folder of plans, such as a phase
				s.Slug, s.Name = path.Base(dir)+"/"+strings.TrimSuffix(s.Name, "-PLAN"), path.Base(dir)
			}
			c.add(s, f.name)
		}
	}
}

func (c *Catalog) has(name string) bool {
	_, err := fs.Stat(c.fsys, name)
	return err == nil
}

func nameOfFile(name string) string {
	return strings.TrimSuffix(strings.TrimSuffix(name, path.Ext(name)), ".plan")
}

// expand returns the folders that a glob stands for, but no archive. One without a wildcard may be absent.
func (c *Catalog) expand(glob string) (dirs []string) {
	if fixedPart(glob) == glob {
		return []string{glob}
	}
	last := path.Base(glob)
	for _, parent := range c.expand(path.Dir(glob)) {
		if fixedPart(last) == last {
			dirs = append(dirs, path.Join(parent, last))
			continue
		}
		entries, err := fsread.Entries(c.fsys, parent)
		c.err = fsread.Join(c.err, err)
		for _, entry := range entries {
			if fsread.IsFolder(entry) && entry.Name() != "archive" && matchesName(last, entry.Name()) {
				dirs = append(dirs, path.Join(parent, entry.Name()))
			}
		}
	}
	return dirs
}

func (c *Catalog) add(s Source, format Format) {
	if c.At(s.File) != nil {
		return
	}
	if c.slugs[s.Slug] {
		s.Slug = string(format) + "-" + s.Name
	}
	if c.slugs[s.Slug] {
		s.Slug = s.File
	}
	c.slugs[s.Slug], c.byFile[strings.ToLower(s.File)] = true, len(c.Sources)
	c.Sources = append(c.Sources, s)
}

// At returns the source whose plan is a file, or nil.
func (c *Catalog) At(file string) *Source {
	if at, ok := c.byFile[strings.ToLower(file)]; ok {
		return &c.Sources[at]
	}
	return nil
}

// Read returns the source's plan, or nil if it holds none. A lone file without tasks is some other document.
func (s *Source) Read(fsys fs.FS) (*Plan, error) {
	name := s.File
	if s.Dir != "" {
		entries, err := fsread.Names(fsys, s.Dir)
		if err != nil {
			return nil, err
		}
		if name, err = fsread.Find(entries, s.Dir, path.Base(name)); name == "" {
			return nil, err
		}
	}
	p, err := Read(fsys, name)
	if p != nil && s.Dir == "" && len(p.Tasks) == 0 {
		return nil, err
	}
	return p, err
}

// Pointer is a tool's own note of which plan is current.
type Pointer struct {
	Path   string // the plan's file or folder, as the tool gives it; "" if there is no pointer
	Stored bool   // it is kept in a file, which outlives the work, and not in the environment
}

// Pointers returns the pointers of the tools that have one. getenv may be nil.
func (c *Catalog) Pointers(getenv func(string) string) (pointers []Pointer, err error) {
	if getenv == nil {
		getenv = func(string) string { return "" }
	}
	for _, f := range formats {
		if f.pointers != nil {
			found, pointerErr := f.pointers(c, getenv)
			pointers, err = append(pointers, found...), fsread.Join(err, pointerErr)
		}
	}
	return slices.DeleteFunc(pointers, func(p Pointer) bool { return p.Path == "" }), err
}

// text returns a small file without the space around it, or "" if it is absent.
func (c *Catalog) text(name string) (string, error) {
	if !c.mayHave(name) {
		return "", nil
	}
	data, err := fsread.File(c.fsys, name)
	return strings.TrimSpace(files.Text(data)), err
}

// under joins a folder and a name that may be missing.
func under(dir, name string) string {
	if name = strings.TrimSpace(name); name == "" || path.IsAbs(name) || strings.Contains(name, ":") {
		return name
	}
	return path.Join(dir, name)
}

package plan

import (
	"io/fs"
	"path"
	"strings"

	"planhooks/stdlib/internal/fsread"
)

// Source is the folder or file in which a tool keeps one plan, outside SpecsFolder.
type Source struct {
	Slug   string // unique among the sources
	Name   string // of the folder, or of the file without its extension
	Path   string
	IsFile bool

	format *format
}

// Sources lists what may be a plan, without reading any.
func Sources(fsys fs.FS) (sources []Source, err error) {
	taken := map[string]bool{}
	for i, f := range formats {
		if f.folder == "" {
			continue
		}
		entries, listErr := fsread.Entries(fsys, f.folder)
		err = fsread.Join(err, listErr)
		for _, entry := range entries {
			s := Source{Slug: entry.Name(), Name: entry.Name(), Path: f.folder + "/" + entry.Name(), IsFile: f.file == "", format: &formats[i]}
			if s.IsFile {
				s.Name = strings.TrimSuffix(s.Name, path.Ext(s.Name))
				s.Slug = WithoutPrefix(s.Name)
			}
			isPlanFile := s.IsFile && !entry.IsDir() && fsread.IsMarkdown(s.Path)
			isPlanFolder := !s.IsFile && fsread.IsFolder(entry) && s.Name != "archive"
			if !isPlanFile && !isPlanFolder {
				continue
			}
			if taken[s.Slug] {
				s.Slug = string(f.name) + "-" + s.Name
			}
			taken[s.Slug] = true
			sources = append(sources, s)
		}
	}
	return sources, err
}

// Read returns the source's plan, or nil if it holds none.
func (s Source) Read(fsys fs.FS) (*Plan, error) {
	name := s.Path
	if !s.IsFile {
		entries, err := fsread.Names(fsys, name)
		if err != nil {
			return nil, err
		}
		if name, err = fsread.Find(entries, name, s.format.file); name == "" {
			return nil, err
		}
	}
	p, err := fsread.Parse(fsys, name, Parse)
	if p == nil || s.IsFile && len(p.Tasks) == 0 {
		return nil, err
	}
	if s.format.readProgress != nil {
		err = fsread.Join(err, s.format.readProgress(fsys, p))
	}
	return p, err
}

package plan

import (
	"path"
	"slices"
	"strings"
)

// toolFolders are where the other plan tools keep their plans.
var toolFolders = []struct {
	dir    string
	format Format
}{
	{".kiro/specs", Kiro},
	{"openspec/changes", OpenSpec},
	{"docs/superpowers/plans", Superpowers},
	{"docs/plans", Superpowers},
}

// A source is the folder or file in which another tool keeps a plan.
type source struct {
	slug, name, path string
	isFile           bool
}

func (w *Workspace) toolSources() ([]source, error) {
	return w.sources.get(func() (sources []source, err error) {
		taken := map[string]bool{}
		for _, tool := range toolFolders {
			entries, listErr := list(w.FS, tool.dir)
			err = join(err, listErr)
			for _, entry := range entries {
				s := source{slug: entry.Name(), name: entry.Name(), path: tool.dir + "/" + entry.Name()}
				if s.isFile = tool.format == Superpowers; s.isFile {
					s.name = strings.TrimSuffix(s.name, path.Ext(s.name))
					s.slug = withoutPrefix(s.name)
				}
				isPlanFile := s.isFile && !entry.IsDir() && isMarkdown(s.path)
				isPlanFolder := !s.isFile && isFolder(entry) && s.name != "archive"
				if !isPlanFile && !isPlanFolder {
					continue
				}
				if taken[s.slug] {
					s.slug = string(tool.format) + "-" + s.name
				}
				taken[s.slug] = true
				sources = append(sources, s)
			}
		}
		return sources, err
	})
}

// toolPlan reads the plan that another tool keeps for a slug.
func (w *Workspace) toolPlan(slug string) (*Plan, error) {
	sources, err := w.toolSources()
	at := slices.IndexFunc(sources, func(s source) bool { return s.slug == slug })
	if at < 0 {
		return nil, err
	}
	name := sources[at].path
	if sources[at].isFile {
		p, err := parseFile(w.FS, name, ParsePlan)
		if p == nil || len(p.Tasks) == 0 {
			return nil, err
		}
		return p, join(err, applyProgress(w.FS, p))
	}
	entries, err := listNames(w.FS, name)
	if err != nil {
		return nil, err
	}
	if name, err = findFile(entries, name, tasksFile); name == "" {
		return nil, err
	}
	return parseFile(w.FS, name, ParsePlan)
}

package spec

import (
	"io/fs"
	"path"
	"strings"

	"github.com/tidwall/gjson"

	"planhooks/stdlib/files"
	"planhooks/stdlib/internal/fsread"
	"planhooks/stdlib/internal/pathlist"
	"planhooks/stdlib/plan"
)

const specKitPointer = ".specify/feature.json"

// namedSpecs returns the specs that the branch names, else the one that spec-kit points to.
func (f *Finder) namedSpecs() ([]*Spec, error) {
	return f.named.get(func() ([]*Spec, error) {
		name := f.Branch[strings.LastIndexByte(f.Branch, '/')+1:]
		if s := f.inSpecsFolder(name); s != nil {
			return []*Spec{s}, nil
		}
		specs, err := f.matching(name, strings.EqualFold, func(folder, name string) bool {
			return strings.EqualFold(plan.WithoutPrefix(folder), name)
		})
		if len(specs) > 0 {
			return specs, err
		}
		s, pointerErr := f.pointedTo()
		if s != nil {
			return []*Spec{s}, err
		}
		specs, _ = f.matching(plan.FeatureNumber(name), strings.HasPrefix)
		return specs, fsread.Join(err, pointerErr)
	})
}

// matching returns the specs whose folder or file name passes the first test that any passes.
func (f *Finder) matching(name string, tests ...func(folder, name string) bool) ([]*Spec, error) {
	if name == "" {
		return nil, nil
	}
	_, err := f.candidateSpecs()
	sources, _ := f.toolSources()
	for _, test := range tests {
		slugs := map[string]bool{}
		for _, source := range sources {
			if test(source.Name, name) || test(source.Slug, name) || source.IsFile && plan.WithoutPrefix(source.Name) == name {
				slugs[source.Slug] = true
			}
		}
		passes := func(s *Spec) bool { return (slugs[s.Slug] || test(path.Base(s.Slug), name)) && f.exists(s) }
		if specs, _ := f.filter(passes); len(specs) > 0 {
			return specs, err
		}
	}
	return nil, err
}

// pointedTo follows spec-kit's pointers. One whose folder is gone is stale, and points nowhere.
func (f *Finder) pointedTo() (*Spec, error) {
	getenv := f.Getenv
	if getenv == nil {
		getenv = func(string) string { return "" }
	}
	if s := f.inFolder(getenv("SPECIFY_FEATURE_DIRECTORY")); s != nil {
		return s, nil
	}
	data, err := fsread.File(f.FS, specKitPointer)
	text := strings.TrimSpace(files.Text(data))
	if text != "" && !gjson.Valid(text) {
		err = &files.Error{Path: specKitPointer, Line: 1, Text: `this is not valid JSON; write {"feature_directory": "specs/NAME"}`}
	} else if s := f.inFolder(gjson.Get(text, "feature_directory").String()); s != nil {
		return s, nil
	}
	return f.inSpecsFolder(getenv("SPECIFY_FEATURE")), err
}

// inFolder returns the spec in dir, which may lie outside specs/ or be absolute.
func (f *Finder) inFolder(dir string) *Spec {
	dir = pathlist.Clean(strings.TrimSpace(dir))
	parent, slug := path.Split(dir)
	absolute := path.IsAbs(dir) || strings.Contains(dir, ":/")
	if parent == plan.SpecsFolder+"/" || absolute && path.Base(parent) == plan.SpecsFolder {
		return f.inSpecsFolder(slug)
	}
	if s := f.specAt(dir); !absolute && dir != "." && fs.ValidPath(dir) && s.hasSpecDir() {
		return s
	}
	return nil
}

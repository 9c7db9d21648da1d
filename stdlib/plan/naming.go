package plan

import (
	"io/fs"
	"path"
	"strings"

	"github.com/tidwall/gjson"

	"planhooks/stdlib/files"
)

const specKitPointer = ".specify/feature.json"

// namedSpecs returns the specs that the branch names, else the one that spec-kit points to.
func (w *Workspace) namedSpecs() ([]*Spec, error) {
	return w.named.get(func() ([]*Spec, error) {
		name := w.Branch[strings.LastIndexByte(w.Branch, '/')+1:]
		if s := w.inSpecsFolder(name); s != nil {
			return []*Spec{s}, nil
		}
		specs, err := w.matching(name, strings.EqualFold, func(folder, name string) bool {
			return strings.EqualFold(withoutPrefix(folder), name)
		})
		if len(specs) > 0 {
			return specs, err
		}
		s, pointerErr := w.pointedTo()
		if s != nil {
			return []*Spec{s}, err
		}
		specs, _ = w.matching(featureNumber(name), strings.HasPrefix)
		return specs, join(err, pointerErr)
	})
}

// matching returns the specs whose folder or file name passes the first test that any passes.
func (w *Workspace) matching(name string, tests ...func(folder, name string) bool) ([]*Spec, error) {
	if name == "" {
		return nil, nil
	}
	_, err := w.candidateSpecs()
	sources, _ := w.toolSources()
	for _, test := range tests {
		slugs := map[string]bool{}
		for _, source := range sources {
			if test(source.name, name) || test(source.slug, name) || source.isFile && withoutPrefix(source.name) == name {
				slugs[source.slug] = true
			}
		}
		passes := func(s *Spec) bool { return (slugs[s.Slug] || test(path.Base(s.Slug), name)) && w.exists(s) }
		if specs, _ := w.filter(passes); len(specs) > 0 {
			return specs, err
		}
	}
	return nil, err
}

// withoutPrefix drops gh-42-, lin-BILL-7-, 003-, 20260205-101500- or 2026-02-05- from a folder's name.
func withoutPrefix(name string) string {
	for _, shape := range []string{"gh-#-", "lin-*-#-", "####-##-##-", "########-######-", "###-"} {
		if rest, ok := cutShape(name, shape); ok && rest != "" {
			return rest
		}
	}
	return name
}

func isDate(name string) bool {
	rest, ok := cutShape(name+"-", "####-##-##-")
	return ok && rest == ""
}

// featureNumber returns the prefix by which spec-kit ties a branch to a folder, or "".
func featureNumber(name string) string {
	for _, shape := range []string{"########-######-", "###-"} {
		if rest, ok := cutShape(name, shape); ok {
			return name[:len(name)-len(rest)]
		}
	}
	return ""
}

// cutShape removes dash-ended parts: # is any number, ### one of so many digits, and * any word.
func cutShape(name, shape string) (rest string, ok bool) {
	for want := range strings.SplitSeq(strings.TrimSuffix(shape, "-"), "-") {
		var part string
		if part, name, ok = strings.Cut(name, "-"); !ok {
			return "", false
		}
		numbered := want[0] == '#' && isNumber(part) && (want == "#" || len(part) == len(want))
		if !numbered && want != "*" && (want[0] == '#' || !strings.EqualFold(part, want)) {
			return "", false
		}
	}
	return name, true
}

// pointedTo follows spec-kit's pointers. One whose folder is gone is stale, and points nowhere.
func (w *Workspace) pointedTo() (*Spec, error) {
	getenv := w.Getenv
	if getenv == nil {
		getenv = func(string) string { return "" }
	}
	if s := w.inFolder(getenv("SPECIFY_FEATURE_DIRECTORY")); s != nil {
		return s, nil
	}
	data, err := read(w.FS, specKitPointer, maxFileBytes)
	text := strings.TrimSpace(files.Text(data))
	if text != "" && !gjson.Valid(text) {
		err = &files.Error{Path: specKitPointer, Line: 1, Text: `this is not valid JSON; write {"feature_directory": "specs/NAME"}`}
	} else if s := w.inFolder(gjson.Get(text, "feature_directory").String()); s != nil {
		return s, nil
	}
	return w.inSpecsFolder(getenv("SPECIFY_FEATURE")), err
}

// inFolder returns the spec in dir, which may lie outside specs/ or be absolute.
func (w *Workspace) inFolder(dir string) *Spec {
	dir = cleanFile(strings.TrimSpace(dir))
	parent, slug := path.Split(dir)
	absolute := path.IsAbs(dir) || strings.Contains(dir, ":/")
	if parent == SpecsFolder+"/" || absolute && path.Base(parent) == SpecsFolder {
		return w.inSpecsFolder(slug)
	}
	if s := w.specAt(dir); !absolute && dir != "." && fs.ValidPath(dir) && s.hasHome() {
		return s
	}
	return nil
}

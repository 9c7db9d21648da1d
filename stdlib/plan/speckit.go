package plan

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"planhooks/stdlib/files"
	"planhooks/stdlib/internal/pathlist"
	"planhooks/stdlib/markdown"
)

// specKitPointers follows spec-kit, which in a monorepo is told its member by SPECIFY_INIT_DIR.
func specKitPointers(c *Catalog, getenv func(string) string) ([]Pointer, error) {
	root := pathlist.Clean(getenv("SPECIFY_INIT_DIR"))
	if !fs.ValidPath(root) {
		root = "."
	}
	name := path.Join(root, ".specify/feature.json")
	text, err := c.text(name)
	if text != "" && !gjson.Valid(text) {
		text, err = "", &files.Error{Path: name, Line: 1, Text: `this is not valid JSON; write {"feature_directory": "specs/NAME"}`}
	}
	return []Pointer{
		{Path: under(root, getenv("SPECIFY_FEATURE_DIRECTORY"))},
		{Path: under(root, gjson.Get(text, "feature_directory").String()), Stored: true},
		{Path: under(path.Join(root, SpecsFolder), getenv("SPECIFY_FEATURE"))},
	}, err
}

func (r *reader) hasSpecKitIDs() bool {
	return slices.ContainsFunc(r.Lines, func(l markdown.Line) bool {
		_, rest, isBox := markdown.CutCheckbox(l.Text)
		if !isBox || l.Kind != markdown.Visible {
			return false
		}
		id, _ := cutSpecKitID(rest)
		return len(id) >= len("T001")
	})
}

// cutSpecKitID reads "T012 [P] [US1] title".
func cutSpecKitID(text string) (id, title string) {
	text = strings.TrimLeft(strings.TrimPrefix(strings.TrimSpace(text), "[P]"), "*~[`"+markdown.Spaces)
	if !markdown.HasPrefixFold(text, "T") {
		return "", ""
	}
	if id, title = cutTaskID(text[1:]); id == "" {
		return "", ""
	}
	title = strings.TrimLeft(strings.TrimLeft(title, "*~]`:."), markdown.Dashes+markdown.Spaces)
	for strings.HasPrefix(title, "[") {
		tag, rest, closed := strings.Cut(title, "]")
		if !closed || strings.ContainsAny(tag, " ./") {
			break
		}
		title = strings.TrimSpace(rest)
	}
	return "T" + id, title
}

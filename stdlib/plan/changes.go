package plan

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/internal/filekind"
	"planhooks/stdlib/internal/pathlist"
	"planhooks/stdlib/markdown"
)

// FileChange is an item of a plan-mode plan's list of files to change.
type FileChange struct {
	Path string // a file, folder or glob, or only the end of one
	Done bool   // the plan marks it as done already
}

// Due returns the files that a plan-mode plan lists to change, and does not mark as done.
func (p *Plan) Due() (paths []string) {
	for _, change := range p.Changes {
		if !change.Done {
			paths = append(paths, change.Path)
		}
	}
	return paths
}

// Untouched returns those of a plan's files, folders and globs that stand for none of the changed files.
func Untouched(entries, changed []string) []string {
	return pathlist.NewIndex(changed).Unmatched(entries)
}

// fileChanges reads the lists and tables under a title such as "Files to modify". A plan without one may have headings that are paths.
func (r *reader) fileChanges() []FileChange {
	const maxGroupWords = 2 // a heading such as Backend sorts the list, and a longer one is a step
	var listed, headed []FileChange
	for _, p := range r.parts() {
		if p.isAside {
			continue
		}
		p.listsChanges = listsChanges(p.title, "")
		switch changes := r.headingChanges(p); {
		case p.parent == nil || !p.parent.listsChanges:
			headed = append(headed, changes...)
		case changes == nil && len(pathlist.Mentioned(p.title)) == 0 && len(strings.Fields(p.title)) <= maxGroupWords:
			listed = append(listed, changesIn(r.Lines[p.from+1:p.to])...)
		default:
			listed = append(listed, changes...)
		}
		for i := max(p.from, 0); i < p.to; i++ {
			if title, isTitle := r.titleAt(i); isTitle && listsChanges(title, r.tableHeadAfter(i)) {
				if _, value, _ := cutAnyField(r.Lines[i].Text); i > p.from && hasWord(strings.ToLower(title), changeVerbs) {
					listed = append(listed, changesOf(value)...)
				}
				end := min(r.endOfTitled(i), p.to)
				listed, i = append(listed, changesIn(r.Lines[i+1:end])...), end-1
			}
		}
	}
	if len(listed) == 0 {
		listed = headed
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(listed, func(change FileChange) bool {
		repeated := seen[change.Path]
		seen[change.Path] = true
		return repeated
	})
}

const changeVerbs = "modify modified change changes changed create created touch touched edit edited update updated add new affected delete remove"

// listsChanges tells "Files to modify" from "Key files", which may be there to be read, unless its table has a column of changes.
func listsChanges(title, tableHead string) bool {
	title = strings.ToLower(title)
	if strings.Contains(title, "`") || len(strings.Fields(title)) > 6 || isBackground(title) || hasWord(title, "not no reference read") {
		return false
	}
	return hasWord(title, "files file") && (hasWord(title, changeVerbs) || hasWord(strings.ToLower(tableHead), "change changes action")) ||
		isFilesLabel(strings.Trim(title, ".:*"+markdown.Digits+markdown.Spaces)) ||
		anyof.Part(title, "変更ファイル", "変更するファイル", "修正ファイル", "修改文件", "修改的文件", "a modificar", "à modifier")
}

func (r *reader) tableHeadAfter(title int) string {
	for _, l := range r.Lines[title+1 : min(title+3, len(r.Lines))] {
		if strings.HasPrefix(l.Text, "|") {
			return l.Text
		}
	}
	return ""
}

// headingChanges reads a heading such as "### 2. `src/cart.py`" or "### New file: src/cart.py", or a bold path right below one.
func (r *reader) headingChanges(p *part) []FileChange {
	title, _ := markdown.CutBullet(p.title)
	start := ""
	for _, l := range r.Lines[p.from+1 : min(p.from+3, p.to)] {
		start = cmp.Or(start, l.Text)
	}
	if item, _ := markdown.CutBullet(start); anyof.Prefix(strings.ToLower(markdown.TrimMarks(item)), "no change", "keep ", "leave ", "consider ", "already ") {
		return nil
	}
	if changes := changesOf(title); changes != nil || !strings.HasPrefix(start, "**") {
		return changes
	}
	return changesOf(start)
}

// changesIn reads the outermost bullets, lines that start with a code span or are a path, and the rows of tables.
func changesIn(lines []markdown.Line) (changes []FileChange) {
	indent := math.MaxInt
	for _, l := range lines {
		item, bulleted := markdown.CutBullet(l.Text)
		switch {
		case l.Kind != markdown.Commented && l.Indent <= indent && isBarePath(l.Text):
		case l.Kind != markdown.Visible:
			continue
		case strings.HasPrefix(l.Text, "|"):
			first, rest, _ := strings.Cut(l.Text[1:], "|")
			if item = first + " — " + rest; len(pathlist.Mentioned(first)) == 0 { // the first column is a number or the action
				item = rest + " — " + first
			}
		case !bulleted && (l.Indent > 0 || !strings.HasPrefix(l.Text, "`")) || l.Indent > indent:
			continue
		}
		if found := changesOf(item); found != nil {
			changes, indent = append(changes, found...), l.Indent
		}
	}
	return changes
}

// isBarePath reports whether a line is a file's path with at most a note after it, as in a fenced list.
func isBarePath(text string) bool {
	first, note, _ := strings.Cut(text, " ")
	note = strings.TrimSpace(note)
	return strings.Contains(first, "/") && !strings.Contains(first, "`") && filekind.HasKnownName(first) && (note == "" || markdown.StartsWithAny(note, "#("+markdown.Dashes))
}

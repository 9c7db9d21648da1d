package plan

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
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
	return slices.DeleteFunc(slices.Clone(entries), func(entry string) bool {
		return slices.ContainsFunc(changed, func(file string) bool { return pathlist.MayName(entry, file) })
	})
}

// fileChanges reads the lists and tables under a title such as "Files to modify". A plan without one may have headings that are paths.
func (r *reader) fileChanges() []FileChange {
	var listed, headed []FileChange
	for _, p := range r.parts() {
		if p.isAside {
			continue
		}
		p.listsChanges = listsChanges(p.title, "")
		if change, ok := r.headingChange(p); ok && p.parent.listsChanges {
			listed = append(listed, change)
		} else if ok {
			headed = append(headed, change)
		}
		for i := max(p.from, 0); i < p.to; i++ {
			if title, isTitle := r.titleAt(i); isTitle && listsChanges(title, r.tableHeadAfter(i)) {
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

// listsChanges tells "Files to modify" from "Key files", which may be there to be read, unless its table has a column of changes.
func listsChanges(title, tableHead string) bool {
	const verbs = "modify modified change changes changed create created touch touched edit edited update updated add new affected delete remove"
	title = strings.ToLower(title)
	if strings.Contains(title, "`") || len(strings.Fields(title)) > 6 || isBackground(title) || hasWord(title, "not no reference read") {
		return false
	}
	return hasWord(title, "files file") && (hasWord(title, verbs) || hasWord(strings.ToLower(tableHead), "change changes action")) ||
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

// headingChange reads a heading such as "### 2. `src/cart.py`" or "### New file: src/cart.py", or a bold path right below one.
func (r *reader) headingChange(p *part) (FileChange, bool) {
	title, _ := markdown.CutBullet(p.title)
	start := ""
	for _, l := range r.Lines[p.from+1 : min(p.from+3, p.to)] {
		start = cmp.Or(start, l.Text)
	}
	if markdown.HasPrefixFold(markdown.TrimMarks(start), "no change") {
		return FileChange{}, false
	}
	if change, ok := changeOf(title); ok || !strings.HasPrefix(start, "**") {
		return change, ok
	}
	return changeOf(start)
}

// changesIn reads the outermost bullets, and the rows of tables.
func changesIn(lines []markdown.Line) (changes []FileChange) {
	indent := math.MaxInt
	for _, l := range lines {
		item, bulleted := markdown.CutBullet(l.Text)
		switch {
		case l.Kind != markdown.Visible:
			continue
		case strings.HasPrefix(l.Text, "|"):
			first, rest, _ := strings.Cut(l.Text[1:], "|")
			if item = first + " — " + rest; len(pathlist.Mentioned(first)) == 0 { // the first column is a number or the action
				item = rest + " — " + first
			}
		case !bulleted || l.Indent > indent:
			continue
		}
		if change, ok := changeOf(item); ok {
			changes, indent = append(changes, change), l.Indent
		}
	}
	return changes
}

// changeOf reads an item that starts with a path, perhaps after a verb. One that the plan leaves open, or rules out, is none.
func changeOf(item string) (change FileChange, ok bool) {
	lower := strings.ToLower(item)
	if anyof.Part(lower, "no change", "unchanged", "no modif", "not modif", "reference only", "(reference", "read-only)", "read only",
		"(optional", "**optional", "optional:", "if needed", "if necessary", "if any", "possibly", "maybe", "may need", "` or `", "(or `", " or new ", " or a new ") {
		return change, false
	}
	change.Done = anyof.Prefix(lower, "[x]", "~~") || anyof.Part(item, "✅", "✓", "✔", "DONE") ||
		anyof.Part(lower, "(done)", "already done", "(completed)", "already updated", "already changed") || anyof.Suffix(lower, "- done", "— done")
	const leads = "x file files new create modify update edit delete remove add rename"
	for word, quoted := range pathlist.Words(strings.ReplaceAll(item, "~~", " ")) {
		if word = strings.Trim(word, "*[]:"); anyof.Word(strings.ToLower(word), leads) || !strings.ContainsFunc(word, markdown.IsWordRune) {
			continue
		} else if quoted {
			word = "`" + word + "`"
		}
		if paths := pathlist.Mentioned(word); len(paths) > 0 {
			change.Path = paths[0]
		}
		break
	}
	return change, change.Path != ""
}

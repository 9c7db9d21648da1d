package plan

import (
	"path"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/internal/pathlist"
	"planhooks/stdlib/markdown"
)

// changesOf reads an item that starts with a path or a list of them, perhaps after a verb. One that the plan leaves open, or rules out, gives none.
func changesOf(item string) (changes []FileChange) {
	lower := strings.ToLower(item)
	if anyof.Part(lower, "no change", "unchanged", "no modif", "not modif", "not touch", "reference only", "(reference", "read-only)", "read only", "verify only",
		" as is", " as-is", "(optional", "**optional", "optional:", "if needed", "if necessary", "if any", "possibly", "maybe", "may need",
		"` or `", "(or `", " or new ", " or a new ") {
		return nil
	}
	done := anyof.Prefix(lower, "[x]", "~~") || anyof.Part(item, "✅", "✓", "✔", "DONE") || saysDone(lower)
	for i, part := range pathlist.Split(strings.NewReplacer("~~", " ", "` and `", "`, `", "`, and `", "`, `").Replace(item)) {
		paths, isAll := leadingPaths(part)
		if i > 0 && !strings.HasPrefix(part, "`") {
			break
		}
		for _, file := range paths {
			changes = append(changes, FileChange{withoutGuessedName(file), done})
		}
		if !isAll {
			break
		}
	}
	return changes
}

// saysDone looks for a remark of its own, such as "(done)" or "| already fine |".
func saysDone(item string) bool {
	remarks := strings.FieldsFunc(strings.ReplaceAll(item, " - ", "|"), func(r rune) bool { return strings.ContainsRune("|()[]:—–", r) })
	return slices.ContainsFunc(remarks, func(remark string) bool {
		remark = strings.Trim(remark, "*_."+markdown.Spaces)
		return anyof.Word(remark, "done complete completed") || strings.HasPrefix(remark, "already ") || strings.Contains(remark, "already done")
	})
}

// withoutGuessedName gives the folder of a file that a tool will name, such as db/NNN_coupons.sql or a numbered migration.
func withoutGuessedName(file string) string {
	dir, name := path.Split(file)
	isMigration := strings.Contains(dir, "migrat") && markdown.StartsWithAny(name, markdown.Digits)
	if dir != "" && (isMigration || anyof.Part(name, "XXX", "xxx", "NNN", "YYYY", "TIMESTAMP")) {
		return dir
	}
	return file
}

// leadingPaths gives the path that a text starts with, or several for one with braces. isAll is set if no word follows it.
func leadingPaths(text string) (paths []string, isAll bool) {
	const leads = "x file files new create modify update edit delete remove add rename"
	for word, quoted := range pathlist.Words(text) {
		switch word = strings.Trim(word, "*[]:"); {
		case !strings.ContainsFunc(word, markdown.IsWordRune):
			continue
		case paths != nil, strings.HasPrefix(word, "../"): // that is another project
			return paths, false
		case anyof.Word(strings.ToLower(word), leads):
			continue
		case quoted:
			word = "`" + word + "`"
		}
		if paths = pathlist.Mentioned(word); paths == nil {
			break
		}
	}
	return paths, paths != nil
}

package plan

import (
	"slices"
	"strings"
	"unicode/utf8"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/internal/pathlist"
	"planhooks/stdlib/markdown"
)

// readSuperpowers reads a plan whose tasks are headings, each with a Files list and checkboxes for steps.
// Its folders also hold plain checklists.
func (r *reader) readSuperpowers() {
	r.FailIfHidden("tasks", isTaskHeading)
	opensTask := r.taskHeadingTest()
	for i, l := range r.Lines {
		if l.Kind != markdown.Visible || !opensTask(l.Text) {
			continue
		}
		end := r.SectionEnd(i, opensTask)
		body := r.Lines[i+1 : end]
		task := Task{Line: l.Number, Done: allStepsTicked(body), Checks: checksIn(body, inTask)}
		_, task.ID, task.Title = cutNumberedHeading(l.Text)
		if task.Files, task.DeclaresFiles = declaredFiles(body); !task.DeclaresFiles {
			task.Files = mentionedIn(r.Lines[i:end])
		}
		r.plan.Tasks = append(r.plan.Tasks, task)
		setAll(r.claimed[i:end])
	}
	if len(r.plan.Tasks) == 0 && r.isMostlyCheckboxes() {
		r.plan.Format = Checklist
		r.readChecklist()
	}
}

// isMostlyCheckboxes tells a checklist from a design that ends in a few open questions.
func (r *reader) isMostlyCheckboxes() bool {
	const linesPerBox = 8
	boxes, lines := 0, 0
	for _, l := range r.Lines {
		if l.Kind == markdown.Visible && l.Text != "" {
			lines++
			if _, _, isBox := markdown.CutCheckbox(l.Text); isBox {
				boxes++
			}
		}
	}
	return boxes*linesPerBox >= lines
}

// taskHeadingTest finds the plan's word for a task. In a translated plan it is that of
// the first numbered heading that is followed by a list of files: "### Tarefa 1: title".
func (r *reader) taskHeadingTest() func(text string) bool {
	if slices.ContainsFunc(r.Lines, func(l markdown.Line) bool { return l.Kind == markdown.Visible && isTaskHeading(l.Text) }) {
		return isTaskHeading
	}
	for i, l := range r.Lines {
		noun, id, _ := cutNumberedHeading(l.Text)
		if l.Kind != markdown.Visible || id == "" {
			continue
		}
		if _, declared := declaredFiles(r.Lines[i+1 : r.SectionEnd(i, func(string) bool { return true })]); declared {
			return func(text string) bool {
				other, id, _ := cutNumberedHeading(text)
				return id != "" && strings.EqualFold(other, noun)
			}
		}
	}
	return isTaskHeading
}

func (r *reader) hasTasksWithFiles() bool {
	opensTask := r.taskHeadingTest()
	for i, l := range r.Lines {
		if l.Kind == markdown.Visible && opensTask(l.Text) {
			if _, declared := declaredFiles(r.Lines[i+1 : r.SectionEnd(i, opensTask)]); declared {
				return true
			}
		}
	}
	return false
}

// declaredFiles reads the lists under a Files label, and tells whether there is such a label.
func declaredFiles(body []markdown.Line) (paths []string, declared bool) {
	listing := false
	for _, l := range body {
		if l.Kind != markdown.Visible || l.Text == "" {
			continue
		}
		label, value, _ := cutAnyField(l.Text)
		item, bulleted := markdown.CutBullet(l.Text)
		_, _, isStep := markdown.CutCheckbox(l.Text)
		switch {
		case isFilesLabel(label):
			listing, declared = true, true
			paths = append(paths, pathlist.Listed(value)...)
		case isStep || !bulleted && l.Indent < 2:
			listing = false
		case listing && bulleted && strings.ContainsFunc(label, func(r rune) bool { return r >= utf8.RuneSelf }):
			paths = append(paths, pathlist.Listed(value)...)
		case listing && bulleted && (l.Indent < 2 || isFileBullet(l.Text) || strings.HasPrefix(item, "`")):
			paths = append(paths, pathlist.Listed(l.Text)...)
		}
	}
	return paths, declared
}

func isFilesLabel(label string) bool {
	return anyof.Word(strings.ToLower(label), "files file file(s) arquivo arquivos ficheiros archivos ficheros fichiers dateien bestanden filer pliki"+
		" soubory dosyalar файлы файли 文件 涉及文件 檔案 ファイル 対象ファイル 파일")
}

// isFileBullet reports whether text is like "- Modify: path".
func isFileBullet(text string) bool {
	verb, _, _ := markdown.CutField(text)
	return anyof.Word(verb, "create modify delete test update rewrite new add edit remove")
}

func allStepsTicked(body []markdown.Line) bool {
	ticked := false
	for _, l := range body {
		if done, _, isStep := markdown.CutCheckbox(l.Text); isStep && l.Kind == markdown.Visible {
			if !done {
				return false
			}
			ticked = true
		}
	}
	return ticked
}

package plan

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/files"
	"planhooks/stdlib/internal/fsread"
	"planhooks/stdlib/internal/pathlist"
	"planhooks/stdlib/markdown"
)

const progressFolder = ".superpowers/sdd"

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

// readSuperpowersProgress marks the tasks that the plan's progress.md reports as complete. That file is deleted
// when the plan is finished, so where the tool has run, a plan with neither it nor a tick is in an unknown state.
func readSuperpowersProgress(fsys fs.FS, p *Plan) error {
	entries, err := fsread.Names(fsys, progressFolder)
	ids, found := newSeries(p.Tasks, func(t Task) string { return t.ID }), false
	for _, entry := range entries {
		name := path.Join(progressFolder, entry)
		if !fsread.IsMarkdown(entry) {
			name += "/progress.md"
		} else if !strings.Contains(entry, "progress") {
			continue
		}
		data, readErr := fsread.File(fsys, name)
		text := files.Text(data)
		if err = fsread.Join(err, readErr); text == "" || !isProgressOf(p, entry, text) {
			continue
		}
		found = true
		for line := range strings.Lines(text) {
			for _, m := range completedIn(strings.TrimSpace(line)) {
				ids.record(m, report{done: true})
			}
		}
	}
	unknown := len(entries) > 0 && !found && p.DoneCount() == 0
	for i, task := range p.Tasks {
		p.Tasks[i].Done, p.Tasks[i].Unknown = task.Done || ids.reportOn(task.ID).done, unknown
	}
	return err
}

// completedIn reads "Task 1: complete (…)", "Tasks 1-3: done" and "- [x] Task 1: title".
func completedIn(line string) []mention {
	ticked, rest, isBox := markdown.CutCheckbox(line)
	if !isBox {
		rest, _ = markdown.CutBullet(line)
	}
	label, state, _ := strings.Cut(strings.ToLower(markdown.TrimMarks(rest)), ":")
	if word, _ := markdown.OneOf(state, "complete", "completed", "done"); !strings.HasPrefix(label, "task") || word == "" && !ticked {
		return nil
	}
	return findMentions(logWords(withoutBrackets(label)))
}

// isProgressOf reports whether a progress file has the plan's name: as its folder, or above its first task.
func isProgressOf(p *Plan, folder, text string) bool {
	name := nameOfFile(path.Base(p.Path))
	if folder == name || folder == WithoutPrefix(name) {
		return true
	}
	head, _, _ := strings.Cut(text, "Task ")
	for word := range pathlist.Words(strings.ReplaceAll(head, "\n", " ")) {
		if base := path.Base(word); base == path.Base(p.Path) || base == name || base == WithoutPrefix(name) && strings.Contains(base, "-") {
			return true
		}
	}
	return false
}

package plan

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"planhooks/stdlib/files"
	"planhooks/stdlib/internal/fsread"
	"planhooks/stdlib/internal/pathlist"
	"planhooks/stdlib/markdown"
)

// superpowers notes finished tasks here, and not in the plan.
const progressFolder = ".superpowers/sdd"

// IsProgressFile reports whether a Markdown file is one in which superpowers does that.
func IsProgressFile(name string) bool {
	return strings.HasPrefix(name, progressFolder+"/") && strings.Contains(path.Base(name), "progress")
}

// readSuperpowersProgress marks the tasks that the plan's progress.md reports as complete. That file is deleted
// when the plan is finished, so where the tool has run, a plan with neither it nor a tick is in an unknown state.
func readSuperpowersProgress(fsys fs.FS, p *Plan) error {
	entries, err := fsread.Names(fsys, progressFolder)
	unknown := len(entries) > 0 && p.DoneCount() == 0
	for i := range p.Tasks {
		p.Tasks[i].Unknown = unknown
	}
	for _, entry := range entries {
		name := path.Join(progressFolder, entry)
		if !fsread.IsMarkdown(entry) {
			name += "/progress.md"
		} else if !IsProgressFile(name) {
			continue
		}
		data, readErr := fsread.File(fsys, name)
		err = fsread.Join(err, readErr)
		if text := files.Text(data); text != "" && isProgressOf(p, entry, text) {
			p.markCompleted(text)
		}
	}
	return err
}

// AddProgress takes a progress file for this plan's, unless it belongs to another by its folder or its first lines.
func (p *Plan) AddProgress(fsys fs.FS, name string) {
	data, _ := fsread.File(fsys, name) // reading the plan has named the fault
	text := files.Text(data)
	namesPlan := func(word string) bool { return formatAt(word) != nil }
	if text != "" && path.Dir(name) == progressFolder && !slices.ContainsFunc(wordsBeforeTasks(text), namesPlan) {
		p.markCompleted(text)
	}
}

func (p *Plan) markCompleted(progress string) {
	ids := newSeries(p.Tasks, func(t Task) string { return t.ID })
	for line := range strings.Lines(progress) {
		for _, m := range completedIn(strings.TrimSpace(line)) {
			ids.record(m, report{done: true})
		}
	}
	for i, task := range p.Tasks {
		p.Tasks[i].Done, p.Tasks[i].Unknown = task.Done || ids.reportOn(task.ID).done, false
	}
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
	return slices.ContainsFunc(wordsBeforeTasks(text), func(word string) bool {
		base := path.Base(word)
		return base == path.Base(p.Path) || base == name || base == WithoutPrefix(name) && strings.Contains(base, "-")
	})
}

func wordsBeforeTasks(progress string) (words []string) {
	head, _, _ := strings.Cut(progress, "Task ")
	for word := range pathlist.Words(strings.ReplaceAll(head, "\n", " ")) {
		words = append(words, word)
	}
	return words
}

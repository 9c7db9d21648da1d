package plan

import (
	"io/fs"
	"path"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/files"
	"planhooks/stdlib/internal/fsread"
	"planhooks/stdlib/internal/pathlist"
	"planhooks/stdlib/markdown"
)

const progressFolder = ".superpowers/sdd"

// readSuperpowers reads a plan whose tasks are headings, each with a Files list and checkboxes for steps.
func (r *reader) readSuperpowers() {
	p := r.plan
	r.FailIfHidden("tasks", isTaskHeading)
	for i, l := range r.Lines {
		id, title, ok := cutTaskHeading(l.Text)
		if !ok || id == "" || l.Kind != markdown.Visible {
			continue
		}
		end := r.SectionEnd(i, isTaskHeading)
		body := r.Lines[i+1 : end]
		raw := make([]string, len(body))
		for j, l := range body {
			raw[j] = l.Raw
		}
		p.Tasks = append(p.Tasks, Task{
			ID: id, Title: title, Line: l.Number, Files: declaredFiles(body), Done: allStepsTicked(body),
			Action: strings.TrimSpace(strings.Join(raw, "\n")),
		})
		setAll(r.notProse[i:end])
	}
	r.failOnDuplicateTasks(p.Tasks)
}

func declaredFiles(body []markdown.Line) []string {
	var paths []string
	listing := false
	for _, l := range body {
		if l.Kind != markdown.Visible || l.Text == "" {
			continue
		}
		key, value, _ := markdown.CutField(l.Text)
		item, bulleted := markdown.CutBullet(l.Text)
		_, _, isStep := markdown.CutCheckbox(l.Text)
		switch {
		case taskField(key) == "files":
			listing = true
			paths = append(paths, pathlist.Listed(value)...)
		case isStep || !bulleted && l.Indent < 2:
			listing = false
		case listing && bulleted && (l.Indent < 2 || isFileBullet(l.Text) || strings.HasPrefix(item, "`")):
			paths = append(paths, pathlist.Listed(l.Text)...)
		}
	}
	return paths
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

// applyProgress marks the tasks that a progress.md, whose first line names the plan, reports as complete.
func applyProgress(fsys fs.FS, p *Plan) error {
	entries, err := fsread.Entries(fsys, progressFolder)
	complete := map[string]bool{}
	for _, entry := range entries {
		name := path.Join(progressFolder, entry.Name())
		if entry.IsDir() {
			name += "/progress.md"
		} else if entry.Name() != "progress.md" {
			continue
		}
		data, readErr := fsread.File(fsys, name)
		err = fsread.Join(err, readErr)
		first, rest, _ := strings.Cut(files.Text(data), "\n")
		if !strings.Contains(first, path.Base(p.Path)) {
			continue
		}
		for text := range strings.Lines(rest) {
			text, _ = markdown.CutBullet(strings.TrimSpace(text))
			if id, state, ok := cutTaskHeading("## " + text); ok && markdown.HasPrefixFold(state, "complete") {
				complete[id] = true
			}
		}
	}
	for i, task := range p.Tasks {
		p.Tasks[i].Done = task.Done || complete[task.ID]
	}
	return err
}

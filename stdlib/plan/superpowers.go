package plan

import (
	"io/fs"
	"path"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/files"
)

const progressFolder = ".superpowers/sdd"

// readSuperpowers reads a plan whose tasks are headings, each with a Files list and checkboxes for steps.
func readSuperpowers(d *document, p *Plan, notProse []bool) {
	d.failIfHidden("tasks", isTaskHeading)
	for i, l := range d.lines {
		id, title, ok := cutTaskHeading(l.text)
		if !ok || id == "" || l.kind != visible {
			continue
		}
		end := d.sectionEnd(i, isTaskHeading)
		body := d.lines[i+1 : end]
		raw := make([]string, len(body))
		for j, l := range body {
			raw[j] = l.raw
		}
		p.Tasks = append(p.Tasks, Task{
			ID: id, Title: title, Line: l.number, Files: declaredFiles(body), Done: allStepsTicked(body),
			Action: strings.TrimSpace(strings.Join(raw, "\n")),
		})
		setAll(notProse[i:end])
	}
	failOnDuplicateTasks(d, p.Tasks)
}

func declaredFiles(body []line) []string {
	var paths []string
	listing := false
	for _, l := range body {
		if l.kind != visible || l.text == "" {
			continue
		}
		key, value, _ := cutField(l.text)
		item, bulleted := cutBullet(l.text)
		_, _, isStep := cutCheckbox(l.text)
		switch {
		case taskField(key) == "files":
			listing = true
			paths = append(paths, listedPaths(value)...)
		case isStep || !bulleted && l.indent < 2:
			listing = false
		case listing && bulleted && (l.indent < 2 || isFileBullet(l.text) || strings.HasPrefix(item, "`")):
			paths = append(paths, listedPaths(l.text)...)
		}
	}
	return paths
}

// isFileBullet reports whether text is like "- Modify: path".
func isFileBullet(text string) bool {
	verb, _, _ := cutField(text)
	return anyof.Word(verb, "create modify delete test update rewrite new add edit remove")
}

func allStepsTicked(body []line) bool {
	ticked := false
	for _, l := range body {
		if done, _, isStep := cutCheckbox(l.text); isStep && l.kind == visible {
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
	entries, err := list(fsys, progressFolder)
	complete := map[string]bool{}
	for _, entry := range entries {
		name := path.Join(progressFolder, entry.Name())
		if entry.IsDir() {
			name += "/progress.md"
		} else if entry.Name() != "progress.md" {
			continue
		}
		data, readErr := read(fsys, name, maxFileBytes)
		err = join(err, readErr)
		first, rest, _ := strings.Cut(files.Text(data), "\n")
		if !strings.Contains(first, path.Base(p.Path)) {
			continue
		}
		for text := range strings.Lines(rest) {
			text, _ = cutBullet(strings.TrimSpace(text))
			if id, state, ok := cutTaskHeading("## " + text); ok && hasPrefixFold(state, "complete") {
				complete[id] = true
			}
		}
	}
	for i, task := range p.Tasks {
		p.Tasks[i].Done = task.Done || complete[task.ID]
	}
	return err
}

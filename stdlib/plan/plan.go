package plan

import (
	"path"
	"slices"
	"strings"
)

// ParsePlan reads a plan. The repo-relative name tells the format; any name that no other tool uses is a lane plan.
func ParsePlan(name string, data []byte) (*Plan, error) {
	d := newDocument(name, data)
	p := &Plan{Path: name, Format: formatOf(name)}
	header := d.markFrontMatter()
	d.classify(p.Format == LaneMarkdown)
	p.Title = d.title()
	notProse := make([]bool, len(d.lines))
	switch p.Format {
	case LaneMarkdown:
		readLanePlan(d, header, p, notProse)
	case Superpowers:
		readSuperpowers(d, p, notProse)
	default:
		readChecklist(d, p, notProse)
	}
	for _, task := range p.Tasks {
		p.Files = append(p.Files, task.Files...)
	}
	slices.Sort(p.Files)
	p.Files = slices.Compact(p.Files)
	p.Prose = proseOf(d, notProse)
	return p, d.err
}

func formatOf(name string) Format {
	for _, tool := range toolFolders {
		if strings.HasPrefix(name, tool.dir+"/") {
			return tool.format
		}
	}
	if strings.EqualFold(path.Base(name), tasksFile) {
		return SpecKit
	}
	return LaneMarkdown
}

func proseOf(d *document, notProse []bool) string {
	var prose strings.Builder
	for i, l := range d.lines {
		if !notProse[i] && l.kind != frontMatter {
			prose.WriteString(l.raw)
			prose.WriteByte('\n')
		}
	}
	return strings.TrimSpace(prose.String())
}

func setAll(flags []bool) {
	for i := range flags {
		flags[i] = true
	}
}

func failOnDuplicateTasks(d *document, tasks []Task) {
	first := make(map[string]int, len(tasks))
	for _, task := range tasks {
		if line, seen := first[task.ID]; seen {
			d.fail(task.Line, "task %s is already on line %d; give each task its own id", task.ID, line)
			return
		}
		if task.ID != unnumbered {
			first[task.ID] = task.Line
		}
	}
}

// Active reports whether the plan binds the work while its spec is current:
// its status is active, or its format has no status and a task is open.
func (p *Plan) Active() bool {
	if p.Format == LaneMarkdown || p.Format == LaneXML {
		return p.Status == Active
	}
	return p.NextOpen() != nil
}

// NextOpen returns the first task that is neither done nor optional, or nil.
func (p *Plan) NextOpen() *Task {
	for i, task := range p.Tasks {
		if !task.Done && !task.Optional {
			return &p.Tasks[i]
		}
	}
	return nil
}

// DoneCount returns how many tasks are done.
func (p *Plan) DoneCount() int {
	count := 0
	for _, task := range p.Tasks {
		if task.Done {
			count++
		}
	}
	return count
}

// cutTaskID reads an id such as 1, 2.1 or 1.4b.
func cutTaskID(text string) (id, rest string) {
	if text == "" || !isDigit(text[0]) {
		return "", text
	}
	end := 0
	for end < len(text) && (isDigit(text[end]) || text[end] == '.' && end+1 < len(text) && isDigit(text[end+1])) {
		end++
	}
	if end < len(text) && isLetter(text[end]) {
		if end++; end < len(text) && (isLetter(text[end]) || isDigit(text[end])) {
			return "", text
		}
	}
	return strings.ToLower(text[:end]), text[end:]
}

// cutTaskHeading reads "### Task 1.1 — title". The id is "" if the heading has none.
func cutTaskHeading(text string) (id, title string, ok bool) {
	level, title := cutHeading(text)
	if level == 0 {
		return "", "", false
	}
	title, ok = cutWord(strings.TrimLeft(title, "*_✅✓ "), "task")
	id, title = cutTaskID(strings.TrimLeft(title, "#"+spaces))
	title = strings.TrimLeft(title, ":.)*"+dashes+spaces)
	return id, strings.TrimSuffix(title, "**"), ok
}

func isTaskHeading(text string) bool {
	id, _, ok := cutTaskHeading(text)
	return ok && id != ""
}

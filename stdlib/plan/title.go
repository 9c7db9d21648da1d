package plan

import (
	"cmp"
	"path"
	"strings"

	"planhooks/stdlib/anyof"
)

// Name is what messages call the plan: its title, less a template's words. Where those are all there is, its folder or file names it.
func (p *Plan) Name() string {
	title := p.Title
	if label, rest, _ := strings.Cut(title, ":"); isStockTitle(label) {
		title = strings.TrimSpace(rest)
	}
	if title != "" || p.Path == "" {
		return cmp.Or(title, p.Title, "Untitled plan")
	}
	name := nameOfFile(path.Base(p.Path))
	if folder := path.Dir(p.Path); isStockTitle(name) && folder != "." {
		return path.Base(folder)
	}
	return name
}

func isStockTitle(title string) bool {
	return anyof.Word(strings.Join(strings.Fields(strings.ToLower(title)), "_"), "plan tasks task_plan task_list implementation_plan implementation_tasks")
}

// Label is a task's id and title, or only the title if it has no id.
func Label(id, title string) string {
	if id == Unnumbered {
		return title
	}
	return id + " " + title
}

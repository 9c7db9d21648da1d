package plan

import (
	"strconv"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/lists"
	"planhooks/stdlib/markdown"
)

// ParseText reads a plan that an agent wrote in its plan mode. Such a plan has no form to break, so any
// text gives one; only a text that is too large or not UTF-8 has a fault. Its steps are never ticked.
func ParseText(text string) (*Plan, error) {
	r := newReader("", []byte(text), false)
	p := r.plan
	p.Format, p.Title, p.text = PlanMode, r.firstTitle(), text
	p.Checks, p.Changes, p.Tasks = r.sectionChecks(), r.fileChanges(), r.steps()
	if len(p.Checks) == 0 {
		for _, step := range p.Tasks {
			p.Checks = append(p.Checks, step.Checks...)
		}
	}
	for _, change := range p.Changes {
		p.Files = append(p.Files, change.Path)
	}
	p.Files, p.Checks = lists.SortedSet(p.Files), lists.Unique(p.Checks)
	if len(r.Lines) > 0 {
		return p, nil
	}
	return p, r.Err
}

func (r *reader) firstTitle() string {
	title := r.Title()
	for i := 0; i < len(r.Lines) && title == ""; i++ {
		if level, _ := r.Lines[i].Heading(); r.Lines[i].Kind == markdown.Visible && (level == 0 || !isBackground(r.Lines[i].Text)) {
			title = strings.Trim(r.Lines[i].Text, "#* ")
		}
	}
	if key, value, _ := markdown.CutField(title); isStockTitle(key) && value != "" {
		return value
	}
	return title
}

// isBackground reports whether a heading's section describes the present, or what is not to be done.
func isBackground(title string) bool {
	title = strings.ToLower(title)
	return anyof.Word(strings.Trim(title, "#*: "), "context background problem overview summary goal goals notes risks analysis") ||
		anyof.Part(title, "root cause", "current state", "current behavio", "out of scope", "non-goal", "not change", "not modif", "not touch",
			"no change", "unchanged", "follow-up", "future work", "alternatives", "to reuse", "files reference", "for reference")
}

func isPostponed(title string) bool {
	return anyof.Part(strings.ToLower(title), "(optional", "optional:", "(later", "(future", "(deferred", "separate pr")
}

// A part is a heading with the lines up to the next heading of any level.
type part struct {
	level        int
	title        string
	from, to     int
	parent       *part
	listsChanges bool // its title is one such as "Files to modify"
	holdsSteps   bool // its title is one such as Changes
	isAside      bool // it or a part above it is background, verification or left for later
}

func (r *reader) parts() []*part {
	last := &part{from: -1}
	parts := []*part{last}
	for i, l := range r.Lines {
		level, title := l.Heading()
		if level == 0 {
			continue
		}
		next := &part{level: level, title: title, from: i, parent: last}
		for next.parent.level >= level {
			next.parent = next.parent.parent
		}
		_, id, _ := cutNumberedHeading(l.Text)
		next.isAside = next.parent.isAside || level > 1 && (isPostponed(title) || id == "" && (isBackground(title) || isVerification(title)))
		last.to, last, parts = i, next, append(parts, next)
	}
	last.to = len(r.Lines)
	return parts
}

// steps returns the numbered headings, preferring those under a title such as Changes;
// else the other headings under such a title; else the items of numbered lists.
func (r *reader) steps() []Task {
	var numberedChanges, changes, numbered, listed []Task
	level := 0
	for _, p := range r.parts() {
		if p.isAside {
			continue
		}
		if p.from >= 0 {
			_, id, title := cutNumberedHeading(r.Lines[p.from].Text)
			if id != "" && p.level > 1 && (level == 0 || p.level <= level) {
				level, numbered = p.level, append(numbered, r.step(id, title, p.from, r.SectionEnd(p.from, nil)))
				if p.parent.holdsSteps {
					numberedChanges = append(numberedChanges, numbered[len(numbered)-1])
				}
			} else if id == "" && p.parent.holdsSteps {
				changes = append(changes, r.step(strconv.Itoa(len(changes)+1), p.title, p.from, p.to))
			}
			p.holdsSteps = p.level > 1 && id == "" && hasWord(strings.ToLower(p.title), "changes steps implementation approach fix fixes plan")
		}
		for i := p.from + 1; i < p.to; i++ {
			l := r.Lines[i]
			_, _, isBox := markdown.CutCheckbox(l.Text)
			if item, bulleted := markdown.CutBullet(l.Text); bulleted && l.Kind == markdown.Visible && l.Indent < 2 && (isBox || markdown.IsDigit(l.Text[0])) {
				if isBox {
					_, item, _ = strings.Cut(item, "]")
				}
				listed = append(listed, r.step(strconv.Itoa(len(listed)+1), item, i, i+1+countDetails(r.Lines[i:p.to])))
			}
		}
	}
	for _, steps := range [][]Task{numberedChanges, numbered, changes} {
		if len(steps) > 0 {
			return steps
		}
	}
	return listed
}

func (r *reader) step(id, title string, from, to int) Task {
	own := r.Lines[from:to]
	title = strings.TrimSpace(strings.ReplaceAll(title, "**", ""))
	return Task{ID: id, Title: title, Line: from + 1, Unknown: true, Files: mentionedIn(own), Checks: checksIn(own, inTask)}
}

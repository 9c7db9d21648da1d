package planpage

import (
	"strings"

	"planhooks/stdlib/markdown"
	"planhooks/stdlib/plan"
)

// A part is a run of lines that are shown in one way. Each line of a plan is in one part.
type part struct {
	kind      partKind
	lines     []markdown.Line
	generated bool   // it lies in another tool's overview
	prose     *prose // the parsed lines of a prosePart
}

type partKind uint8

const (
	prosePart partKind = iota
	frontMatterPart
	elementPart // a <task>
	plainPart
	sectionPart // a tag that opens a section of a GSD plan, such as <objective>
	syntaxPart  // a line without words: the fence around a <task>, or the tag that closes a section
)

// split follows the plan's reader, so that the page and the rules agree on what is a task.
func split(p *plan.Plan) (parts []*part) {
	kinds := make([]partKind, len(p.Lines))
	starts := map[int]bool{}
	for i, l := range p.Lines {
		if l.Kind == markdown.FrontMatter {
			kinds[i] = frontMatterPart
		}
	}
	for _, e := range p.Elements {
		starts[e.From] = true
		for i := e.From; i < e.To; i++ {
			kinds[i] = elementPart
		}
	}
	for _, e := range p.Elements {
		markFence(p.Lines, kinds, e)
	}
	if p.Format.HasSections() {
		markSections(p.Lines, kinds)
	}
	// A block that is left open in one task must not swallow the next.
	for _, task := range p.Tasks {
		if l := p.Lines[task.Line-1]; strings.HasPrefix(l.Raw, "#") {
			starts[task.Line-1] = true
		}
	}
	from := 0
	for i := 1; i <= len(kinds); i++ {
		if i == len(kinds) || kinds[i] != kinds[from] || starts[i] || kinds[i] == sectionPart || i == p.Generated.From || i == p.Generated.To {
			parts = append(parts, &part{kind: kinds[from], lines: p.Lines[from:i], generated: p.Generated.From <= from && i <= p.Generated.To})
			from = i
		}
	}
	return parts
}

// markFence takes apart the fence that an element stands in. Whatever else the fence holds is plain text.
func markFence(lines []markdown.Line, kinds []partKind, e plan.Element) {
	if !e.Fenced {
		return
	}
	mark := func(i, step int) {
		for ; 0 <= i && i < len(lines) && kinds[i] == prosePart && lines[i].Kind != markdown.Visible; i += step {
			if rest := strings.TrimLeft(lines[i].Text, "`~ "); markdown.OpensFence(lines[i].Text) && (rest == "" || strings.EqualFold(rest, "xml")) {
				kinds[i] = syntaxPart
				return
			}
			kinds[i] = plainPart
		}
	}
	mark(e.From-1, -1)
	mark(e.To, +1)
}

// markSections finds the pairs of tags that each stand alone on a line.
func markSections(lines []markdown.Line, kinds []partKind) {
	opened := map[string]int{}
	for i, l := range lines {
		if l.Kind != markdown.Visible || l.Text != strings.TrimSpace(l.Raw) {
			continue
		}
		if name, attributes, rest := cutTag(l.Text); name != "" && attributes+rest == "" {
			opened["</"+name+">"] = i
		} else if start, closes := opened[l.Text]; closes {
			kinds[start], kinds[i] = sectionPart, syntaxPart
			delete(opened, l.Text)
		}
	}
}

func rawText(lines []markdown.Line) string {
	var text strings.Builder
	for _, l := range lines {
		text.WriteString(l.Raw)
		text.WriteByte('\n')
	}
	return text.String()
}

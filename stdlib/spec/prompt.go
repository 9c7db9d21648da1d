package spec

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/files"
	"planhooks/stdlib/internal/fsread"
	"planhooks/stdlib/internal/pathlist"
	"planhooks/stdlib/markdown"
	"planhooks/stdlib/plan"
)

const (
	// A prompt that names more plans than this lists them, and gives none to work on.
	maxNamedPlans = 4
	// Past these limits the rest of a prompt is taken for pasted text.
	maxPromptBytes = 64 << 10
	maxPromptFiles = 32

	planNouns = "plan spec change proposal track story phase"
	workVerbs = "implement apply continue resume execute finish start"
)

// NamedIn returns the paths of the unfinished plans that a prompt names, for Given. A path may lead to any checklist, or
// to a spec's folder or another of its documents, and may count from dir, the agent's folder in the repo. It starts no git.
func (f *Finder) NamedIn(prompt, dir string) []string {
	words := wordsOf(prompt)
	if len(words) == 0 {
		return nil
	}
	names := f.specsByName()
	var paths []string
	named, filesTried := 0, 0
	for i, word := range words {
		specs := names[strings.ToLower(strings.TrimPrefix(word.text, "@"))]
		switch {
		case specs != nil && isMeantAsName(words, i):
		case i == 1 && markdown.IsDigit(word.text[0]) && isCommand(words[0]) && strings.Contains(words[0].text, "phase"):
			specs, _ = f.matching(strings.TrimLeft(word.text, "0")+"-", func(folder, number string) bool {
				return strings.HasPrefix(strings.TrimLeft(folder, "0"), number)
			})
		case filesTried < maxPromptFiles && (fsread.IsMarkdown(word.text) || strings.ContainsAny(word.text[1:], `/\`)):
			filesTried++
			specs = f.specsOfWord(word.text, dir)
		default:
			continue
		}
		before := len(paths)
		for _, s := range specs {
			if p, err := s.Plan(); p != nil && p.Status != plan.Shipped && (p.NextOpen() != nil || err != nil && hasOpenBox(p)) && !slices.Contains(paths, p.Path) {
				paths = append(paths, p.Path)
			}
		}
		if len(paths) > before {
			if named++; named > maxNamedPlans {
				return nil
			}
		}
	}
	return paths
}

// hasOpenBox sees the checkboxes that a fault hides too, so that the fault gets named.
func hasOpenBox(p *plan.Plan) bool {
	return slices.ContainsFunc(p.Lines, func(l markdown.Line) bool {
		done, _, isBox := markdown.CutCheckbox(l.Text)
		return isBox && !done
	})
}

type promptWord struct {
	text   string
	quoted bool // alone in a code span
}

func wordsOf(prompt string) (words []promptWord) {
	for line := range strings.Lines(prompt[:min(len(prompt), maxPromptBytes)]) {
		line = strings.TrimSpace(line)
		for _, quote := range []string{"`", `"`} { // a file's name may have spaces
			for i, part := range strings.Split(line, quote) {
				if i%2 == 1 && strings.Contains(part, " ") && fsread.IsMarkdown(part) {
					words = append(words, promptWord{part, true})
				}
			}
		}
		for text, quoted := range pathlist.Words(line) {
			words = append(words, promptWord{text, quoted})
		}
	}
	return words
}

// specsByName maps, in lower case, every name by which a prompt may call a spec.
func (f *Finder) specsByName() map[string][]*Spec {
	specs, _ := f.candidateSpecs() // a rule that needs a spec names the fault
	names := map[string][]*Spec{}
	for _, s := range specs {
		own := []string{s.Slug, path.Base(s.Slug), plan.WithoutPrefix(path.Base(s.Slug))}
		if s.source != nil {
			own = append(own, s.source.Name, plan.WithoutPrefix(s.source.Name))
			if s.source.Dir == "" {
				own = append(own, path.Base(s.source.File))
			}
		}
		for _, name := range own {
			name = strings.ToLower(name)
			if same := names[name]; len(same) == 0 || same[len(same)-1] != s {
				names[name] = append(same, s)
			}
		}
	}
	return names
}

// isMeantAsName tells a spec's name from an ordinary word that is spelt like it: "the cart spec" from "the cart is empty".
func isMeantAsName(words []promptWord, i int) bool {
	at := func(i int) string {
		if i < 0 || i >= len(words) {
			return ""
		}
		return strings.ToLower(words[i].text)
	}
	name, before, after := at(i), at(i-1), at(i+1)
	parts := 1 + strings.Count(name, "-") + strings.Count(name, "_")
	isLast := after == "" || markdown.IsDigit(after[0])
	isCalledPlan := anyof.Word(after, planNouns) && anyof.Word(before, "the my our this") ||
		anyof.Word(before, planNouns) && (parts > 1 || isLast || words[i].quoted)
	switch {
	case i == 1 && isCommand(words[0]) && (parts > 1 || isLast), fsread.IsMarkdown(name), parts > 2:
		return true
	case anyof.Word(name, "test tests implementation migration new") || markdown.IsNumber(name):
		return false
	case isCalledPlan, anyof.Word(before, workVerbs) && (parts > 1 || isLast):
		return true
	}
	return parts > 1 && (words[i].quoted || markdown.IsDigit(name[0]) || anyof.Word(after, planNouns) || isLast && anyof.Word(before, "on with of"))
}

// isCommand reports whether a word is an agent's slash command or skill, such as /opsx:apply.
func isCommand(word promptWord) bool {
	return markdown.StartsWithAny(word.text, "/$") && !strings.Contains(word.text[1:], "/")
}

// pathIn gives a word without what surrounds a path in a prompt: an @, an anchor, a line's number.
func pathIn(word string) string {
	word, _, _ = strings.Cut(strings.TrimPrefix(word, "@"), "#")
	if colon := strings.LastIndexByte(word, ':'); colon > 1 {
		word = word[:colon]
	}
	return pathlist.Clean(word)
}

// fileAt returns the file or folder of the repo that a path stands for, from dir or from the root, or "".
func (f *Finder) fileAt(name, dir string) string {
	names := []string{path.Join(dir, name), name}
	if filepath.IsAbs(name) {
		inside, ok := files.Relative(f.Root, files.Resolve(name))
		if names = []string{inside}; !ok || f.Root == "" {
			return ""
		}
	}
	for _, name := range slices.Compact(names) {
		if _, err := fs.Stat(f.FS, name); err == nil && fs.ValidPath(name) {
			return name
		}
	}
	return ""
}

// specsOfWord follows a path: to the plan that it is, else to the spec in whose folder it lies.
func (f *Finder) specsOfWord(word, dir string) []*Spec {
	name := f.fileAt(pathIn(word), dir)
	if name == "" {
		return nil
	}
	if s := f.specNamedBy(name); s != nil {
		return []*Spec{s}
	}
	specs, _ := f.filter(func(s *Spec) bool { // a phase's folder holds several plans
		return s.source != nil && s.source.Name == path.Base(name) && path.Dir(s.source.File) == name
	})
	return specs
}

func (f *Finder) specNamedBy(name string) *Spec {
	if !fsread.IsMarkdown(name) {
		return f.specOfPath(name)
	} else if f.IsPlanFile(name) && !strings.EqualFold(path.Base(name), plan.LaneFile) {
		return f.specWithPlan(name)
	}
	if s := f.specOfPath(path.Dir(name)); s != nil && plan.IsInPlace(path.Dir(name)+"/"+plan.TasksFile) {
		return s
	} else if isProjectDocument(name) {
		return nil
	}
	return f.specWithPlan(name)
}

// isProjectDocument reports whether a file is known to be no plan, whatever checkboxes it has.
func isProjectDocument(name string) bool {
	name = strings.ToLower(name)
	stem, _, _ := strings.Cut(path.Base(name), ".")
	return anyof.Word(stem, "readme changelog contributing security agents claude gemini skill") ||
		anyof.Part("/"+name, "template", "/.github/", "/commands/", "/skills/", "/rules/")
}

package spec

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/files"
	"planhooks/stdlib/internal/fsread"
	"planhooks/stdlib/plan"
)

// maxWordsToPath is how far the path may stand from its verb, as in "implement the plan saved in plan.md".
const maxWordsToPath = 6

// TextNamedIn returns a plan without tasks to tick, such as one saved from plan mode, that a prompt says to carry
// out, and its path. Any document has steps, so the prompt or the path must call it a plan, and it must list files or checks.
func (f *Finder) TextNamedIn(prompt, dir string) (text, file string) {
	if !strings.Contains(strings.ToLower(prompt), "plan") {
		return "", ""
	}
	words, filesTried := wordsOf(prompt), 0
	for i, word := range words {
		file = pathIn(word.text)
		follows := func(list string) bool {
			return slices.ContainsFunc(words[max(0, i-maxWordsToPath):i], func(w promptWord) bool { return anyof.Word(strings.ToLower(w.text), list) })
		}
		if !fsread.IsMarkdown(file) || isProjectDocument(file) || !follows(workVerbs+" follow carry") ||
			!follows("plan") && !strings.Contains(strings.ToLower(file), "plan") {
			continue
		} else if filesTried++; filesTried > maxPromptFiles {
			break
		}
		text, file = f.readProse(file, dir)
		if p, err := plan.ParseText(text); err == nil && (len(p.Changes) > 0 || len(p.Tasks) > 0 && len(p.Checks) > 0) {
			return text, file
		}
	}
	return "", ""
}

// readProse gives no text for a checklist or a spec's document. Outside the repo it reads only in a folder named plans, where hosts keep theirs.
func (f *Finder) readProse(name, dir string) (text, file string) {
	var data []byte
	if file = f.fileAt(name, dir); file != "" {
		if s := f.specNamedBy(file); s == nil || !s.hasTasks() {
			data, _ = fsread.File(f.FS, file)
		}
	} else if file = fromHome(name); filepath.IsAbs(file) && path.Base(path.Dir(name)) == "plans" {
		data, _ = fsread.File(files.Dir(filepath.Dir(file)), filepath.Base(file))
	}
	return files.Text(data), file
}

// hasTasks is true too if a fault may hide them.
func (s *Spec) hasTasks() bool {
	p, err := s.Plan()
	return err != nil || p != nil && len(p.Tasks) > 0
}

func fromHome(name string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(name, "~/") {
		return filepath.Join(home, name[2:])
	}
	return name
}

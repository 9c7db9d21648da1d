package plan

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/files"
	"planhooks/stdlib/internal/filekind"
	"planhooks/stdlib/internal/fsread"
	"planhooks/stdlib/internal/pathlist"
	"planhooks/stdlib/lists"
	"planhooks/stdlib/markdown"
)

const (
	// A plan file whose prose names fewer source files than this does not say where the work lies.
	minNamedFiles = 3
	// entryNames say nothing about a file, so its folder's name stands for it.
	entryNames = "index mod main lib __init__ +page +layout +server page route layout types"
	// wholeProject are folders whose mention narrows nothing down.
	wholeProject = "app apps backend cmd crates frontend internal lib packages pkg scripts src test tests web"
)

// A proseScope is what a plan's text says about where the work lies. It is lenient, since prose leaves much out.
type proseScope struct {
	files   map[string][]string // the named files, by base name
	stems   map[string]bool     // of the named source files
	tested  map[string]bool     // the stems of the named tests
	parents map[string]bool     // the folders that hold a named source file
	above   map[string]bool     // those, and all folders above them
	folders []string            // folders and globs that are named as a whole
	sources int                 // how many names of source files there are

	siblings string // the text of the documents beside the plan
	phrases  string // their nameWords, each between spaces
}

// proseCovers asks the cheapest questions first, since most edits are inside.
func (p *Plan) proseCovers(file string) bool {
	if p.hasEntryFor(file, func(entry, file string) bool { return pathlist.EndsIn(file, entry) }) {
		return true
	}
	words := stemWords(file)
	missing := p.missingWords(words)
	// A plan from plan mode names most of its files, so there one common word proves nothing.
	if isFile := p.Format != PlanMode; missing == 0 && (isFile || len(words) > 1) || missing == 1 && isFile && len(words) > 2 {
		return true
	}
	if p.prose == nil {
		p.prose = p.newProseScope()
	}
	s := p.prose
	if p.Format == PlanMode { // its agent adds tests and helpers beside the named files
		return s.sources == 0 || s.names(file) || hasEnding(s.parents, path.Dir(file))
	}
	return s.sources < minNamedFiles || s.names(file) || len(words) > 1 && s.siblingsSay(words)
}

func (p *Plan) newProseScope() *proseScope {
	s := &proseScope{files: map[string][]string{}, stems: map[string]bool{}, tested: map[string]bool{}, parents: map[string]bool{}, above: map[string]bool{}}
	if p.siblings != nil {
		s.siblings = p.siblings()
	}
	own := p.Mentioned()
	for _, entry := range lists.Unique(slices.Concat(p.Files, own, mentionedInText(s.siblings))) {
		if filekind.HasKnownName(entry) && !strings.Contains(path.Base(entry), "*") {
			s.addFile(entry)
		} else if !strings.HasSuffix(entry, "/") {
			s.files[path.Base(entry)] = append(s.files[path.Base(entry)], entry)
		}
	}
	// Outside its tasks a plan file names folders to describe the whole project.
	if p.Format != PlanMode {
		own = nil
	}
	for _, entry := range slices.Concat(p.Files, own) {
		fixed := strings.Trim(fixedPart(entry), "./")
		if (!filekind.HasKnownName(entry) || strings.Contains(entry, "*")) && fixed != "" && !anyof.Word(fixed, wholeProject) {
			s.folders = append(s.folders, entry)
		}
	}
	return s
}

func (s *proseScope) addFile(entry string) {
	base := path.Base(entry)
	if s.files[base] = append(s.files[base], entry); !filekind.IsSource(entry) {
		return
	}
	if len(s.files[base]) == 1 || anyof.Word(filekind.Stem(entry), entryNames) && strings.Contains(entry, "/") {
		s.sources++
	}
	s.stems[filekind.Stem(entry)] = true
	if filekind.IsTest(entry) {
		s.tested[filekind.Stem(entry)] = true
	}
	if len(entry) < maxEntryBytes {
		s.parents[path.Dir(entry)] = strings.Contains(entry, "/")
		for dir := path.Dir(entry); dir != "." && dir != "/"; dir = path.Dir(dir) {
			s.above[dir] = true
		}
	}
}

// maxEntryBytes is the length past which a word is not taken apart into folders.
const maxEntryBytes = 1024

// names reports whether the text names a file, its test, the file that it tests, or its folder. An index file counts for the files below it.
func (s *proseScope) names(file string) bool {
	mayName := func(entry string) bool { return pathlist.MayName(entry, file) }
	stem := filekind.Stem(file)
	return slices.ContainsFunc(s.files[path.Base(file)], mayName) || slices.ContainsFunc(s.folders, mayName) ||
		s.tested[stem] || s.stems[stem] && filekind.IsTest(file) || anyof.Word(stem, "index mod lib __init__") && s.above[path.Dir(file)]
}

// hasEnding reports whether a set holds a folder's path, or an end of it.
func hasEnding(set map[string]bool, dir string) bool {
	for more := true; more; _, dir, more = strings.Cut(dir, "/") {
		if set[dir] {
			return true
		}
	}
	return false
}

// missingWords counts the words that the plan's text lacks.
func (p *Plan) missingWords(words []string) (missing int) {
	if p.words == nil {
		p.words = map[string]bool{}
		for _, word := range nameWords(p.text) {
			p.words[word] = true
		}
	}
	for _, word := range words {
		if !p.words[word] {
			missing++
		}
	}
	return missing
}

// siblingsSay reports whether the documents beside the plan have these words in a row.
func (s *proseScope) siblingsSay(words []string) bool {
	if s.phrases == "" {
		s.phrases = " " + strings.Join(nameWords(s.siblings), " ") + " "
	}
	return strings.Contains(s.phrases, " "+strings.Join(words, " ")+" ")
}

func stemWords(file string) []string {
	stem := filekind.Stem(file)
	if anyof.Word(stem, entryNames) && strings.Contains(file, "/") {
		stem = path.Base(path.Dir(file))
	}
	if words := nameWords(stem); len(words) > 0 {
		return words
	}
	return []string{stem}
}

// nameWords cuts a text or a name such as HTTPCartView into lower-case words of ASCII letters, in the singular.
func nameWords(text string) (words []string) {
	isUpper := func(i int) bool { return 'A' <= text[i] && text[i] <= 'Z' }
	lower, start := lowerASCII(text), 0
	for i := range len(text) + 1 {
		isLetter := i < len(text) && markdown.IsLetter(text[i])
		startsWord := isLetter && i > start && isUpper(i) && (!isUpper(i-1) || i+1 < len(text) && markdown.IsLetter(text[i+1]) && !isUpper(i+1))
		if isLetter && !startsWord {
			continue
		}
		if i-start > 1 {
			words = append(words, strings.TrimSuffix(lower[start:i], "s"))
		}
		if start = i; !isLetter {
			start++
		}
	}
	return words
}

// readSiblings returns the text of the Markdown files in a plan's folder and below, as far as it can be read.
func readSiblings(fsys fs.FS, name string) string {
	const maxBytes, maxEntries = 1 << 20, 256
	var text strings.Builder
	seen := 0
	_ = fs.WalkDir(fsys, path.Dir(name), func(sibling string, _ fs.DirEntry, _ error) error {
		if seen++; seen > maxEntries || text.Len() > maxBytes {
			return fs.SkipAll
		}
		if sibling != name && fsread.IsMarkdown(sibling) {
			data, _ := fsread.File(fsys, sibling)
			text.WriteString(files.Text(data) + "\n")
		}
		return nil
	})
	return text.String()
}

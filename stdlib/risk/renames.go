package risk

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"planhooks/stdlib/git"
	"planhooks/stdlib/parallel"
)

// dropRenamed empties the lines in which only the name of a function, class or variable changes.
// The commit must rename the declaration too, or else the line now calls something else.
func dropRenamed(files []*file) {
	found := make([][]rename, len(files))
	parallel.Each(len(files), func(i int) { found[i] = files[i].renames() })
	uses := sync.OnceValue(func() map[string]int { return removedWords(files) })
	renames := map[string]string{}
	for _, r := range slices.Concat(found...) {
		// A method or an attribute that nothing uses is there for a framework, which goes by its name.
		if r.standsAlone || uses()[r.from] > 1 {
			renames[r.from] = r.to
		}
	}
	if len(renames) > 0 {
		parallel.Each(len(files), func(i int) { files[i].dropRenamed(renames) })
	}
}

type rename struct {
	from, to    string
	standsAlone bool // declared with a keyword at the top level
}

func removedWords(files []*file) map[string]int {
	counts := map[string]int{}
	for _, f := range files {
		for _, line := range f.old.code {
			for word := range strings.FieldsFuncSeq(line.Text, func(r rune) bool { return !isWordRune(r) }) {
				counts[word]++
			}
		}
	}
	return counts
}

func (f *file) dropRenamed(renames map[string]string) {
	original := f.old.code
	if !slices.ContainsFunc(f.new.code, hasCode) {
		return
	}
	renamed := slices.Clone(original)
	for i, line := range original {
		renamed[i].Text = replaceWords(line.Text, func(word string) string { return cmp.Or(renames[word], word) })
	}
	if slices.Equal(renamed, original) {
		return
	}
	f.old.code = renamed
	dropMoved([]*file{f})
	for i, line := range renamed {
		if hasCode(line) {
			renamed[i] = original[i]
		}
	}
}

// renames pairs the declarations that differ only in names.
func (f *file) renames() (renames []rename) {
	if f.kind < view || len(f.old.code) == 0 || len(f.new.code) == 0 {
		return nil
	}
	type key struct {
		shape string
		place int // how many unchanged lines are above it
	}
	keyOf := func(i int, line git.Line) key {
		return key{replaceWords(line.Text, func(string) string { return "_" }), line.Number - i}
	}
	before := map[key][]string{}
	replaced := map[int]bool{}
	for i, line := range f.new.code {
		if hasCode(line) {
			replaced[line.Number-i] = true
		}
	}
	declares := map[int]bool{}
	for i, line := range f.old.code {
		if replaced[line.Number-i] && declarationOf(line.Text).kind != noDeclaration {
			declares[line.Number-i] = true
			before[keyOf(i, line)] = append(before[keyOf(i, line)], line.Text)
		}
	}
	for i, line := range f.new.code {
		if !declares[line.Number-i] {
			continue
		}
		now := declarationOf(line.Text)
		if now.kind == noDeclaration {
			continue
		}
		if k := keyOf(i, line); len(before[k]) > 0 {
			// A name in capitals or a key means something to a framework: GET, DEBUG, httpOnly.
			was := declarationOf(before[k][0])
			isFree := now.name != strings.ToUpper(now.name) && (now.kind != variableDeclaration || declaresVariable(line.Text))
			if before[k] = before[k][1:]; isFree && was.kind == now.kind && was.name != now.name {
				standsAlone := strings.HasPrefix(f.Added[i].Text, line.Text) && !strings.HasPrefix(line.Text, now.name)
				renames = append(renames, rename{was.name, now.name, standsAlone})
			}
		}
	}
	return renames
}

func declaresVariable(code string) bool {
	word, rest := cutWord(strings.TrimPrefix(code, "export "))
	return word == "const" || word == "let" || word == "var" || strings.HasPrefix(rest, " :=") || strings.HasPrefix(rest, " = ")
}

// replaceWords gives code with each identifier outside its strings replaced.
func replaceWords(code string, replace func(word string) string) string {
	var result strings.Builder
	for i := 0; i < len(code); {
		end := i + 1
		if isLetter(code[i]) || code[i] == '_' {
			word, _ := cutWord(code[i:])
			result.WriteString(replace(word))
			i += len(word)
			continue
		}
		if code[i] == '"' || code[i] == '\'' {
			end = closingQuote(code, i) + 1
		}
		result.WriteString(code[i:end])
		i = end
	}
	return result.String()
}

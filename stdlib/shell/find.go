package shell

import (
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"planhooks/stdlib/anyof"
)

// findActions follows the commands that find starts.
func (w *walker) findActions(find Command) {
	for rest := find.Args; len(rest) > 0; {
		action := rest[0]
		if rest = rest[1:]; !anyof.Word(action.Text, "-exec -execdir -ok -okdir") {
			continue
		}
		var argv []Word
		for ; len(rest) > 0 && rest[0].Text != ";" && rest[0].Text != "+"; rest = rest[1:] {
			argv = append(argv, rest[0])
		}
		w.plain = false
		if len(argv) == 0 {
			continue
		}
		c := Command{
			Wrappers: find.wrappedBy(known("find"), []Word{action}), Env: find.Env, Line: find.Line, Conditional: true,
			Dir: find.Dir, DirTemp: find.DirTemp, Branch: find.Branch, Output: find.Output, DirUnknown: find.DirUnknown || strings.HasSuffix(action.Text, "dir"),
		}
		outer := w.input
		w.input = listing{findShape(find.Args), &find}
		w.nested(func() { w.run(c, withPlaceholder(argv, "{}")) })
		w.input = outer
	}
}

// changesOperands keeps the disk from being searched for a command that only reads.
func changesOperands(c Command) bool {
	subcommand, _ := c.Subcommand()
	return anyof.Word(c.Program, "rm unlink shred truncate touch") || c.Program == "git" && subcommand == "rm" ||
		anyof.Word(c.Program, "sed gsed perl") && OptionsOf(c.Program).Read(c.Args).Has("-i --in-place")
}

// findRoots returns the folders that find searches, which come before its tests.
func findRoots(args []Word) []Word {
	if end := slices.IndexFunc(args, func(w Word) bool { return strings.HasPrefix(w.Text, "-") || anyof.Word(w.Text, "( !") }); end >= 0 {
		return args[:end]
	}
	return args
}

// firstAction returns where the tests of a find command end.
func firstAction(args []Word) int {
	if end := slices.IndexFunc(args, func(w Word) bool { return anyof.Word(w.Text, "-delete -exec -execdir -ok -okdir") }); end >= 0 {
		return end
	}
	return len(args)
}

// find lists the files that reach the first action of a find command, or that it prints.
// It gives none if a test needs more than a file's path and type.
func (d *disk) find(in folder, args []Word) (found []Word, complete bool) {
	roots := findRoots(args)
	s := readTests(args[len(roots):firstAction(args)])
	if s.unclear || !join(roots).Known {
		return nil, false
	}
	var visit func(name, place string, depth int)
	visit = func(name, place string, depth int) {
		isDir := d.folders[place] || depth == 0 && hasType(place, fs.ModeDir)
		if depth >= s.minDepth && s.takes(name, isDir) {
			found = append(found, known(name))
		}
		if isDir && depth < s.maxDepth {
			entries, _ := d.list(place)
			for _, entry := range entries {
				visit(strings.TrimSuffix(name, "/")+"/"+entry, child(place, entry), depth+1)
			}
		}
	}
	if len(roots) == 0 {
		roots = []Word{known(".")}
	}
	for _, root := range roots {
		if place, ok := in.locate(root); ok {
			visit(root.Text, place, 0)
		}
	}
	return found, d.entries <= maxEntries
}

// search reads find's tests.
type search struct {
	words                     []Word
	minDepth, maxDepth, tests int
	prunes                    bool // the choice at hand only keeps find out of folders
	negated                   bool // the test at hand stands after a !
	// unclear is set if a test needs more than a file's path and type. Then takes is true for all that it may take.
	unclear bool
	takes   fileTest
}

func readTests(words []Word) *search {
	s := &search{words: words, maxDepth: maxNesting, unclear: !join(words).Known}
	var choices []fileTest
	for more := true; more; more = s.next() != "" {
		s.prunes = false
		if choice := s.all(); !s.prunes || len(s.words) == 0 {
			choices = append(choices, choice)
		}
		s.unclear = s.unclear || len(s.words) > 0 // after a bare -o, the action belongs to the last choice only
	}
	s.takes = anyTest(choices)
	return s
}

func anyTest(choices []fileTest) fileTest {
	return func(name string, isDir bool) bool {
		return slices.ContainsFunc(choices, func(test fileTest) bool { return test(name, isDir) })
	}
}

type fileTest func(name string, isDir bool) bool

func (s *search) next() (text string) {
	if len(s.words) > 0 {
		text, s.words = s.words[0].Text, s.words[1:]
	}
	return text
}

// all reads tests up to the next -o or closing bracket.
func (s *search) all() fileTest {
	var tests []fileTest
	for len(s.words) > 0 && !anyof.Word(s.words[0].Text, "-o -or )") {
		tests = append(tests, s.one())
	}
	return func(name string, isDir bool) bool {
		return !slices.ContainsFunc(tests, func(test fileTest) bool { return !test(name, isDir) })
	}
}

func (s *search) one() fileTest {
	s.tests++
	switch word := s.next(); {
	case s.tests > maxNesting:
		s.unclear, s.words = true, nil
	case anyof.Word(word, "! -not"):
		s.negated = !s.negated
		test := s.one()
		s.negated = !s.negated
		return func(name string, isDir bool) bool { return !test(name, isDir) }
	case word == "(":
		choices := []fileTest{s.all()}
		for anyof.Word(s.next(), "-o -or") {
			choices = append(choices, s.all())
		}
		return anyTest(choices)
	case anyof.Word(word, "-name -iname -path -ipath") && len(s.words) > 0 && s.words[0].Known:
		return nameTest(word, s.next())
	case word == "-type":
		if kind := s.next(); anyof.Word(kind, "f d") {
			return func(_ string, isDir bool) bool { return isDir == (kind == "d") }
		}
		s.unclear = true
		return func(string, bool) bool { return false } // a link or a device has no content
	case word == "-empty":
		s.unclear = true
		return func(string, bool) bool { return false }
	case word == "-prune":
		s.prunes = true
	case word == "-mindepth":
		s.minDepth, _ = strconv.Atoi(s.next())
	case word == "-maxdepth":
		s.maxDepth, _ = strconv.Atoi(s.next())
	case !anyof.Word(word, "-a -and -depth -print -print0"):
		s.unclear = true
		mayTake := !s.negated
		return func(string, bool) bool { return mayTake }
	}
	return func(string, bool) bool { return true }
}

func nameTest(option, pattern string) fileTest {
	// In these patterns a slash is an ordinary character.
	plain := func(text string) string {
		if option[1] == 'i' {
			text = strings.ToLower(text)
		}
		return strings.ReplaceAll(text, "/", "\x00")
	}
	pattern = strings.ReplaceAll(plain(pattern), "[!", "[^")
	return func(name string, _ bool) bool {
		if strings.HasSuffix(option, "name") {
			name = path.Base(name)
		}
		ok, _ := path.Match(pattern, plain(name))
		return ok
	}
}

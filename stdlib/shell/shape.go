package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"planhooks/stdlib/anyof"
)

// The shape of an unknown word is what the line does show of it: vendor/$X.go is
// "vendor/" + gap + ".go". It is kept to tell which folder a write goes to.
const (
	gap       = "\x00"       // any text
	tempShape = gap + "\x01" // a path from mktemp, or $TMPDIR
	nextShape = "\n"         // separates the shapes of a list of files
)

// shapeOrText returns the word's text if it is known, and else its shape.
func (w Word) shapeOrText() string {
	switch {
	case w.Known:
		return w.Text
	case w.shape == "":
		return gap
	}
	return w.shape
}

// after returns the word without a prefix that the line spells out, such as --output=.
func (w Word) after(prefix string) Word {
	shape, _ := strings.CutPrefix(w.shape, prefix)
	return Word{Text: w.Text[len(prefix):], Known: w.Known, shape: shape, code: strings.TrimPrefix(w.code, prefix)}
}

// concat joins the parts of one word.
func concat(parts []Word) Word {
	if len(parts) == 1 {
		return parts[0]
	}
	var text, shape strings.Builder
	allKnown := !slices.ContainsFunc(parts, func(part Word) bool { return !part.Known })
	for _, part := range parts {
		if text.WriteString(part.Text); !allKnown && shape.Len() <= maxPath {
			shape.WriteString(part.shapeOrText())
		}
	}
	return Word{Text: text.String(), Known: allKnown, shape: shape.String()}
}

// globShape gives the shape of what a glob matches.
func globShape(glob string) string {
	if before, rest, found := strings.Cut(glob, "{"); found {
		glob = before + "*" + rest[strings.LastIndexByte(rest, '}')+1:]
	}
	for _, wildcard := range []string{"**/*", "**/", "**", "*", "?"} {
		glob = strings.ReplaceAll(glob, wildcard, gap)
	}
	return glob
}

// listing is the file names that a command prints, as far as the line shows them.
type listing struct {
	shape string
	find  *Command // if they are exactly what this search finds
}

// listed returns what stmt prints, given that its commands start at index from.
func (w *walker) listed(stmt *syntax.Stmt, from int, input listing) listing {
	switch cmd := stmt.Cmd.(type) {
	case *syntax.CallExpr:
		if len(w.commands) > from {
			return listedBy(w.commands[len(w.commands)-1], input)
		}
	case *syntax.BinaryCmd:
		if isPipe(cmd) {
			return w.output
		}
	}
	return listing{}
}

// shapeOf returns the shape of a variable whose value is not known.
func (w *walker) shapeOf(name string) string {
	if n, err := strconv.Atoi(name); err == nil && n >= 1 && n <= len(w.params) {
		return w.params[n-1].shape
	} else if "$"+name == filledIn {
		return w.input.shape
	} else if _, set := w.variables[name]; !set && anyof.Word(name, "TMPDIR TMP TEMP RUNNER_TEMP") {
		return tempShape
	}
	return w.variables[name].shape
}

// listedBy returns what c prints, given what it reads from a pipe.
func listedBy(c Command, input listing) listing {
	if len(c.Writes) > 0 {
		return listing{}
	}
	switch c.Program {
	case "find":
		return listing{findShape(c.Args), &c}
	case "mktemp":
		return listing{shape: tempShape}
	case "echo":
		return listing{shape: shapesOf(c.Args, "")}
	case "ls":
		// Of a folder, ls prints the bare names.
		names := slices.DeleteFunc(Options{}.Read(c.Args).Operands, func(name Word) bool { return isFolder(c.folder().enter(name).path) })
		return listing{shape: shapesOf(names, "")}
	case "sort", "uniq", "head", "tail", "tr":
		return listing{shape: input.shape}
	case "grep", "rg", "fd":
		args := OptionsOf(c.Program).Read(c.Args)
		if len(args.Operands) > 0 && !args.Has("-e -f --regexp --file --files") {
			args.Operands = args.Operands[1:] // the pattern
		}
		if len(args.Operands) == 0 {
			return listing{shape: input.shape}
		} else if c.Program == "fd" || args.Has("-l -L --files --files-with-matches --files-without-match") {
			return listing{shape: c.searched(args.Operands)}
		}
	case "git":
		global, name, rest := c.Split()
		args := GitOptions(name).Read(rest)
		if name == "ls-files" && !global.Has("-C") {
			return listing{shape: c.searched(pathspecs(args.Operands))}
		} else if args.Dashes >= 0 && args.Has("-l --name-only") && !global.Has("-C") {
			return listing{shape: c.searched(pathspecs(args.Operands[args.Dashes:]))}
		}
	}
	return listing{}
}

// searched gives the shapes of what a search of these files and folders finds.
func (c Command) searched(places []Word) string {
	places = slices.Clone(places)
	for i, place := range places {
		if place.Known && isFolder(c.folder().enter(place).path) {
			places[i] = Word{shape: place.Text + "/" + gap}
		}
	}
	return shapesOf(places, "")
}

func shapesOf(words []Word, suffix string) string {
	shapes := make([]string, len(words))
	for i, word := range words {
		shapes[i] = word.shapeOrText() + suffix
	}
	return strings.Join(shapes, nextShape)
}

// findShape takes in the folders that find searches, and the name that it must match.
func findShape(args []Word) string {
	roots, name := findRoots(args), "*"
	tests := args[len(roots):]
	hasChoices := slices.ContainsFunc(tests, func(word Word) bool { return anyof.Word(word.Text, "-o -or -prune") })
	for i := 1; i < len(tests) && !hasChoices; i++ {
		if anyof.Word(tests[i-1].Text, "-name -iname") && (i < 2 || !anyof.Word(tests[i-2].Text, "! -not")) {
			name = tests[i].shapeOrText()
		}
	}
	if len(roots) == 0 {
		roots = []Word{known(".")}
	}
	return shapesOf(roots, "/"+globShape("*"+strings.TrimPrefix(name, "*")))
}

// findResult stands for the files that a find command finds.
type findResult struct {
	find   *Command
	listed bool // they are all among the words before this one
}

// fillIn puts the files that find or xargs hands to c in place of the word that stands for them.
func (w *walker) fillIn(c *Command) {
	at := slices.IndexFunc(c.Args, func(word Word) bool { return word.Text == filledIn && !word.Known })
	if at < 0 || w.input == (listing{}) {
		return
	}
	c.Args = slices.Clone(c.Args)
	c.Args[at].shape = w.input.shape
	find := w.input.find
	if find == nil {
		return
	}
	c.Args[at].search = &findResult{find: find}
	if find.folder() == c.folder() && changesOperands(*c) {
		found, complete := w.disk.find(find.folder(), find.Args)
		if complete {
			c.Args[at].shape, c.Args[at].search.listed = "", true
		}
		c.Args = slices.Insert(c.Args, at, found...)
	}
}

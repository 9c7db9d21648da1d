package shell

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"planhooks/stdlib/anyof"
	ps "planhooks/stdlib/shell/powershell"
)

// items returns files as the objects of Get-Item, which know their whole path.
func items(in folder, names []Word) []Word {
	for i, name := range names {
		if file, ok := in.locate(name); ok {
			names[i] = slashed(known(file))
		}
		names[i].isItem = true
	}
	return names
}

// children returns what Get-ChildItem lists.
func (p *psWalker) children(b boundCall) (listed []Word) {
	places := slices.Concat(b.values["path"], b.values["literalpath"], b.piped)
	if len(places) == 0 {
		places = literals(".")
	}
	for _, place := range places {
		place = p.path(place)
		switch {
		case !p.spendOnPaths(b, 1):
			return nil
		case !place.Known || p.disk.isFolder(b.folder().enter(place).path):
			listed = append(listed, p.search(b, place, nil))
		case b.has("recurse") || b.has("depth"): // the last name is looked for at any depth
			for _, folder := range p.expandPath(b, known(path.Dir(place.Text))) {
				listed = append(listed, p.search(b, folder, []Word{known(path.Base(place.Text))}))
			}
		default:
			listed = append(listed, items(b.folder(), slices.DeleteFunc(p.selected(b, p.expandPath(b, place)), func(file Word) bool {
				isFolder := p.disk.isFolder(b.folder().enter(file).path)
				return file.Known && (b.has("file") && isFolder || b.has("directory") && !isFolder)
			}))...)
		}
	}
	return listed
}

// search returns one word for the files that Get-ChildItem lists in a folder. They are looked for only if a command needs them.
func (p *psWalker) search(b boundCall, folder Word, names []Word) Word {
	if !p.spend(0) {
		return Word{}
	}
	args := append(operands(folder), literals("-mindepth 1")...)
	if depth, err := strconv.Atoi(joinWith(b.values["depth"], "").Text); err == nil || !b.has("recurse") && !b.has("depth") {
		args = append(args, literals("-maxdepth "+strconv.Itoa(depth+1))...)
	}
	args = slices.Concat(args, nameTests(names), nameTests(b.values["filter"]), nameTests(b.values["include"]),
		b.command("", "file", "-type f"), b.command("", "directory", "-type d"))
	if len(b.values["exclude"]) > 0 {
		args = slices.Concat(args, literals("!"), nameTests(b.values["exclude"]))
	}
	if !b.has("force") {
		args = append(args, literals("! -path */.git ! -path */.git/*")...)
	}
	return p.found(b.Command, args)
}

// nameTests returns the test of find for a name that matches any of the patterns.
func nameTests(patterns []Word) (args []Word) {
	for _, pattern := range patterns {
		args = append(args, known("-o"), known("-iname"), pattern)
	}
	if len(patterns) > 1 {
		return slices.Concat(literals("("), args[1:], literals(")"))
	}
	return args[min(1, len(args)):]
}

// found returns the word for what find would print in the folder of c.
func (p *psWalker) found(c Command, args []Word) Word {
	p.spend(size(args))
	find := &Command{Program: "find", Args: args, Dir: c.Dir, DirUnknown: c.DirUnknown, DirTemp: c.DirTemp}
	return Word{Text: filledIn, isItem: true, shape: findShape(args), search: &findResult{find: find}}
}

// someOf returns the objects whose names match a pattern. Without one, it is not known which they are.
func (p *psWalker) someOf(objects []Word, pattern string) (some []Word) {
	test := literals("-true") // which the search does not work out
	if pattern != "" {
		test = nameTests([]Word{known(pattern)})
	}
	for _, object := range objects {
		switch {
		case !p.spend(len(pattern)):
			return nil
		case object.search != nil:
			some = append(some, p.found(*object.search.find, slices.Concat(object.search.find.Args, test)))
		case pattern == "" || !object.Known:
			some = append(some, Word{Text: filledIn, isItem: object.isItem, shape: object.shapeOrText()})
		case isNamed(object, pattern):
			some = append(some, object)
		}
	}
	return some
}

// nameTestOf returns the pattern in Where-Object Name -like 'a*' or Where-Object { $_.Extension -eq '.a' }, or "".
func nameTestOf(b boundCall) string {
	var terms []*ps.Node
	for _, arg := range b.args {
		terms = append(terms, arg.node)
	}
	if len(terms) == 1 && len(terms[0].Body) == 1 && len(terms[0].Body[0].Pipeline) == 1 && terms[0].Body[0].Pipeline[0].Expression != nil {
		terms = terms[0].Body[0].Pipeline[0].Expression.Parts
	}
	if len(terms) != 3 || !anyof.Word(normalisedEnd(terms[1].Source), "-eq -like") || terms[2].Kind != ps.Quoted && terms[2].Kind != ps.Bare {
		return ""
	}
	switch strings.TrimPrefix(normalisedEnd(terms[0].Source), "$_.") {
	case "name":
		return terms[2].Text
	case "extension":
		return "*" + terms[2].Text
	}
	return ""
}

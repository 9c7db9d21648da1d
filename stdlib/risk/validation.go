package risk

import (
	"slices"
	"sort"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/git"
)

// stillMatters reports whether a removed line was a check on something that stays. It was not if it
// only passed an error on or stopped a page, or if it goes with its file, its function, or the field or parameter that it checked.
func (s *scan) stillMatters(f *file, line git.Line) bool {
	o, at := &f.old, f.old.indexOf(line)
	start := o.decoratedBy(o.startOf(at))
	block := o.codeAt(o.parent(start))
	if f.Status == git.Deleted || o.handlesError(start) || f.kind == view && strings.Contains(line.Text, "throw ") {
		return false
	}
	if f.refusesInstead(line) {
		return false
	}
	subject := o.codeAt(at) + " " + o.codeAt(start)
	if isCondition(block) {
		subject += " " + block
	}
	function := o.functionOf(at)
	var parameters []string
	if function != noLine && o.isChanged(function) {
		header := o.codeAt(function)
		name := declarationOf(header).name
		if decorators := o.decoratorsOf(function); isValidator(name) || isValidator(decorators) {
			// A framework's validator names its field: @validator("email"), clean_email.
			_, field, _ := strings.Cut(wordsOf(name), " ")
			subject += " " + decorators + " " + strings.ReplaceAll(field, " ", "")
		} else if f.isOnlyOn(o, function, name) {
			return false
		}
		if _, list, _ := strings.Cut(header, name+"("); f.new.mentions(nameKey(name)) {
			parameters = nameKeys(list)
		}
	}
	return !slices.ContainsFunc(nameKeys(subject), func(key string) bool {
		return s.removesField(key) || slices.Contains(parameters, key) && !f.new.mentions(key)
	})
}

// refusesInstead reports whether a removed raise or throw gives way to another way of failing, such as a returned error.
func (f *file) refusesInstead(removed git.Line) bool {
	at, _ := indexOf(f.Removed, removed.Number)
	if !anyof.Prefix(removed.Text, "raise ", "throw ") || !f.old.stays(f.old.parent(f.old.indexOf(removed))) {
		return false
	}
	// The lines that take its place have as many unchanged lines above them.
	code, place := f.new.code, removed.Number-at
	first := sort.Search(len(code), func(i int) bool { return code[i].Number-i >= place })
	for i := first; i < min(len(code), first+refusalLines) && code[i].Number-i == place; i++ {
		text := strings.ToLower(code[i].Text)
		if anyof.Prefix(text, "return ", "throw ", "raise ") && anyof.Part(text, "error", "err(", "fail", "badrequest") || strings.Contains(text, "exit(1)") {
			return true
		}
	}
	return false
}

// handlesError reports whether line i runs only after something else has failed.
func (o *outline) handlesError(i int) bool {
	for above := range o.ancestors(o.parent(i)) {
		block := strings.TrimPrefix(o.codeAt(above), "} ")
		if anyof.Prefix(block, "except", "catch", "rescue", "if err != nil", "else if err != nil") {
			return true
		}
	}
	return false
}

func isValidator(name string) bool {
	return anyof.Prefix(strings.ToLower(strings.TrimLeft(name, "_")), "clean", "check", "assert", "ensure", "verify", "require") ||
		strings.Contains(strings.ToLower(name), "validat")
}

// decoratedBy returns the line that a decorator at line i is about, or i if there is no decorator.
func (o *outline) decoratedBy(i int) int {
	for below := i; below < min(i+maxHeader, len(o.lines)); below++ {
		if o.parent(below) == o.parent(i) && !strings.HasPrefix(o.at(below), "@") {
			return below
		}
	}
	return i
}

// decoratorsOf joins the decorators of the function that line i declares.
func (o *outline) decoratorsOf(i int) (joined string) {
	for above := i - 1; above >= max(i-maxHeader, 0); above-- {
		start := o.startOf(above)
		if !strings.HasPrefix(o.at(start), "@") {
			break
		}
		joined = o.at(above) + " " + joined
	}
	return joined
}

// removesField reports whether the commit takes a field out of a class, a type or a schema.
func (s *scan) removesField(key string) bool {
	if s.removedFields == nil {
		s.removedFields = map[string]bool{}
		for _, f := range s.files {
			if f.kind < view || f.Status == git.Deleted {
				continue
			}
			for _, line := range f.old.code {
				if field := nameKey(f.old.fieldOn(line)); field != "" && !f.new.mentions(field) {
					s.removedFields[field] = true
				}
			}
		}
	}
	return s.removedFields[key]
}

// fieldOn returns the name of the field that a line declares, or "".
func (o *outline) fieldOn(line git.Line) string {
	if !hasCode(line) {
		return ""
	}
	owner := o.at(o.parent(o.indexOf(line)))
	if !anyof.Part(owner, "class ", "type ", "interface ", "struct", ".object(", "Schema(", ".extend(") {
		return ""
	}
	if macro, name, _ := strings.Cut(line.Text, " :"); anyof.Word(macro, "attr_accessor attribute field") {
		name, _ = cutWord(name)
		return name
	}
	kind := declarationOf(owner).kind
	if kind == typeDeclaration {
		name, _ := cutWord(strings.TrimPrefix(line.Text, "readonly "))
		return name
	}
	isSchema := kind != functionDeclaration && strings.HasSuffix(owner, "({")
	field := declarationOf(line.Text)
	isConstant := field.name == strings.ToUpper(field.name)
	if (kind == classDeclaration || isSchema) && field.kind == variableDeclaration && !isConstant && !isValidator(field.name) {
		return field.name
	}
	return ""
}

// nameKey is the same for first_name, firstName and FirstName.
func nameKey(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

func nameKeys(code string) []string {
	return strings.FieldsFunc(nameKey(code), func(r rune) bool { return !isWordRune(r) })
}

package risk

import (
	"strings"

	"planhooks/stdlib/anyof"
)

// A declaration is the name that a line of code gives to something.
type declaration struct {
	name string
	kind declarationKind
}

type declarationKind int

const (
	noDeclaration declarationKind = iota
	variableDeclaration
	functionDeclaration
	classDeclaration
	typeDeclaration // an interface, a struct or an alias, which holds no code
)

const (
	modifiers = "export default async public private protected internal static final abstract override virtual readonly " +
		"pub open sealed suspend declare const let var val"
	statementWords = "if else elif elsif elseif unless for foreach while switch case when catch except rescue try finally do " +
		"return await yield throw raise new go defer with assert not import from use using package"
)

// declarationOf reads a line of code in any of the usual languages.
func declarationOf(code string) declaration {
	word, rest := cutWord(code)
	for anyof.Word(word, modifiers) && strings.HasPrefix(rest, " ") {
		word, rest = cutWord(rest[1:])
	}
	if key, value, isEntry := strings.Cut(code, `":`); isEntry && word == "" && key != "" && key[0] == '"' {
		word, rest = key[1:], ":"+value
	}
	rest = strings.TrimSpace(rest)
	if anyof.Prefix(rest, "?:", "!:") {
		rest = rest[1:]
	}
	switch next, _ := cutWord(rest); {
	case word == "" || anyof.Word(word, statementWords):
		return declaration{}
	case anyof.Word(word, "def defp func function fn fun"):
		return declaration{functionName(word, rest), functionDeclaration}
	case next != "" && anyof.Word(word, "class object trait impl"):
		return declaration{next, classDeclaration}
	case next != "" && anyof.Word(word, "type interface struct"):
		return declaration{next, typeDeclaration}
	case anyof.Prefix(rest, "=", ":") && !anyof.Prefix(rest, "==", "::"):
		if anyof.Suffix(rest, "=> {", "=>") || anyof.Part(rest, "= (", "= async", "function(", "function (", "= func(") {
			return declaration{word, functionDeclaration}
		}
		return declaration{word, variableDeclaration}
	}
	return methodOrField(code)
}

// functionName reads what follows a keyword such as def. It is "" for a function without a name.
func functionName(keyword, rest string) string {
	if keyword == "func" && strings.HasPrefix(rest, "(") {
		_, rest, _ = strings.Cut(rest, ") ") // Go's receiver
	}
	name, _ := cutWord(strings.TrimPrefix(rest, "self."))
	return name
}

// methodOrField reads the declarations that have no keyword: "User find(long id) {", "int limit = 3;", "Name string".
func methodOrField(code string) declaration {
	end := strings.IndexAny(code, "(=;`")
	if end < 0 {
		end = len(code)
	}
	head := strings.TrimSpace(code[:end])
	words := strings.Fields(head)
	last, after := cutWord(words[len(words)-1])
	switch isCall := strings.HasPrefix(code[end:], "("); {
	case isCall && strings.HasSuffix(code, "{") && anyof.Part(code, "=> {", "function", "func("):
		// A handler goes by its route: router.post("/login", (request) => {
		if open := end + 1; strings.IndexByte(`"'`, code[open]) >= 0 && strings.HasPrefix(code[closingQuote(code, open)+1:], ",") {
			return declaration{strings.TrimPrefix(code[open:closingQuote(code, open)], code[open:open+1]), functionDeclaration}
		}
	case after != "" || strings.ContainsAny(head, `"'`):
	case isCall && (len(words) > 1 || opensBlock(code)):
		return declaration{last, functionDeclaration}
	case !isCall && len(words) > 1 && anyof.Prefix(code[end:], "=", ";"):
		return declaration{last, variableDeclaration}
	}
	return declaration{}
}

// cutWord splits off the identifier that code begins with, if any.
func cutWord(code string) (word, rest string) {
	code = strings.TrimPrefix(code, "$")
	end := 0
	for end < len(code) && isWordByte(code[end]) {
		end++
	}
	return code[:end], code[end:]
}

// functionAround returns the line that declares the nearest function around line i, or noLine.
func (o *outline) functionAround(i int) int {
	for above := range o.ancestors(o.parent(i)) {
		if declarationOf(o.at(above)).kind == functionDeclaration {
			return above
		}
	}
	return noLine
}

// functionOf is functionAround, but takes a function's header and decorators for a part of it.
func (o *outline) functionOf(i int) int {
	if start := o.decoratedBy(o.startOf(i)); declarationOf(o.codeAt(start)).kind == functionDeclaration {
		return start
	}
	return o.functionAround(i)
}

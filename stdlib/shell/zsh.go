package shell

import (
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"planhooks/stdlib/anyof"
)

// The parser's zsh mode lacks the short forms of compound commands. Where it stumbles
// over one, the text is rewritten to a form that it knows, and parsed again.

// Past these limits, the forms of a line are not rewritten.
const (
	maxRewrites  = 100
	maxRewritten = 1 << 20 // bytes, times the number of rewrites
)

// zshForm is a piece of zsh, and what takes its place.
type zshForm struct {
	pattern     *regexp.Regexp
	replacement string
	opensLoop   bool // the statement after it needs a do and a done, unless it has them
}

var (
	zshFormsOnce sync.Once
	zshFormList  []zshForm
)

// zshForms lists them. An if or a while becomes its test and ||, which makes a branch of what follows.
func zshForms() []zshForm {
	zshFormsOnce.Do(func() {
		const (
			items = `\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)`
			test  = `(\[\[.*?\]\]|\(\(.*?\)\))`
		)
		form := func(pattern, replacement string, opensLoop bool) {
			zshFormList = append(zshFormList, zshForm{regexp.MustCompile(pattern), replacement, opensLoop})
		}
		form(`\bfor +(\w+) +in\b((?:\$\([^()]*\)|[^;\n])*)([;\n])`, "for $1 in$2$3", true)
		form(`\bfor +(\w+) *`+items+` *;?`, "for $1 in $2;", true)
		form(`\bfor *(\(\(.*?\)\)) *;?`, "for $1;", true)
		form(`(?s)\bforeach +(\w+) *`+items+` *;?(.*?[;\n]\s*)end\b`, "for $1 in $2; do $3 done", false)
		form(`\brepeat +(\S+?) *;?(\s+do\b)`, "while (($1));$2", false)
		form(`\brepeat +(\S+?)[ ;]*\{`, "(($1)) || {", false)
		form(`\b(?:if|while|until) +`+test+` +([^\s;&|#])`, "$1 || $2", false)
		form(`\} *elif +`+test+` *\{`, "} || $1 || {", false)
		form(`\} *else *\{`, "} || {", false)
		form(`\} *always *\{`, "}; {", false)
		form(`>&?!`, "> ", false)
	})
	return zshFormList
}

// parseZsh returns the statements of a text, and the text as it was rewritten for them.
func (w *walker) parseZsh(text string) (rewritten string, stmts []*syntax.Stmt, ok bool) {
	for {
		stmts, err := statements(text, syntax.LangZsh)
		at, misread := findZshForm(text, stmts)
		if err == nil && !misread {
			return text, stmts, true
		} else if !misread {
			at = faultOffset(err)
		}
		if text, ok = w.rewriteZsh(text, at); !ok {
			return "", nil, false
		}
	}
}

func faultOffset(err error) int {
	if fault, ok := errors.AsType[syntax.ParseError](err); ok {
		return int(fault.Pos.Offset())
	} else if fault, ok := errors.AsType[syntax.LangError](err); ok {
		return int(fault.Pos.Offset())
	}
	return -1
}

// findZshForm returns the offset of the first that the parser has taken for something else, with no error.
func findZshForm(text string, stmts []*syntax.Stmt) (at int, found bool) {
	if !anyof.Part(text, ">!", ">&!", "repeat ", "foreach ") {
		return 0, false
	}
	for _, stmt := range stmts {
		syntax.Walk(stmt, func(node syntax.Node) bool {
			if !found && isZshForm(text, node) {
				at, found = int(node.Pos().Offset()), true
			}
			return !found
		})
	}
	return at, found
}

func isZshForm(text string, node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.Redirect:
		return anyof.Prefix(text[min(int(node.OpPos.Offset()), len(text)):], ">!", ">>!", "&>!", "&>>!", ">&!")
	case *syntax.CallExpr:
		return len(node.Args) > 2 && (node.Args[0].Lit() == "foreach" || node.Args[0].Lit() == "repeat" && node.Args[2].Lit() == "{")
	}
	return false
}

// rewriteZsh replaces the last form that starts by the offset of a fault.
func (w *walker) rewriteZsh(text string, fault int) (rewritten string, ok bool) {
	if w.rewrites++; w.rewrites > maxRewrites || fault < 0 || w.rewrites*len(text) > maxRewritten {
		return "", false
	}
	fault += len("&>") // the form may be the end of a redirect
	var last zshForm
	var match []int
	for _, form := range zshForms() {
		for _, m := range form.pattern.FindAllStringSubmatchIndex(text, -1) {
			isLong := form.opensLoop && startsWithDo(text[m[1]:]) && string(form.pattern.ExpandString(nil, form.replacement, text, m)) == text[m[0]:m[1]]
			if m[0] <= fault && !isLong && (match == nil || m[0] > match[0]) {
				last, match = form, m
			}
		}
	}
	if match == nil {
		return "", false
	}
	head, rest := string(last.pattern.ExpandString([]byte(text[:match[0]]), last.replacement, text, match)), text[match[1]:]
	if !last.opensLoop || startsWithDo(rest) {
		return head + rest, true
	}
	rest, end, ok := w.firstStatement(rest)
	body := strings.TrimRight(rest[:end], ";&")
	return head + " do " + body + "; done" + rest[len(body):], ok
}

func startsWithDo(text string) bool {
	return anyof.Prefix(strings.TrimLeft(text, " \t\n;"), "do ", "do\n", "do\t")
}

// firstStatement returns where the first statement of a text ends, and the text as it was rewritten for that.
func (w *walker) firstStatement(text string) (rewritten string, end int, ok bool) {
	for {
		var first *syntax.Stmt
		var err error
		for first, err = range syntax.NewParser(syntax.Variant(syntax.LangZsh)).StmtsSeq(&boundedReader{text: strings.NewReader(text)}) {
			break
		}
		if err == nil && first != nil {
			return text, min(int(first.End().Offset()), len(text)), true
		}
		at := faultOffset(err)
		if 0 < at && at < len(text) && anyof.Prefix(text[at:], ")", "}") { // the end of what the loop is in
			if _, err := statements(text[:at], syntax.LangZsh); err == nil {
				return text, at, true
			}
		}
		if text, ok = w.rewriteZsh(text, at); !ok {
			return "", 0, false
		}
	}
}

// knownQualifiers are those of zsh's glob qualifiers whose files are worked out: may match
// nothing, dot files too, only files and only folders.
const knownQualifiers = "ND./"

// withoutQualifiers splits *.log(N) in two.
func withoutQualifiers(word *syntax.Word) (glob *syntax.Word, qualifiers string) {
	last := len(word.Parts) - 1
	var text string
	switch part := word.Parts[last].(type) {
	case *syntax.Lit:
		text = part.Value
	case *syntax.ExtGlob: // which is what *(.) is to bash
		if text = part.Op.String() + part.Pattern.Value + ")"; strings.Trim(part.Pattern.Value, knownQualifiers) != "" {
			return word, ""
		}
	}
	open := strings.LastIndexByte(text, '(')
	if open < 0 || !strings.HasSuffix(text, ")") || strings.HasSuffix(text, `\)`) {
		return word, ""
	}
	return &syntax.Word{Parts: append(slices.Clip(word.Parts[:last]), &syntax.Lit{Value: text[:open]})}, text[open+1 : len(text)-1]
}

// glob expands a pattern of bash or zsh.
func (w *walker) glob(pattern, qualifiers string) (names []string, ok bool) {
	if strings.Contains(pattern, "|") && strings.Contains(pattern, "(") && w.dialect == zsh {
		return nil, false
	}
	names, ok = w.disk.glob(w.folder, pattern, globbing{
		dotFiles: strings.Contains(qualifiers, "D"), mayVanish: qualifiers != "",
		recursive: strings.Contains(pattern, "**/") && (w.dialect == zsh || strings.HasSuffix(os.Getenv("SHELL"), "zsh")),
	})
	if !strings.ContainsAny(qualifiers, "./") {
		return names, ok
	}
	return slices.DeleteFunc(names, func(name string) bool {
		path := w.folder.enter(known(name)).path
		return isLink(path) || w.disk.isFolder(path) != strings.Contains(qualifiers, "/")
	}), ok
}

package risk

// What kind of statement a line of code is, in any of the usual languages.

import (
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/git"
)

func isCondition(code string) bool {
	return anyof.Prefix(strings.TrimPrefix(code, "} "), "if ", "if(", "elif ", "elsif ", "elseif ", "else if", "unless ", "guard ")
}

// decides is true of a condition, and of a return that has one. Go's passing on of errors decides nothing.
func decides(code string) bool {
	if strings.HasPrefix(code, "return") {
		return anyof.Part(code, "== ", "!= ", " < ", " > ", " <= ", " >= ", " && ", " || ", " and ", " or ", " if ", " unless ")
	}
	return anyof.Prefix(code, "&& ", "|| ", "and ", "or ") || anyof.Part(code, " &&") || strings.HasSuffix(code, " ||") || isCondition(code) && !strings.HasSuffix(code, "err != nil {")
}

// isDecision is true of a part of a condition, of a plain yes or no, and of a constant that sets a limit.
func (o *outline) isDecision(line git.Line) bool {
	at := o.indexOf(line)
	start := o.startOf(at)
	if decides(line.Text) || start != at && decides(o.codeAt(start)) || anyof.Prefix(strings.ToLower(line.Text), "return true", "return false") {
		return o.isLogic(line)
	}
	_, value, _ := strings.Cut(line.Text, "= ")
	isLimit := value != "" && '0' <= value[0] && value[0] <= '9' || anyof.Prefix(strings.ToLower(value), "true", "false", "timedelta", "duration")
	return isLimit && declarationOf(line.Text).kind == variableDeclaration && o.functionAround(at) == noLine
}

// isLogic is false of the lines that change nothing in what a program does: brackets,
// imports, logging and the declarations of types.
func (o *outline) isLogic(line git.Line) bool {
	if bare := strings.Trim(line.Text, " (){}[]:;,"); bare == "" || anyof.Word(bare, "else try finally end") || line.Text == "if err != nil {" {
		return false
	}
	for i := range o.ancestors(o.indexOf(line)) {
		if declarationOf(o.codeAt(i)).kind == typeDeclaration {
			return false
		}
	}
	start := o.at(o.startOf(o.indexOf(line)))
	return !anyof.Prefix(start, "import ", "from ", "use ", "using ", "package ", "namespace ", "require ", "export {", "export *") &&
		!isLogging(start)
}

func isLogging(code string) bool {
	call, _, isCall := strings.Cut(strings.ToLower(code[:min(len(code), 60)]), "(")
	return isCall && !strings.Contains(call, " ") &&
		(anyof.Prefix(call, "log.", "slog.", "console.", "logging.", "log::", "print", "fmt.print") || anyof.Part(call, "logger.", "logger->", ".log."))
}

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

// decides is true of a condition, and of a return that has one. The handling of an error decides nothing.
func decides(code string) bool {
	if strings.HasPrefix(code, "return") {
		return anyof.Part(code, "== ", "!= ", " < ", " > ", " <= ", " >= ", " && ", " || ", " and ", " or ", " if ", " unless ")
	}
	if code == "if !ok {" || anyof.Part(code, "err != nil", "if err == nil {", "errors.Is(", "errors.As(", "(error instanceof", "(err instanceof", "Error(err", "TYPE_CHECKING") {
		return false
	}
	return isCondition(code) || anyof.Prefix(code, "&& ", "|| ", "and ", "or ") || strings.Contains(code, " &&") || strings.HasSuffix(code, " ||")
}

// isDecision is true of a part of a condition, of a returned verdict, of a duration, and of a constant that sets a limit.
func (o *outline) isDecision(line git.Line) bool {
	at := o.indexOf(line)
	start := o.startOf(at)
	if decides(line.Text) || start != at && decides(o.codeAt(start)) || anyof.Prefix(strings.ToLower(line.Text), "return true", "return false") {
		return o.isLogic(line)
	}
	setsDuration := anyof.Part(line.Text, "timedelta(", "time.Hour", "time.Minute", "Duration.of", "TimeSpan.From", ".from_now", ".ago")
	if setsDuration || strings.HasPrefix(line.Text, "return ") && anyof.Part(strings.ToLower(line.Text), "verify", "compare", "check", "matches(") {
		return o.isLogic(line)
	}
	_, value, isAssigned := strings.Cut(line.Text, "= ")
	if !isAssigned && start != at {
		_, value, _ = strings.Cut(line.Text, ": ") // an entry in a constant's object
	}
	isLimit := value != "" && '0' <= value[0] && value[0] <= '9' || anyof.Prefix(strings.ToLower(value), "true", "false", "duration")
	return isLimit && declarationOf(line.Text).kind == variableDeclaration && o.functionAround(at) == noLine
}

// findsUser is true of a statement in a function that works out who is calling: "user = users.get(name)".
func (o *outline) findsUser(line git.Line) bool {
	at := o.indexOf(line)
	target, value, _ := strings.Cut(o.codeAt(o.startOf(at)), "= ")
	name, _, _ := strings.Cut(target, ",")
	return anyof.Suffix(strings.ToLower(strings.TrimRight(name, " :")), "user", "account", "principal", "identity", "claims", "roles") &&
		strings.Contains(value, "(") && o.functionAround(at) != noLine && o.isLogic(line)
}

// isLogic is false of the lines that change nothing in what a program does: brackets,
// imports, logging and the declarations of types.
func (o *outline) isLogic(line git.Line) bool {
	if isBare(line.Text) {
		return false
	}
	for i := range o.ancestors(o.indexOf(line)) {
		if declarationOf(o.codeAt(i)).kind == typeDeclaration {
			return false
		}
	}
	start := o.at(o.startOf(o.indexOf(line)))
	return !isImport(start) && !isLogging(start)
}

func isBare(code string) bool {
	rest := strings.Trim(code, " (){}[]:;,")
	return rest == "" || anyof.Word(rest, "else try finally end") || code == "if err != nil {" || strings.HasPrefix(code, "} catch (")
}

func isImport(code string) bool {
	return anyof.Prefix(code, "import ", "from ", "use ", "using ", "package ", "namespace ", "require ", "export {", "export *")
}

// presents is true of a statement that only tells the user or a monitor what was decided.
func presents(code string) bool {
	return !decides(code) && anyof.Part(strings.ToLower(code), "redirect", "render", "flash", "message", "template", "track", "locale", "toast", "url")
}

func isLogging(code string) bool {
	call, _, isCall := strings.Cut(strings.ToLower(strings.Replace(code[:min(len(code), 60)], ` "`, "(", 1)), "(")
	return isCall && !strings.Contains(call, " ") &&
		(anyof.Prefix(call, "log.", "slog.", "console.", "logging.", "log::", "print", "fmt.print", "rollbar.", "sentry.") || anyof.Part(call, "logger.", "logger->", ".log.", "metrics."))
}

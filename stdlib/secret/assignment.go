package secret

import (
	"strings"

	"planhooks/stdlib/anyof"
)

const (
	maxNameLength = 100 // a longer word is data
	maxTypeLength = 40  // of the type in a declaration
)

// readNamedValue looks for a random value given to the name around line[at].
func readNamedValue(path, line string, at int) (Finding, int) {
	nameStart, nameEnd := skipBack(line, at, isWord), skip(line, at, isWord)
	if nameEnd-nameStart > maxNameLength {
		return Finding{}, nameEnd
	}
	from, ok := skipAssignment(line, nameStart, nameEnd)
	if !ok {
		return Finding{}, nameEnd
	}
	start, end, quoted := valueAt(line, from)
	if end-start < minPasswordLength {
		return Finding{}, nameEnd
	}
	literal := quoted || isInsideString(line, nameStart, nameEnd) || allowsUnquoted(path) && !isCall(line[start:end])
	if !literal || !isSecretValue(line[nameStart:nameEnd], line[start:end]) {
		return Finding{}, max(nameEnd, end-maxReread)
	}
	return Finding{kindNamed, start, end}, end
}

// isCall reports whether a bare value is code such as jwt.NewWithClaims(…), which manuals quote.
func isCall(value string) bool {
	callee, _, called := strings.Cut(value, "(")
	return called && strings.Contains(callee, ".") && readsAsWords(callee)
}

// isInsideString reports whether a name in code is itself part of a string:
// a header, a flag, or a field of a query or connection string.
func isInsideString(line string, nameStart, nameEnd int) bool {
	before, after := byteAt(line, nameStart-1), byteAt(line, nameEnd)
	if isQuote(before) {
		return after == '=' || after == ':'
	}
	return after == '=' && (line[nameStart] == '-' || isOneOf(before, "?&;"))
}

// skipAssignment returns where the value of the name line[nameStart:nameEnd] starts.
func skipAssignment(line string, nameStart, nameEnd int) (int, bool) {
	closed := skip(line, nameEnd, func(c byte) bool { return isQuote(c) || c == '\\' || c == ']' })
	i := skip(line, closed, isBlank)
	if value, ok := skipValueLabel(line, i); ok {
		return value, true
	}
	rest := line[i:]
	switch {
	case anyof.Prefix(rest, "==", "::"):
		return 0, false
	case anyof.Prefix(strings.TrimPrefix(rest, ") "), "|| ", "?? ", "or "): // env.API_KEY || "value"
		value := skip(line, i+strings.IndexAny(rest, "|?o")+2, isBlank)
		return value, isQuote(byteAt(line, value))
	case anyof.Prefix(rest, ":=", "=>", "?=", "<-", ":-"):
		return skip(line, i+2, isBlank), true
	case anyof.Prefix(rest, "="):
		return skip(line, i+1, isBlank), true
	case anyof.Prefix(rest, ":"):
		if value, ok := skipType(line, i+1); ok {
			return value, true
		}
		return skip(line, i+1, isBlank), true
	case anyof.Prefix(rest, ">"): // <password>value</password>
		return i + 1, byteAt(line, nameStart-1) == '<'
	case anyof.Prefix(rest, ","): // setenv("API_KEY", "value")
		value := skip(line, i+1, isBlank)
		return value, closed > nameEnd && byteAt(line, nameStart-2) == '(' && isQuote(byteAt(line, value))
	case anyof.Prefix(rest, "("): // setPassword("value")
		return i + 1, anyof.Prefix(line[nameStart:], "set", "Set", "with", "With") && isQuote(byteAt(line, i+1))
	}
	if value, ok := skipType(line, i); ok {
		return value, true
	}
	// --password value, ENV API_KEY value, #define API_KEY "value", PASSWORD 'value'
	spaced := closed == nameEnd && i > closed
	isFlag, isConstant := line[nameStart] == '-', isQuote(byteAt(line, i)) && isUpper(line[nameEnd-1])
	return i, spaced && (isFlag || isConstant || strings.HasSuffix(line[:nameStart], "ENV "))
}

// skipValueLabel passes to the value of a name that is itself data, as in
// `name: API_KEY, value: x`, `key="ApiKey" value="x"` and `<key>ApiKey</key><string>x`.
func skipValueLabel(line string, i int) (int, bool) {
	if strings.HasPrefix(line[i:], "</") {
		i = skip(line, i+len("</"), isWord)
	}
	start := skip(line, i, func(c byte) bool { return isBlank(c) || isQuote(c) || isOneOf(c, ",:{<>") })
	end := skip(line, start, isWord)
	switch label := line[start:end]; {
	case byteAt(line, start-1) == '<':
		return end + 1, anyof.Word(label, "value string") && byteAt(line, end) == '>'
	case !anyof.Word(label, "value Value default Default ParameterValue"):
		return 0, false
	}
	sign := skip(line, end, func(c byte) bool { return isBlank(c) || isQuote(c) })
	return skip(line, sign+1, isBlank), isOneOf(byteAt(line, sign), ":=")
}

// skipType passes the type and the = of a declaration such as `token: &str = "value"`.
func skipType(line string, i int) (int, bool) {
	equals := skip(line[:min(len(line), i+maxTypeLength)], i, func(c byte) bool {
		return isAlnum(c) || isOneOf(c, " _.&'[]<>|?*")
	})
	if byteAt(line, equals) != '=' || isQuote(byteAt(line, skip(line, i, isBlank))) {
		return 0, false
	}
	// The = that pads a value in base64 has no space before it and no string after it.
	value := skip(line, equals+1, isBlank)
	return value, isBlank(byteAt(line, equals-1)) || isQuote(byteAt(line, value)) && isAlnum(byteAt(line, value+1))
}

// valueAt returns the bounds of the value that is written at line[i:]. They are
// empty for a string with spaces in it, which is a sentence.
func valueAt(line string, i int) (start, end int, quoted bool) {
	open := skipToQuote(line, i)
	quote := byteAt(line, open)
	if !isQuote(quote) {
		start = skipScheme(line, i)
		return start, unquotedEnd(line, start), false
	}
	start = skip(line, open, func(c byte) bool { return c == quote })
	if start-open == len(`""`) {
		return start, start, true
	}
	start = skipScheme(line, start)
	end = skip(line, start, func(c byte) bool { return isVisible(c) && c != quote })
	if byteAt(line, end) != quote {
		return start, start, true
	}
	if byteAt(line, open-1) == '\\' && end > start {
		end--
	}
	return start, end, true
}

// skipToQuote passes what may stand before a string's opening quote: b", @", \", []byte(", SecretStr(".
func skipToQuote(line string, i int) int {
	for _, prefix := range [...]string{`\`, "b", "r", "u", "f", "@", "[]byte(", "SecretStr(", "String::from("} {
		if strings.HasPrefix(line[i:], prefix) {
			return i + len(prefix)
		}
	}
	return i
}

// skipScheme passes the scheme of an Authorization header's value.
func skipScheme(line string, i int) int {
	if anyof.Prefix(line[i:], "Basic ", "basic ", "Token ", "token ", "Bot ", "ApiKey ") {
		return skip(line, i, isLetter) + 1
	}
	return i
}

// unquotedEnd returns the end of a bare value. It stops at the next field of a
// query or connection string, but otherwise a password may hold & and ;.
func unquotedEnd(line string, start int) int {
	end := start
	for ; end < len(line); end++ {
		c := line[end]
		if !isVisible(c) || isQuote(c) || c == '\\' || strings.HasPrefix(line[end:], "</") ||
			isOneOf(c, "&;,") && byteAt(line, skip(line, end+1, isWord)) == '=' {
			break
		}
	}
	return start + len(strings.TrimRight(line[start:end], ",;.)}"))
}

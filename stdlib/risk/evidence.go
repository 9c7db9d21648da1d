package risk

import (
	"fmt"
	"strings"
)

// maxEvidence is the most characters of code that a Hit quotes.
const maxEvidence = 60

// excerpt makes what a pattern matched fit to be quoted in a message.
func excerpt(code string) string {
	code = fmt.Sprintf("%.*s", maxEvidence, strings.TrimRight(code, " ([{,.:="))
	return code + closers(code)
}

// closers returns what ends the brackets that code leaves open, and a string within them.
func closers(code string) (ends string) {
	const opening, closing = "([{", ")]}"
	for i := 0; i < len(code); i++ {
		switch c := code[i : i+1]; {
		case strings.Contains(opening, c):
			ends = string(closing[strings.Index(opening, c)]) + ends
		case ends != "" && strings.ContainsAny(c, "\"'`"):
			end := closingQuote(code, i)
			if end == i {
				return "…" + c + ends
			}
			i = end
		default:
			ends = strings.TrimPrefix(ends, c)
		}
	}
	return ends
}

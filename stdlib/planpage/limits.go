package planpage

import (
	"fmt"
	"strings"
)

// Past these limits Markdown costs more than linear time or memory to parse.
const (
	maxNesting = 100  // quotes and lists that one line opens
	maxColumns = 200  // cells in a table row
	maxMarks   = 2000 // brackets and marks of emphasis in a paragraph
)

func checkLimits(prose string) error {
	marks, fenced := 0, false
	for line := range strings.Lines(prose) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "```") {
			fenced = !fenced
		}
		if fenced {
			continue
		}
		margin := line[:len(line)-len(strings.TrimLeft(line, ">-+*.)0123456789 \t"))]
		if line == "" || strings.HasSuffix(margin, " ") || line[0] == '|' {
			marks = 0
		}
		for _, mark := range []string{"[", "*", "_", "~", "<"} {
			marks += strings.Count(line, mark)
		}
		switch {
		case max(strings.Count(margin, ">"), len(strings.Fields(margin))) > maxNesting:
			return pastLimit(line, maxNesting, "levels of quotes or lists")
		case strings.Count(line, "|") > maxColumns:
			return pastLimit(line, maxColumns, "table columns")
		case marks > maxMarks:
			return pastLimit(line, maxMarks, "brackets and marks of emphasis in one paragraph")
		}
	}
	return nil
}

func pastLimit(line string, limit int, what string) error {
	return fmt.Errorf("it has more than %d %s, at %.30q; split that text, or put it in a code fence", limit, what, line)
}

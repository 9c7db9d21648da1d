package host

import (
	"bufio"
	"bytes"
	"io"
	"math"
	"os"
	"strings"

	"github.com/tidwall/gjson"
)

// row is one line of a transcript.
type row []byte

// is reports whether the row has a value at a path. It parses only the few rows that contain that text at all.
func (r row) is(path, value string) bool {
	return bytes.Contains(r, []byte(value+`"`)) && gjson.GetBytes(r, path).Str == value
}

// namesRule reports whether a prompt starts with [rule-name]. Some hosts record a rule's message at a stop as a prompt.
func namesRule(prompt string) bool {
	word, _, _ := strings.Cut(prompt, " ")
	return strings.HasPrefix(word, "[") && strings.HasSuffix(word, "]")
}

func countTurns(path string, opensTurn func(row) bool) (turns int, known bool) {
	known = readRows(path, 0, func(r row) {
		if opensTurn(r) {
			turns++
		}
	})
	return turns, known
}

// readRows streams a transcript of JSON lines, which may be hundreds of megabytes, from an
// offset on. It reports whether it reached the end.
func readRows(path string, offset int64, visit func(row)) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	rows := bufio.NewScanner(io.NewSectionReader(file, offset, math.MaxInt64))
	rows.Buffer(make([]byte, 256<<10), maxPayload)
	for rows.Scan() {
		visit(rows.Bytes())
	}
	return rows.Err() == nil
}

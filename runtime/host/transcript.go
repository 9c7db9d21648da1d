package host

import (
	"bufio"
	"bytes"
	"os"
	"strings"

	"github.com/tidwall/gjson"
)

// row is one line of a transcript.
type row []byte

// is parses only the few rows that hold the value at all.
func (r row) is(path, value string) bool {
	return bytes.Contains(r, []byte(value+`"`)) && gjson.GetBytes(r, path).Str == value
}

// namesRule tells a rule's words at a stop, which some hosts record as a prompt.
func namesRule(prompt string) bool {
	word, _, _ := strings.Cut(prompt, " ")
	return strings.HasPrefix(word, "[") && strings.HasSuffix(word, "]")
}

// countTurns streams a transcript of JSON lines, which may be hundreds of megabytes.
func countTurns(path string, opensTurn func(row) bool) (turns int, known bool) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return 0, false
	}
	file, err := os.Open(path)
	if err != nil {
		return 0, false
	}
	defer file.Close()
	rows := bufio.NewScanner(file)
	rows.Buffer(make([]byte, 256<<10), maxPayload)
	for rows.Scan() {
		if opensTurn(rows.Bytes()) {
			turns++
		}
	}
	return turns, rows.Err() == nil
}

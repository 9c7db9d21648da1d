package host

import (
	"bufio"
	"bytes"
	"os"

	"github.com/tidwall/gjson"
)

// countTurns streams a transcript of JSON lines, which may be hundreds of megabytes.
func countTurns(path string, opensTurn func(row []byte) bool) (turns int, known bool) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return 0, false
	}
	file, err := os.Open(path)
	if err != nil {
		return 0, false
	}
	defer file.Close()
	rows := bufio.NewScanner(file)
	rows.Buffer(make([]byte, 256<<10), MaxPayload)
	for rows.Scan() {
		if opensTurn(rows.Bytes()) {
			turns++
		}
	}
	return turns, rows.Err() == nil
}

// opensClaudeTurn takes typed prompts and those of `claude -p`. Rows of type
// "user" also hold tool results and hook feedback.
func opensClaudeTurn(row []byte) bool {
	if !bytes.Contains(row, []byte(`human"`)) && !bytes.Contains(row, []byte(`sdk"`)) {
		return false
	}
	is := func(path, value string) bool { return gjson.GetBytes(row, path).Str == value }
	return is("origin.kind", "human") || is("attachment.origin.kind", "human") || is("turnOrigin", "sdk")
}

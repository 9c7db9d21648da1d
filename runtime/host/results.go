package host

import (
	"fmt"
	"strings"
)

// This file helps the adapters read how a shell call ended.

// numberAfter gives the number that follows a label at the start of a text, or nil.
func numberAfter(label, text string) *int {
	var number int
	if _, err := fmt.Sscanf(text, label+"%d", &number); err != nil {
		return nil
	}
	return &number
}

// cutLastLine gives a text's last line, and all that comes before its line break.
func cutLastLine(text string) (before, line string) {
	at := strings.LastIndexByte(text, '\n')
	return text[:max(at, 0)], text[at+1:]
}

func joinStreams(stdout, stderr string) string {
	if stdout != "" && stderr != "" && !strings.HasSuffix(stdout, "\n") {
		stdout += "\n"
	}
	return stdout + stderr
}

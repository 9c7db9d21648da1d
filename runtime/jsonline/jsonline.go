// Package jsonline writes JSON that people and models read too.
package jsonline

import (
	"bytes"
	"encoding/json"
)

// Marshal gives a value on one line, with its newline. Unlike json.Marshal it leaves <, > and & as they are.
func Marshal(value any) ([]byte, error) {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return line.Bytes(), err
}

// Package files reads and writes the files of a repo: as text however they
// were saved, confined to a folder, and without losing a parallel write.
package files

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the largest file that is read whole.
const MaxSize = 32 << 20

// Error is a fault at a place in a file. Line is 0 for the file as a whole.
type Error struct {
	Path string
	Line int
	Text string
}

func (e *Error) Error() string {
	switch {
	case e.Path == "" && e.Line > 0:
		return fmt.Sprintf("line %d: %s", e.Line, e.Text)
	case e.Line == 0:
		return e.Path + ": " + e.Text
	}
	return fmt.Sprintf("%s:%d: %s", e.Path, e.Line, e.Text)
}

// Text decodes a file as people save it: no byte order mark, and LF line ends.
func Text(data []byte) string {
	// These decoders replace what they cannot read, and never fail.
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return strings.ReplaceAll(string(decoded), "\r\n", "\n")
}

// ReadText reads a file of at most MaxSize bytes as Text.
func ReadText(fsys fs.FS, name string) (string, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	size, err := regularSize(file, name)
	if err != nil {
		return "", err
	}
	if size > MaxSize {
		return "", &Error{Path: name, Text: fmt.Sprintf("larger than the limit of %d MB", MaxSize>>20)}
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(file, data); err != nil {
		return "", fmt.Errorf("read %s: %w", name, err)
	}
	return Text(data), nil
}

func regularSize(file fs.File, name string) (int64, error) {
	info, err := file.Stat()
	if err != nil {
		return 0, err
	}
	if !info.Mode().IsRegular() {
		return 0, &Error{Path: name, Text: "not a regular file"}
	}
	return info.Size(), nil
}

// SavedLike undoes Text: it gives text the byte order mark and line ends of old.
func SavedLike(old []byte, text string) []byte {
	const bom = "\uFEFF"
	if 2*bytes.Count(old, []byte("\r\n")) > bytes.Count(old, []byte("\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if bytes.HasPrefix(old, []byte(bom)) {
		text = bom + text
	}
	return []byte(text)
}

package shell

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Parse reads a command line that would start in the absolute folder dir. The Script is never nil:
// with a syntax error it holds the commands that bash would still run, and with ErrLimit those
// found before the limit.
func Parse(line, dir string) (*Script, error) {
	w := walker{work: baseWork + workPerByte*len(line), plain: true}
	w.folder.path = dir
	if len(line) > maxLine {
		w.refuse("it is longer than %d MB", maxLine>>20)
	} else {
		w.script(line)
	}
	return &Script{Commands: w.commands, Plain: w.plain && w.err == nil && readsLikeBash(line)}, w.err
}

// readsLikeBash is false for text that the parser and bash may split differently.
func readsLikeBash(line string) bool {
	if strings.Contains(line, "\r") || strings.Contains(line, "\x00") {
		return false
	}
	return !strings.Contains(line, "\\\n") || !strings.Contains(line, "#") && !strings.Contains(line, "<<")
}

// script follows the commands of a text: the line itself, or what it hands to eval or a shell.
func (w *walker) script(text string) {
	if !w.spend(len(text)) {
		return
	}
	stmts, err := statements(text, syntax.LangBash)
	if delimiter, ok := unclosedHeredoc(err); ok {
		// Bash only warns, and ends the document with the text.
		w.plain = false
		text = strings.TrimSuffix(text, "\n") + "\n" + delimiter
		stmts, err = statements(text, syntax.LangBash)
	}
	if err != nil && !errors.Is(err, ErrLimit) {
		// An agent runs the person's own shell, which on macOS is zsh.
		if inZsh, zshErr := statements(text, syntax.LangZsh); zshErr == nil {
			stmts, err, w.plain = inZsh, nil, false
		}
	}
	outer := w.source
	w.source = text
	w.list(stmts)
	w.source = outer
	switch {
	case errors.Is(err, ErrLimit):
		w.refuse("it is nested too deeply or has too many parts")
	case err != nil && w.err == nil:
		w.err = fmt.Errorf("shell syntax error at %w", err)
	}
}

// statements parses text. After an error it keeps the complete lines before it, which bash runs.
func statements(text string, language syntax.LangVariant) (stmts []*syntax.Stmt, err error) {
	for stmt, stmtErr := range syntax.NewParser(syntax.Variant(language)).StmtsSeq(&boundedReader{text: strings.NewReader(text)}) {
		if stmtErr != nil {
			err = stmtErr
		} else if err == nil {
			stmts = append(stmts, stmt)
		}
	}
	for err != nil && len(stmts) > 0 && !endsLine(text, stmts[len(stmts)-1]) {
		stmts = stmts[:len(stmts)-1]
	}
	return stmts, err
}

func endsLine(text string, stmt *syntax.Stmt) bool {
	rest := strings.TrimLeft(text[min(int(stmt.End().Offset()), len(text)):], " \t\r")
	return strings.HasPrefix(rest, "\n") || strings.HasPrefix(rest, "#")
}

func unclosedHeredoc(err error) (delimiter string, ok bool) {
	fault, _ := errors.AsType[syntax.ParseError](err)
	quoted, ok := strings.CutPrefix(fault.Text, "unclosed here-document ")
	if !ok {
		return "", false
	}
	delimiter, err = strconv.Unquote(quoted)
	return delimiter, err == nil
}

// boundedReader fails once its caller's stack is deep or its tree large. The parser has no limits
// of its own, but it comes back for input every kilobyte.
type boundedReader struct {
	text     *strings.Reader
	reads    int
	baseline uint64
}

func (r *boundedReader) Read(p []byte) (int, error) {
	var frame [1]uintptr
	if runtime.Callers(maxFrames, frame[:]) > 0 {
		return 0, ErrLimit
	}
	if r.reads++; r.reads%128 == 0 {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		if r.baseline = cmp.Or(r.baseline, stats.Mallocs); stats.Mallocs-r.baseline > maxNodes {
			return 0, ErrLimit
		}
	}
	return r.text.Read(p)
}

// refuse ends the walk.
func (w *walker) refuse(format string, limit ...any) {
	if w.work >= 0 {
		w.work = -1
		w.err = fmt.Errorf("%w: %s; split it into simpler commands", ErrLimit, fmt.Sprintf(format, limit...))
	}
}

// spend accounts for a step that handles size bytes, and reports whether the walk goes on.
func (w *walker) spend(size int) bool {
	if size += stepWork; size > w.work {
		w.refuse("it expands to too much text")
		return false
	}
	w.work -= size
	return true
}

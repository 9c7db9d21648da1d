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

// Parse reads a line of Bash.
func Parse(line, dir string) (*Script, error) { return Bash.Parse(line, dir) }

// Parse reads a command line that would start in the absolute folder dir. The Script is never nil:
// with an error it holds the commands that were found before the fault or the limit.
func (d Dialect) Parse(line, dir string) (*Script, error) {
	w := newWalker(line, dir)
	w.read(line, d)
	return &Script{Commands: w.commands, Plain: w.plain && w.err == nil && readsLikeBash(line)}, w.err
}

func newWalker(line, dir string) *walker {
	w := &walker{work: baseWork + workPerByte*len(line), plain: true}
	w.folder.path = dir
	return w
}

// readsLikeBash is false for text that the parser and bash may split differently.
func readsLikeBash(line string) bool {
	if strings.Contains(line, "\r") || strings.Contains(line, "\x00") {
		return false
	}
	return !strings.Contains(line, "\\\n") || !strings.Contains(line, "#") && !strings.Contains(line, "<<")
}

// read follows the commands of a text: the line itself, or what it hands to eval or a shell.
func (w *walker) read(text string, dialect Dialect) {
	outer := w.dialect
	switch w.dialect = dialect; {
	case len(text) > maxLine:
		w.refuse("it is longer than %d MB", maxLine>>20)
	case !w.spend(len(text)):
	case dialect == PowerShell || dialect == cmdExe:
		w.powerShell(text)
	default:
		w.bash(text)
	}
	w.dialect = outer
}

func (w *walker) bash(text string) {
	stmts, err := statements(text, syntax.LangBash)
	if delimiter, ok := unclosedHeredoc(err); ok {
		// Bash only warns, and ends the document with the text.
		w.plain = false
		text = strings.TrimSuffix(text, "\n") + "\n" + delimiter
		stmts, err = statements(text, syntax.LangBash)
	}
	if _, misread := findZshForm(text, stmts); misread || err != nil && !errors.Is(err, ErrLimit) {
		w.plain = false
		if rewritten, inZsh, ok := w.parseZsh(text); ok {
			text, stmts, err, w.dialect = rewritten, inZsh, nil, zsh
		}
	}
	outer := w.source
	w.source = text
	w.list(stmts)
	w.source = outer
	switch {
	case errors.Is(err, ErrLimit):
		w.refuse("it is nested too deeply or has too many parts")
	case err != nil && len(stmts) > 0:
		w.cannotRead(text[min(int(stmts[len(stmts)-1].End().Offset()), len(text)):], err)
	case err != nil:
		w.cannotRead(text, err)
	}
}

// cannotRead notes a syntax error, which has kept the rest of a text from being followed.
func (w *walker) cannotRead(rest string, err error) {
	if w.err == nil {
		w.err = fmt.Errorf("shell syntax error at %w", err)
	}
	if w.guessing {
		w.guess(rest)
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
	// Most lines end with the second read, and are too short to be deep.
	if r.reads++; r.reads > 2 && runtime.Callers(maxFrames, frame[:]) > 0 {
		return 0, ErrLimit
	}
	if r.reads%128 == 0 {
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

// spend accounts for a step that handles some bytes, and reports whether the walk goes on.
func (w *walker) spend(bytes int) bool {
	if bytes += stepWork; bytes > w.work {
		w.refuse("it expands to too much text")
		return false
	}
	w.work -= bytes
	return true
}

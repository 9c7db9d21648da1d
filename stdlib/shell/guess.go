package shell

import (
	"errors"
	"os"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
)

// ReadOnlyPrograms have no option by which they write a file or start another program.
const ReadOnlyPrograms = "basename cat cd cmp cut df diff dirname du echo egrep fgrep grep head jq ls nl pwd " +
	"realpath stat tail tr true wc which"

const (
	maxGuessed     = 10_000 // words, in pieces that differ
	maxLeadingJunk = 4      // words before a piece's program, such as "then" or "repeat 3"
)

// Guess is for a line that Parse cannot read to its end. It adds what the words of the rest
// suggest: any of them may start a command, and any file that they name may be written.
func (d Dialect) Guess(line, dir string) *Script {
	w := newWalker(line, dir)
	w.guessing = true
	if w.read(line, d); errors.Is(w.err, ErrLimit) {
		w = newWalker(line, dir)
		w.dialect = d
		w.guess(line)
	}
	return &Script{Commands: w.commands}
}

// guess cuts a text wherever a command may end, and drops its quotes.
func (w *walker) guess(text string) {
	defer func(outer bool) { w.guessing = outer }(w.guessing)
	w.guessing = false
	seen, words := map[string]bool{}, 0
	text = strings.NewReplacer(`"`, "", "'", "", "\\\n", "", "`\n", "", "<<", " ").Replace(text)
	for piece := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(";&|(){}`\n", r) }) {
		if seen[piece] {
			continue
		}
		seen[piece] = true
		var fields []string
		for field := range strings.FieldsSeq(piece) {
			if words++; words <= maxGuessed {
				fields = append(fields, field)
			}
		}
		if w.guessPiece(fields); words > maxGuessed {
			return
		}
	}
}

func (w *walker) guessPiece(fields []string) {
	mentions := w.command(1)
	for start := range min(len(fields), maxLeadingJunk+1) {
		before := len(w.commands)
		w.read(strings.Join(fields[start:], " "), w.dialect)
		if slices.ContainsFunc(w.commands[before:], func(c Command) bool { return anyof.Word(c.Program, ReadOnlyPrograms) }) {
			return
		}
	}
	for _, field := range fields {
		for name := range strings.FieldsFuncSeq(field, func(r rune) bool { return strings.ContainsRune("=,<>", r) }) {
			name = strings.ReplaceAll(name, `\`, "/")
			if path, ok := w.folder.locate(known(name)); ok && namesFile(name, path) {
				mentions.Writes = append(mentions.Writes, Write{Path: path})
			}
		}
	}
	if mentions.Writes != nil {
		w.emit(mentions)
	}
}

// namesFile reports whether a word, which stands for path, is the name of a file that is there or may be made.
func namesFile(word, path string) bool {
	if info, err := os.Stat(path); err == nil {
		return info.Mode().IsRegular()
	}
	return strings.ContainsAny(word, "./") && !strings.ContainsAny(word, "$*") && !strings.Contains(word, "://") && word[0] != '-'
}

// Package journal is the log of past verdicts: bounded in size, safe under
// parallel hooks, and with secrets masked. Of any text it keeps only the start.
package journal

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"

	"planhooks/runtime/jsonline"
	"planhooks/runtime/store"
	"planhooks/stdlib/secret"
)

const (
	version = 1
	// The log is this file and the one before it.
	maxFileSize = 2 << 20
	// What one event can add, so that it cannot push out all the others.
	maxBatchSize = maxFileSize / 8
	maxMessage   = 200
	// Masking reads this far, so that it sees the whole of a secret that the cut divides.
	maxMasked = 64 << 10
	// The search for logins is slower, and reads this far.
	maxSearched = 2 << 10
)

// MaxPaths is how many paths an entry keeps.
const MaxPaths = 5

// Verdicts in the log, beside the kinds of finding.
const (
	Failed  = "error"
	Printed = "print"
	// Would starts the verdict of a rule in the mode log, as in "would-deny" or "would-run".
	Would = "would-"
)

// Entry is one thing that a rule said or did.
type Entry struct {
	Version int       `json:"v"`
	Time    time.Time `json:"time"`
	Repo    string    `json:"repo"`
	Branch  string    `json:"branch,omitempty"`
	Host    string    `json:"host"`
	Session string    `json:"session,omitempty"`
	Event   string    `json:"event"`
	Tool    string    `json:"tool,omitempty"`
	Command string    `json:"command,omitempty"`
	Paths   []string  `json:"paths,omitempty"`
	Rule    string    `json:"rule"`
	Verdict string    `json:"verdict"`
	Message string    `json:"message"`
}

// Action gives the tool with its command or paths, for a person. It is "" if the entry has none of them.
func (e Entry) Action() string {
	return strings.TrimSpace(e.Tool + " " + cmp.Or(e.Command, strings.Join(e.Paths, ", ")))
}

// Append stamps the entries and adds them. Of a message only the start of the
// first line is kept, since the rest may quote a file.
func Append(entries []Entry) error {
	if len(entries) == 0 {
		return nil
	}
	var lines strings.Builder
	starts := map[string]string{} // the entries of one event share their command
	for _, entry := range entries {
		entry.Version, entry.Time = version, time.Now().UTC().Truncate(time.Millisecond)
		if starts[entry.Command] == "" {
			starts[entry.Command] = startOf(entry.Command)
		}
		entry.Message = firstLine(entry.Message, mayQuoteLogin(entry, starts[entry.Command]))
		entry.Session, entry.Branch = headline(entry.Session), headline(entry.Branch)
		entry.Tool, entry.Command, entry.Paths = headline(entry.Tool), starts[entry.Command], firstPaths(entry.Paths)
		line, err := jsonline.Marshal(entry)
		if err != nil {
			return err
		}
		lines.Write(line)
		if lines.Len() > maxBatchSize {
			break
		}
	}
	file, err := store.OpenLines(currentPath())
	if err != nil {
		return err
	}
	defer file.Close()
	if file.Size+int64(lines.Len()) > maxFileSize {
		if err := rotate(file); err != nil {
			return err
		}
	}
	return file.Append(lines.String())
}

// Read gives all entries, oldest first. It skips a line that a crash tore.
func Read() ([]Entry, error) {
	// The lock keeps a rotation from falling between the two files.
	current, err := lockedfile.Open(currentPath())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer current.Close()
	var entries []Entry
	for _, read := range []func() ([]byte, error){
		func() ([]byte, error) { return os.ReadFile(olderPath()) },
		func() ([]byte, error) { return io.ReadAll(current) },
	} {
		data, err := read()
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for line := range strings.Lines(string(data)) {
			var entry Entry
			if json.Unmarshal([]byte(line), &entry) == nil && entry.Version > 0 {
				entries = append(entries, entry)
			}
		}
	}
	return entries, nil
}

func currentPath() string { return filepath.Join(store.Dir(), "log.jsonl") }

func olderPath() string { return filepath.Join(store.Dir(), "log.1.jsonl") }

// rotate copies rather than renames, since other hooks wait on this file's lock.
func rotate(file *store.Lines) error {
	text, err := file.Text()
	if err != nil {
		return err
	}
	if err := os.WriteFile(olderPath(), []byte(text), 0o600); err != nil {
		return err
	}
	return file.Clear()
}

// startOf joins a command's lines, up to the first heredoc or open quote, since what follows may be a file's text.
func startOf(command string) string {
	var kept []string
	quotesText := false
	for line := range strings.Lines(secret.Mask(command[:min(len(command), maxMasked)])) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' && !quotesText {
			continue
		} else if quotesText {
			kept[len(kept)-1] += " …"
			break
		}
		quotesText = strings.Contains(line, "<<") || endsInQuote(line)
		kept = append(kept, line)
	}
	return clipped(strings.NewReplacer("\\\n", "", "\n", " ↵ ").Replace(strings.Join(kept, "\n")), true)
}

func endsInQuote(line string) bool {
	var open byte
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\\' && open != '\'':
			i++
		case open == 0 && (c == '"' || c == '\''):
			open = c
		case c == open:
			open = 0
		}
	}
	return open != 0
}

func firstPaths(paths []string) (first []string) {
	for _, path := range paths[:min(len(paths), MaxPaths)] {
		first = append(first, headline(path))
	}
	return first
}

func headline(text string) string { return firstLine(text, false) }

func firstLine(text string, isCommand bool) string {
	line, _, _ := strings.Cut(strings.TrimSpace(secret.Mask(text[:min(len(text), maxMasked)])), "\n")
	return clipped(line, isCommand)
}

// clipped masks before it cuts, since half a secret is no longer recognised.
func clipped(line string, isCommand bool) string {
	if line = maskLogins(line[:min(len(line), maxSearched)], isCommand); len(line) > maxMessage {
		return strings.ToValidUTF8(line[:maxMessage], "") + "…"
	}
	return line
}

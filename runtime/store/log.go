package store

import (
	"path/filepath"
	"strings"

	"planhooks/stdlib/files"
)

const foldAbove = 32 << 10

// Log is a list of lines to which adding costs the same however long it is. Like Values, it
// keeps for this event what it cannot save, and is removed once it has long been unused.
type Log struct {
	path    string
	dryRun  bool
	unsaved string
}

// OpenLog reads nothing until it is asked.
func OpenLog(owner string, dryRun bool) *Log {
	return &Log{path: filepath.Join(Dir(), "sessions", Digest(owner)+".log.v1"), dryRun: dryRun}
}

// Add appends a line. Each time that the log has grown by a good deal, fold gives fewer lines to take its place.
func (l *Log) Add(line string, fold func(text string) string) error {
	if l.dryRun {
		l.unsaved += line + "\n"
		return nil
	}
	err := l.save(line+"\n", fold)
	if err != nil {
		l.unsaved += line + "\n"
	}
	return err
}

func (l *Log) save(line string, fold func(text string) string) error {
	file, err := OpenLines(l.path)
	if err != nil {
		return err
	}
	defer file.Close()
	before := file.Size
	if err := file.Append(line); err != nil || file.Size/foldAbove == before/foldAbove {
		return err
	}
	text, err := file.Text()
	if err != nil {
		return err
	}
	return file.shrinkTo(fold(text))
}

// Text gives the lines. After a kill, some may be torn or stand twice.
func (l *Log) Text() string {
	data, _ := files.ReadRegular(l.path)
	text := string(data)
	return text[:strings.LastIndexByte(text, '\n')+1] + l.unsaved
}

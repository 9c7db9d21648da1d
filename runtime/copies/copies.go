// Package copies keeps what a command is about to destroy, and puts it back.
//
// A copy is two private files in the state folder: NAME.data has the content of its items, one
// after the other, and NAME.json describes them. That one is written last, so a copy is whole or absent.
package copies

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"planhooks/runtime/store"
	"planhooks/stdlib/loss"
)

// The bounds of one copy, and of all together. The oldest go first.
const (
	maxSize  = 100 << 20
	maxItems = 20_000

	maxAge       = 14 * 24 * time.Hour
	maxTotalSize = 2 << 30
	maxCopies    = 2000

	// Pruning looks at every copy, so it follows a small one only once in a while.
	smallCopy     = 1 << 20
	pruneInterval = time.Minute
)

// Copy is what one command would have destroyed.
type Copy struct {
	ID      string    `json:"-"`
	Time    time.Time `json:"time"`
	Project Path      `json:"project"`
	Command string    `json:"command"`
	ByUndo  bool      `json:"by_undo,omitempty"` // it holds what Restore has overwritten

	Items   []Item                 `json:"items"`
	Folders map[string]fs.FileMode `json:"folders"` // the modes of those above the items, by quoted path
	// Removed is what the command removes by name. git has the files in it that are no items.
	Removed []Path `json:"removed,omitempty"`

	stem string // the path of its files, without their extensions
}

// Item is a file, a link, a folder, or a pack of git's objects.
type Item struct {
	Kind   loss.Kind   `json:"kind"`
	Path   Path        `json:"path,omitempty"`
	Mode   fs.FileMode `json:"mode,omitempty"`
	Offset int64       `json:"offset"`
	Size   int64       `json:"size"`

	Repo      Path   `json:"repo,omitempty"`
	Ref       Path   `json:"ref,omitempty"`
	Object    string `json:"object,omitempty"` // set for a pack
	IndexMode string `json:"index_mode,omitempty"`
	Title     string `json:"title,omitempty"`
}

// Path is stored in Go's quotes, since JSON cannot hold a name that is not UTF-8.
type Path string

// MarshalText implements encoding.TextMarshaler.
func (p Path) MarshalText() ([]byte, error) { return strconv.AppendQuote(nil, string(p)), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (p *Path) UnmarshalText(text []byte) error {
	path, err := strconv.Unquote(string(text))
	*p = Path(path)
	return err
}

func dir() string { return filepath.Join(store.Dir(), "copies") }

// idOf gives the end of a name that starts with the time, so that names sort by age.
func idOf(name string) string { return name[strings.LastIndexByte(name, '-')+1:] }

// List gives the copies, newest first, and a fault for each that cannot be read.
func List() (all []*Copy, faults []error) {
	entries, _ := os.ReadDir(dir())
	for _, entry := range slices.Backward(entries) {
		name, isIndex := strings.CutSuffix(entry.Name(), ".json")
		if !isIndex {
			continue
		}
		c := &Copy{ID: idOf(name), stem: filepath.Join(dir(), name)}
		data, err := os.ReadFile(c.stem + ".json")
		if err == nil {
			err = json.Unmarshal(data, c)
		}
		if err != nil {
			faults = append(faults, fmt.Errorf("the copy %s.json cannot be read: %w", c.stem, err))
		} else {
			all = append(all, c)
		}
	}
	return all, faults
}

// prune removes the copies that are past a bound, given the size of the one that was just saved.
func prune(added int64) {
	stamp := filepath.Join(dir(), "pruned")
	if info, err := os.Stat(stamp); err == nil && added <= smallCopy && time.Since(info.ModTime()).Abs() < pruneInterval {
		return
	}
	_ = os.WriteFile(stamp, nil, 0o600) // without it, the next save prunes again
	entries, _ := os.ReadDir(dir())
	var size, count int64
	for _, entry := range slices.Backward(entries) {
		info, err := entry.Info()
		name, isData := strings.CutSuffix(entry.Name(), ".data")
		if err != nil {
			continue
		} else if size += info.Size(); isData {
			count++
		}
		if time.Since(info.ModTime()) > maxAge || isData && (size > maxTotalSize || count > maxCopies) {
			os.Remove(filepath.Join(dir(), name+".json"))
			os.Remove(filepath.Join(dir(), entry.Name()))
		}
	}
}

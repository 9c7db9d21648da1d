package store

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"planhooks/stdlib/files"
)

const (
	compactAbove = 256 << 10
	// Most sessions hold little, and read it at every event, so they are not left to grow that far.
	compactSmallAbove = 16 << 10
	// Lasting values change with every shell command, and are read whole each time.
	compactLastingAbove = 4 << 10
	maxValues           = 8 << 20
	keepSessions        = 14 * 24 * time.Hour
)

// errFull is the refusal of a value that would take a session past its limit.
var errFull = errors.New("the session's state is larger than the limit of 8 MB")

// Values maps keys to JSON texts. Its file has a line "digest value" for each
// change, and the last one for a key counts. Where the file cannot be written,
// values last for this event only: a broken state folder must not stop the rules.
type Values struct {
	path   string // "" keeps them in memory
	dryRun bool
	text   string
	loaded bool
	lasts  bool // it is not removed for its age
}

// OpenValues gives the values of an owner, such as a session. Those of the
// empty owner, and the changes of a dry run, are not saved.
func OpenValues(owner string, dryRun bool) *Values {
	if owner == "" {
		return &Values{dryRun: true, loaded: true}
	}
	return &Values{path: filepath.Join(Dir(), "sessions", Digest(owner)+".v1"), dryRun: dryRun}
}

// OpenLasting gives values that are kept for good, in a folder of their own.
func OpenLasting(folder, owner string, dryRun bool) *Values {
	return &Values{path: filepath.Join(Dir(), folder, Digest(owner)+".v1"), dryRun: dryRun, lasts: true}
}

// Get gives a key's value, or "".
func (v *Values) Get(key string) string {
	if !v.loaded {
		data, _ := files.ReadRegular(v.path)
		v.text, v.loaded = string(data), true
	}
	prefix := Digest(key) + " "
	for text := v.text; ; {
		start := strings.LastIndex(text, prefix)
		if start < 0 {
			return ""
		}
		value, _, whole := strings.Cut(text[start+len(prefix):], "\n")
		if whole && isValue(value) && (start == 0 || text[start-1] == '\n') {
			return value
		}
		text = text[:start]
	}
}

// Update replaces a key's value by what change makes of it, while parallel
// hooks wait. The value must be one line of JSON, or "" to remove it.
func (v *Values) Update(key string, change func(old string) string) error {
	file := v.lock()
	if file != nil {
		defer file.Close()
	}
	old := v.Get(key)
	value := change(old)
	if value == old {
		return nil
	}
	added := Digest(key) + " " + value + "\n"
	text := v.text + added
	// Compacting at each multiple of the threshold keeps its cost linear.
	threshold := compactAbove
	if v.lasts {
		threshold = compactLastingAbove
	} else if len(text) < compactAbove {
		threshold = compactSmallAbove
	}
	compacting := len(text)/threshold > len(v.text)/threshold
	if compacting {
		text = latestLines(text)
	}
	if len(text) > maxValues {
		return errFull
	}
	v.text = text
	if file != nil && (file.Append(added) != nil || compacting && file.shrinkTo(text) != nil) {
		v.dryRun = true
	}
	return nil
}

// Saves reports whether changes are kept for later events, as far as the last Update has shown.
func (v *Values) Saves() bool { return !v.dryRun }

// lock loads the newest values. It gives nil if they are not to be saved.
func (v *Values) lock() *Lines {
	if v.dryRun {
		return nil
	}
	file, err := OpenLines(v.path)
	if err != nil {
		v.dryRun = true
		return nil
	}
	if file.Size == 0 && !v.lasts {
		removeOlder(filepath.Dir(v.path), keepSessions)
	}
	text, _ := file.Text()
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += tornEnd
	}
	v.text, v.loaded = text, true
	return file
}

func isValue(value string) bool { return value == "" || gjson.Valid(value) }

func latestLines(text string) string {
	seen := map[string]bool{}
	var kept []string
	for _, line := range slices.Backward(strings.Split(text, "\n")) {
		digest, value, ok := strings.Cut(line, " ")
		if !ok || seen[digest] || !isValue(value) {
			continue
		}
		seen[digest] = true
		if value != "" {
			kept = append(kept, line+"\n")
		}
	}
	return strings.Join(kept, "")
}

// removeOlder looks through dir at most once a day, since it may hold thousands of files.
func removeOlder(dir string, age time.Duration) {
	stamp := filepath.Join(dir, "pruned")
	if info, err := os.Stat(stamp); err == nil && time.Since(info.ModTime()) < 24*time.Hour {
		return
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > age {
			os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
	_ = os.WriteFile(stamp, []byte("\n"), 0o600)
}

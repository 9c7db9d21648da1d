package config

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/BurntSushi/toml"

	"planhooks/runtime/store"
	"planhooks/stdlib/files"
)

// The manifests in a repo's root.
const (
	FileName      = "planhooks.toml"
	LocalFileName = "planhooks.local.toml"
)

// The names of the layers, lowest first.
const (
	DefaultLayer = "default"
	UserLayer    = "user"
	RepoLayer    = "repo"
	LocalLayer   = "local"
)

const (
	maxManifestSize = 1 << 20
	// The TOML parser recurses, and its time grows with the square of the depth.
	maxNesting      = 100
	maxSyntaxFaults = 10
	maxTables       = 2000
	maxOptions      = 500
	// Finding a fault's line reads the whole file, so later faults go without.
	maxPlacedFaults = 50
)

// Layer is one manifest file.
type Layer struct {
	Name    string // an included one has that of the layer which includes it
	Path    string // as messages give it
	File    string // from the workspace's root; absolute for the user's layer
	scripts fs.FS  // nil for the user's layer, whose scripts may lie anywhere
	text    string

	includes   []string
	includeKey string // as the file spells it
	includedBy *Layer

	// Decoded only to find the line of a fault.
	meta       toml.MetaData
	primitives map[string]toml.Primitive
	placed     int
}

// UserPath is where the user's layer lies.
func UserPath() string { return filepath.Join(store.UserDir("XDG_CONFIG_HOME", ".config"), FileName) }

// table is one [rules.NAME], [gates.NAME] or [presets.NAME], as a layer wrote it.
type table struct {
	layer         *Layer
	section, name string
	values        map[string]any
}

func (t table) fault(err error, keys ...string) error {
	if strings.EqualFold(t.section, "plans") { // it has no named entries
		return t.layer.fault(err, append([]string{t.section}, keys...)...)
	}
	return t.layer.fault(err, append([]string{t.section, t.name}, keys...)...)
}

// read reports whether the layer's file exists.
func (l *Layer) read(fsys fs.FS, name string) (bool, error) {
	info, err := fs.Lstat(fsys, name)
	// In a container, HOME may be another user's folder.
	foreignHome := l.Name == UserLayer && errors.Is(err, fs.ErrPermission)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || foreignHome {
		return false, nil
	}
	if err == nil && info.Mode()&fs.ModeSymlink != 0 {
		info, err = fs.Stat(fsys, name)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = errors.New("a link to a file that does not exist")
	case err != nil:
	case !info.Mode().IsRegular():
		err = errors.New("not a regular file")
	case info.Size() > maxManifestSize:
		err = fmt.Errorf("larger than the limit of %d MB", maxManifestSize>>20)
	default:
		l.text, err = files.ReadText(fsys, name)
	}
	return true, err
}

// parse gives the layer's tables in the order of the file. After a syntax error
// it goes on without the table that holds it, so that the sound ones still apply.
func (l *Layer) parse() (tables []table, faults []error) {
	if line := tooDeep(l.text); line > 0 {
		return nil, []error{l.faultAt(line, fmt.Sprintf("nested deeper than the limit of %d", maxNesting))}
	}
	for range maxSyntaxFaults {
		var document any
		meta, err := toml.Decode(l.text, &document)
		if err == nil {
			tables, more := l.tables(document.(map[string]any), meta.Keys())
			return tables, append(faults, more...)
		}
		syntax, _ := errors.AsType[toml.ParseError](err)
		// An error at a newline is reported on the line after it.
		line := 1 + strings.Count(l.text[:min(max(syntax.Position.Start, 0), len(l.text))], "\n")
		faults = append(faults, l.faultAt(line, syntax.Message))
		remaining := blankTableAt(l.text, line)
		if remaining == l.text {
			break
		}
		l.text = remaining
	}
	return nil, faults
}

func (l *Layer) tables(document map[string]any, keys []toml.Key) (tables []table, faults []error) {
	seen := map[[2]string]bool{}
	for _, key := range keys {
		section, err := canonical("table", key[0], []string{"rules", "gates", "plans", "presets", IncludeKey})
		if section == IncludeKey {
			if err := l.setIncludes(key[0], document[key[0]]); err != nil && len(key) == 1 {
				faults = append(faults, l.fault(err, key[0]))
			}
			continue
		}
		entries, isTable := document[key[0]].(map[string]any)
		if err == nil && !isTable {
			err = fmt.Errorf("write each entry as [%s.NAME]", section)
			if section == "plans" {
				err = errors.New(`write it as the table [plans], with paths = ["plans/*.md"]`)
			}
		}
		id := [2]string{key[0]}
		if err == nil && len(key) > 1 && section != "plans" {
			id[1] = key[1]
		}
		if seen[id] {
			continue
		}
		if seen[id] = true; len(seen) > maxTables {
			return tables, append(faults, l.faultAt(0, fmt.Sprintf("more than the limit of %d tables", maxTables)))
		}
		if err != nil {
			faults = append(faults, l.fault(err, key...))
		} else if section == "plans" {
			tables = append(tables, table{layer: l, section: key[0], values: entries})
		} else if values, ok := entries[id[1]].(map[string]any); ok {
			tables = append(tables, table{layer: l, section: key[0], name: id[1], values: values})
		} else if len(key) > 1 {
			faults = append(faults, l.fault(fmt.Errorf("%q must be a table: [%s.%s]", id[1], section, id[1]), key[:2]...))
		}
	}
	return tables, faults
}

// blankTableAt empties the lines of the table around a line, keeping their numbers.
func blankTableAt(text string, line int) string {
	lines := strings.Split(text, "\n")
	opensTable := func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "[") }
	start := min(line, len(lines)) - 1
	for start > 0 && !opensTable(lines[start]) {
		start--
	}
	end := len(lines)
	if next := slices.IndexFunc(lines[start+1:], opensTable); next >= 0 {
		end = start + 1 + next
	}
	clear(lines[start:end])
	return strings.Join(lines, "\n")
}

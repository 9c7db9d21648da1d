package shell

import (
	"path"
	"strings"
)

// glob expands a pattern as bash does: * skips dot files, and a pattern that matches nothing stays.
func (d *disk) glob(in folder, pattern string) (matches []string, ok bool) {
	literal := []string{unescape(pattern, unquoted)}
	if !hasWildcard(pattern) {
		return literal, true
	}
	if strings.Contains(pattern, "[:") {
		return nil, false
	}
	matches = []string{""}
	searched := false
	for segment := range strings.SplitAfterSeq(pattern, "/") {
		name, isDir := strings.CutSuffix(segment, "/")
		if name == "" || name == "." || name == ".." || !searched && !hasWildcard(name) {
			for i := range matches {
				matches[i] += unescape(segment, unquoted)
			}
			continue
		}
		var next []string
		for _, prefix := range matches {
			dir, ok := in.locate(known(prefix + "."))
			if !ok {
				return nil, false
			}
			entries, ok := d.list(dir)
			if !ok {
				return nil, false
			}
			for _, entry := range entries {
				if matchesName(name, entry) && (!isDir || d.isFolder(child(dir, entry))) {
					next = append(next, prefix+entry+segment[len(name):])
				}
			}
		}
		if matches, searched = next, true; len(matches) == 0 {
			return literal, true
		}
	}
	return matches, true
}

func matchesName(pattern, name string) bool {
	ok, _ := path.Match(strings.ReplaceAll(pattern, "[!", "[^"), name)
	return ok && (name[0] != '.' || pattern[0] == '.')
}

func hasWildcard(pattern string) bool {
	bracket := false
	for i := 0; i < len(pattern); i++ {
		switch b := pattern[i]; {
		case b == '\\':
			i++
		case b == '*', b == '?', b == ']' && bracket:
			return len(pattern) <= maxPath
		case b == '[':
			bracket = true
		}
	}
	return false
}

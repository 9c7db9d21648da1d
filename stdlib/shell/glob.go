package shell

import (
	"path"
	"strings"
)

// globbing is how a shell's patterns differ from those of bash, where * skips dot files and a pattern that matches nothing stays.
type globbing struct {
	dotFiles  bool
	anyCase   bool
	recursive bool // **/ stands for any number of folders
	mayVanish bool // a pattern that matches nothing gives no word
}

// glob expands a pattern.
func (d *disk) glob(in folder, pattern string, how globbing) (matches []string, ok bool) {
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
		descends := how.recursive && segment == "**/"
		for i := 0; i < len(matches); i++ {
			prefix := matches[i]
			dir, ok := in.locate(known(prefix + "."))
			if !ok {
				return nil, false
			}
			entries, ok := d.list(dir)
			if !ok {
				return nil, false
			}
			for _, entry := range entries {
				switch {
				case !how.matches(name, entry) || isDir && !d.isFolder(child(dir, entry)):
				case !descends:
					next = append(next, prefix+entry+segment[len(name):])
				case !isLink(child(dir, entry)):
					matches = append(matches, prefix+entry+"/")
				}
			}
		}
		if searched = true; !descends {
			matches = next
		}
		if len(matches) == 0 && !how.mayVanish {
			return literal, true
		}
	}
	return matches, true
}

func (how globbing) matches(pattern, name string) bool {
	if how.anyCase {
		pattern, name = strings.ToLower(pattern), strings.ToLower(name)
	}
	ok, _ := path.Match(strings.ReplaceAll(pattern, "[!", "[^"), name)
	return ok && (how.dotFiles || !strings.HasPrefix(name, ".") || strings.HasPrefix(pattern, "."))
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

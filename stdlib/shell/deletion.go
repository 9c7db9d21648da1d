package shell

import (
	"path/filepath"
	"strings"
)

// Deletion is the removal or emptying of files that the line does not name one by one, as in rm vendor/$X.
type Deletion struct {
	Target string // as the line spells it
	Folder string // absolute: where the files lie; "" if only the shell knows
	Prefix string // what the names in Folder start with, if the line shows that
	// Matches reports whether it may take a file or folder, given by its path from Folder with forward slashes.
	Matches func(path string, isFolder bool) bool
	Exact   bool // it takes all that matches
}

// deleteUnknown records the removal of what an unknown word may name.
func (e effects) deleteUnknown(name Word) {
	switch {
	case name.Known && name.Text == "", e.in.isTemp(name):
	case name.search != nil:
		if !name.search.listed {
			e.deleteFound(name.search.find.folder(), name.search.find.Args)
		}
	default:
		for shape := range strings.SplitSeq(name.shapeOrText(), nextShape) {
			e.deleteShape(name.Text, shape)
		}
	}
}

func (e effects) deleteShape(target, shape string) {
	spelt, _, hasGap := strings.Cut(shape, gap)
	spelt = spelt[:strings.LastIndexByte(spelt, '/')+1]
	rest := strings.TrimSuffix(shape[len(spelt):], "/")
	deletion := Deletion{Target: target}
	// A word that starts with a gap may be any absolute path.
	if !strings.HasPrefix(shape, gap) && !strings.Contains(rest, "../") {
		deletion.Folder, _ = e.in.locate(known(spelt + "."))
		deletion.Prefix, _, _ = strings.Cut(rest, gap)
		pattern := strings.ReplaceAll(rest, gap, "*")
		deletion.Matches, deletion.Exact = func(path string, _ bool) bool { return wildcard(pattern, path) }, !hasGap
	}
	e.Deletions = append(e.Deletions, deletion)
}

// deleteFound records the removal of what find finds, where that could not be listed.
func (e effects) deleteFound(in folder, args []Word) {
	roots := findRoots(args)
	tests := readTests(args[len(roots):firstAction(args)])
	if len(roots) == 0 {
		roots = []Word{known(".")}
	}
	for _, root := range roots {
		dir, ok := in.locate(root)
		if !ok {
			e.deleteUnknown(root)
			continue
		}
		e.Deletions = append(e.Deletions, Deletion{
			Target: root.Text, Folder: dir, Exact: !tests.unclear,
			Matches: func(path string, isFolder bool) bool {
				depth := strings.Count(path, "/") + 1
				// find -delete leaves a folder that holds anything.
				return (!isFolder || e.Program != "find") && tests.minDepth <= depth && depth <= tests.maxDepth &&
					tests.takes(strings.TrimSuffix(root.Text, "/")+"/"+path, isFolder)
			},
		})
	}
}

// deleteThroughLink covers rm -r link/, which empties the folder that the link points to.
func (e effects) deleteThroughLink(name Word) {
	if path, ok := e.in.locate(name); ok && strings.HasSuffix(name.Text, "/") {
		if target, err := filepath.EvalSymlinks(path); err == nil && isLink(path) {
			e.Deletions = append(e.Deletions, Deletion{Target: name.Text, Folder: target, Matches: func(string, bool) bool { return true }, Exact: true})
		}
	}
}

// IsTemp reports whether an unknown word is a temporary path: one from mktemp, or one that starts with $TMPDIR or /tmp/.
func (w Word) IsTemp() bool {
	return !w.Known && (strings.HasPrefix(w.shape, tempShape) || strings.HasPrefix(w.shape, "/tmp/"))
}

// isTemp reports whether a name leads into a folder from mktemp, or into $TMPDIR.
func (f folder) isTemp(name Word) bool {
	startsUnknown := !name.Known && strings.IndexAny(strings.TrimPrefix(name.Text, `"`), "$`") == 0 && name.Text != filledIn
	return strings.HasPrefix(name.shape, tempShape) || f.temp && !startsUnknown && !isRooted(name.shapeOrText())
}

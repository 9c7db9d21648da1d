package shell

import (
	"path"
	"strings"
)

// PossibleWrite is a change to files of which the line shows only the folder, as in rm vendor/$X,
// or to a file that the command may leave as it is, as a formatter does.
type PossibleWrite struct {
	Path    string   // absolute: the folder, or the one file
	Pattern string   // for the names in the folder, in which * is what the line does not show; "" for one file
	Endings []string // only files whose names end so; nil for all
	// Everywhere is set if no ignore file or setting keeps the command out of a folder below.
	Everywhere bool
}

// mayWrite records a change to what an unknown word may name.
func (e effects) mayWrite(name Word, how PossibleWrite) {
	if name.shape == "" || len(name.shape) > maxPath {
		return
	}
	for shape := range strings.SplitSeq(name.shape, nextShape) {
		spelt, _, hasGap := strings.Cut(shape, gap)
		if hasGap {
			spelt = spelt[:strings.LastIndexByte(spelt, '/')+1]
			how.Pattern = path.Clean(strings.ReplaceAll(shape[len(spelt):], gap, "*"))
		} else {
			how.Pattern = ""
		}
		if !strings.Contains(shape[len(spelt):], "../") {
			e.mayWriteAt(known(spelt), how)
		}
	}
}

// mayWriteInside records a change to files in a folder.
func (e effects) mayWriteInside(folder Word, how PossibleWrite) {
	e.mayWrite(Word{shape: folder.shapeOrText() + "/" + gap}, how)
}

// mayWriteFile records a change that may not happen.
func (e effects) mayWriteFile(name Word) {
	if !isDevice(name) && name.Text != "-" {
		e.mayWrite(Word{shape: name.shapeOrText()}, PossibleWrite{})
	}
}

func (e effects) mayWriteAt(place Word, how PossibleWrite) {
	var ok bool
	if how.Path, ok = e.in.locate(place); ok {
		e.PossibleWrites = append(e.PossibleWrites, how)
	}
}

// last gives the last of the places that a command names, or else the folder that it runs in.
func last(places []Word) Word {
	if len(places) == 0 {
		return known(".")
	}
	return places[len(places)-1]
}

func (e effects) namesFolder(name Word) bool {
	place, ok := e.in.locate(name)
	return ok && e.disk.isFolder(place) || strings.HasSuffix(name.shapeOrText(), "/")
}

package shell

import (
	"path"
	"strings"
)

// Guess is a change to files that the line places but does not name, as in rm vendor/$X, or
// to one that the command may leave as it is, as a formatter does.
type Guess struct {
	Path    string   // absolute: the folder, or the one file
	Pattern string   // for the names in the folder, in which * is what the line does not show; "" for one file
	Endings []string // only files whose names end so; nil for all
	// Everywhere is set if no ignore file or setting keeps the command out of a folder below.
	Everywhere bool
}

// guess records a change to what an unknown word may name.
func (e effects) guess(name Word, how Guess) {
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
			e.guessAt(known(spelt), how)
		}
	}
}

// guessInside records a change to files in a folder.
func (e effects) guessInside(folder Word, how Guess) {
	e.guess(Word{shape: folder.shaped() + "/" + gap}, how)
}

// guessFile records a change that may not happen.
func (e effects) guessFile(name Word) {
	if !isDevice(name) && name.Text != "-" {
		e.guess(Word{shape: name.shaped()}, Guess{})
	}
}

func (e effects) guessAt(place Word, how Guess) {
	var ok bool
	if how.Path, ok = e.in.locate(place); ok {
		e.Guesses = append(e.Guesses, how)
	}
}

// archives covers the programs that pack and unpack files, or fetch a folder of them.
func (e effects) archives(args Arguments) {
	switch e.Program {
	case "tar", "gtar", "bsdtar":
		e.tar(optionsOf(e.Program).Read(dashedTar(e.Args)))
	case "unzip":
		if !args.Has("-c -l -p -t -v -z -Z") {
			e.guessInside(last(args.Values("-d")), Guess{})
		}
	case "7z", "7za", "7zz":
		if len(args.Operands) > 0 && (args.Operands[0].Text == "x" || args.Operands[0].Text == "e") {
			e.guessInside(last(args.Values("-o")), Guess{})
		}
	case "cpio":
		if args.Has("-i --extract") && !args.Has("-t --list") {
			e.guessInside(last(args.Values("-D --directory")), Guess{})
		}
	case "zip":
		if len(args.Operands) > 1 {
			e.guessFile(args.Operands[0])
		}
	case "gzip", "gunzip", "bzip2", "bunzip2", "xz", "unxz", "zstd", "unzstd":
		for _, name := range args.Operands {
			if !args.Has("-c -l -t --stdout --list --test") {
				e.guessFile(name)
			}
		}
	case "scp":
		if len(args.Operands) < 2 || strings.Contains(last(args.Operands).Text, ":") {
			return
		}
		if to := last(args.Operands); args.Has("-r") || e.namesFolder(to) {
			e.guessInside(to, Guess{})
		} else {
			e.guessFile(to)
		}
	}
}

func (e effects) tar(args Arguments) {
	switch {
	case args.Has("-x --extract --get") && !args.Has("-O --to-stdout"):
		into := []Word{known(".")}
		for _, dir := range args.Values("-C --directory") {
			e, into = e.within(into), []Word{dir}
		}
		e.guessInside(into[0], Guess{})
	case args.Has("-c -r -u --create --append --update --delete"):
		for _, name := range args.Values("-f --file") {
			e.guessFile(name)
		}
	}
}

// dashedTar rewrites tar's old form, in which the values follow all the letters: xfC a.tar out.
func dashedTar(args []Word) (dashed []Word) {
	if len(args) == 0 || !args[0].Known || strings.HasPrefix(args[0].Text, "-") {
		return args
	}
	rest := args[1:]
	for _, letter := range args[0].Text {
		option := "-" + string(letter)
		if dashed = append(dashed, known(option)); optionsOf("tar").lists(option) && len(rest) > 0 {
			dashed, rest = append(dashed, rest[0]), rest[1:]
		}
	}
	return append(dashed, rest...)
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
	return ok && e.disk.isFolder(place) || strings.HasSuffix(name.shaped(), "/")
}

package shell

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
)

// effects works out which files a command reads and writes.
type effects struct {
	*Command
	disk *disk
	in   folder // where relative paths start
}

func isPlainProgram(program string) bool {
	return anyof.Word(program, "mkdir cat echo printf ls touch cp mv rm tee")
}

func (e effects) apply() {
	switch e.Program {
	case "echo":
	case "printf":
		// Both -v and %n assign a variable.
		e.Plain = e.Plain && len(e.Args) > 0 && !strings.HasPrefix(e.Args[0].Text, "-v") && !assignsCount(e.Args)
	case "git":
		e.git()
	default:
		options := OptionsOf(e.Program)
		args := options.Read(e.Args)
		for _, o := range args.Options {
			e.Plain = e.Plain && options.lists(o.Name)
		}
		if !args.Has("--help --version") {
			e.files(args)
			e.editors(args)
			e.archives(args)
			e.format()
		}
	}
}

// assignsCount reports whether a printf format has the %n conversion.
func assignsCount(args []Word) bool {
	for _, word := range args[:min(2, len(args))] {
		for _, conversion := range strings.Split(word.Text, "%")[1:] {
			if strings.HasPrefix(strings.TrimLeft(conversion, "0123456789.*#'-+ hjlLtz"), "n") {
				return true
			}
		}
	}
	return false
}

// files covers the programs that make, move and remove files.
func (e effects) files(args Arguments) {
	switch e.Program {
	case "cat", "ls":
		if e.Program == "ls" && len(args.Operands) == 0 {
			e.read(known("."))
		}
		for _, name := range args.Operands {
			if name.Text != "-" || e.Program == "ls" {
				e.read(name)
			}
		}
		if e.Program == "cat" && e.Output != nil && e.Output.File != "" {
			e.concatenate(args.Operands)
		}
	case "touch", "truncate", "shred", "sponge", "tee":
		for _, name := range args.Values("-r --reference") {
			e.read(name)
		}
		e.writeAll(args.Operands, Write{Append: e.Program != "touch" && args.Has("-a --append"), Overwrite: e.empties(args)})
	case "mkdir":
		e.writeAll(args.Operands, Write{Folder: true})
		// mkdir -p new/../x also makes new.
		e.Plain = e.Plain && !slices.ContainsFunc(e.Writes, func(w Write) bool { return strings.Contains(w.Path, separator+"..") })
	case "rmdir":
		e.writeAll(args.Operands, Write{Folder: true, Remove: true})
	case "rm", "unlink", "rimraf":
		recursive := args.Has("-r -R --recursive") || e.Program == "rimraf"
		for _, name := range args.Operands {
			if e.write(name, Write{Remove: true, Tree: recursive}); recursive {
				e.deleteThroughLink(name)
			}
		}
	case "install":
		if args.Has("-d --directory") {
			e.writeAll(args.Operands, Write{Folder: true})
		} else {
			e.transfer(args, false, false)
		}
	case "cp", "ln":
		e.transfer(args, e.Program == "cp" && args.Has("-a -r -R --archive --recursive"), false)
	case "mv":
		e.transfer(args, true, true)
	case "rsync":
		e.rsync(args)
	case "find":
		if args.Has("-delete") {
			e.WritesUnknown = true // the search may not list them all
			found, complete := e.disk.find(e.in, e.Args)
			if !complete {
				e.mayWrite(Word{shape: findShape(e.Args)}, PossibleWrite{})
				e.deleteFound(e.in, e.Args)
			}
			for _, name := range found {
				e.write(name, Write{Remove: true, Folder: hasType(e.in.enter(name).path, fs.ModeDir)})
			}
		}
	}
}

// empties reports whether touch, truncate, shred, sponge or tee drops what its files hold.
func (e effects) empties(args Arguments) bool {
	size, _ := args.Last("-s --size")
	return e.Program == "shred" || e.Program == "tee" && !args.Has("-a --append") ||
		e.Program == "truncate" && !anyof.Prefix(size.Text, "+", ">", "%")
}

// editors covers the programs that write only when told to.
func (e effects) editors(args Arguments) {
	switch e.Program {
	case "sed", "gsed":
		if !args.Has("-i -I --in-place") {
			return
		}
		// BSD sed takes the backup suffix as a word of its own.
		if i := slices.Index(e.Args, known("-i")); i >= 0 && i+1 < len(e.Args) && isBackupSuffix(e.Args[i+1].Text) {
			if without := OptionsOf("sed").Read(slices.Delete(slices.Clone(e.Args), i+1, i+2)); len(without.Operands) > 0 {
				args = without
			}
		}
		e.inPlace(args, "-e -f --expression --file")
	case "perl", "ruby":
		if args.Has("-i") {
			e.inPlace(args, "-e -E")
		}
	case "awk", "gawk":
		if slices.Contains(args.Values("-i --include"), known("inplace")) {
			e.inPlace(args, "-f")
		}
	case "dd":
		e.dd(args.Operands)
	case "sort":
		for _, name := range args.Values("-o --output") {
			e.outputs([]Word{name}, Write{Overwrite: !slices.Contains(args.Operands, name)})
		}
	case "curl":
		e.outputs(args.Values("-c -D --cookie-jar --dump-header"), Write{})
		e.within(args.Values("--output-dir")).download(args, "-o --output", args.Has("-O --remote-name"))
	case "wget":
		e.outputs(args.Values("-a -o --output-file"), Write{})
		if !args.Has("-O --output-document") {
			e = e.within(args.Values("-P --directory-prefix"))
		}
		e.download(args, "-O --output-document", !args.Has("-O --output-document --spider"))
	case "patch":
		switch e = e.within(args.Values("-d --directory")); {
		case args.Has("--dry-run"):
		case args.Has("-o --output"):
			e.outputs(args.Values("-o --output"), Write{})
		case len(args.Operands) > 0:
			e.write(args.Operands[0], Write{})
		default:
			e.WritesUnknown = true
			e.mayWriteInside(known("."), PossibleWrite{})
		}
	}
}

func isBackupSuffix(text string) bool {
	return text == "" || text == "~" || text[0] == '.' && !strings.ContainsAny(text, "/ ")
}

// inPlace writes the operands, of which the first is the script unless an option gave that.
func (e effects) inPlace(args Arguments, scriptOptions string) {
	if !args.Has(scriptOptions) && len(args.Operands) > 0 {
		args.Operands = args.Operands[1:]
	}
	e.writeAll(args.Operands, Write{})
}

func (e effects) download(args Arguments, output string, namedByURL bool) {
	e.outputs(args.Values(output), Write{Overwrite: true})
	for _, url := range args.Operands {
		address, _, _ := strings.Cut(url.Text, "?")
		if namedByURL && strings.Contains(address, "://") {
			e.write(Word{Text: path.Base(address), Known: url.Known}, Write{Overwrite: e.Program == "curl"})
		}
		if namedByURL && !url.Known {
			e.mayWriteInside(known("."), PossibleWrite{})
		}
	}
}

func (e effects) within(dirs []Word) effects {
	for _, dir := range dirs {
		e.in = e.in.enter(dir)
	}
	return e
}

func isDevice(name Word) bool {
	return anyof.Word(name.Text, "/dev/null /dev/stdin /dev/stdout /dev/stderr /dev/tty") ||
		strings.HasPrefix(name.Text, "/dev/fd/") && isDescriptor(name.Text[len("/dev/fd/"):]) ||
		!name.Known && strings.HasPrefix(name.Text, ">(")
}

func (e effects) read(name Word) {
	if path, ok := e.in.locate(name); !ok {
		e.Plain = false
	} else if !isDevice(name) {
		e.Reads = append(e.Reads, path)
	}
}

// outputs writes files that options name, where - is the standard output.
func (e effects) outputs(names []Word, how Write) {
	e.writeAll(slices.DeleteFunc(names, func(name Word) bool { return name.Text == "-" }), how)
}

func (e effects) writeAll(names []Word, how Write) {
	for _, name := range names {
		e.write(name, how)
	}
}

// write records a change to the named file. Tree is kept only if that is a folder.
func (e effects) write(name Word, how Write) {
	if isDevice(name) && !how.Remove {
		return
	}
	path, ok := e.in.locate(name)
	if !ok {
		e.Plain, e.WritesUnknown = false, true
		if !how.Folder && how.Restores == "" {
			e.mayWrite(name, PossibleWrite{})
		}
		// An unknown file that output goes to is nearly always a new one.
		if e.Program != "git" && !how.Folder && !how.Transfer && (how.Remove || how.Overwrite && anyof.Word(e.Program, "shred truncate")) {
			e.deleteUnknown(name)
		}
		return
	}
	how.Path, how.Tree = path, how.Tree && (e.disk.isFolder(path) || isFolder(path))
	e.record(how)
}

func (e effects) record(write Write) {
	// Callers resolve symlinks, and would judge the target where it is the link that goes.
	if write.Remove && isLink(write.Path) {
		e.Plain = false
	}
	e.Writes = append(e.Writes, write)
	e.disk.record(write)
}

package shell

import (
	"path"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
)

// Transfer is the copying or moving of one file or folder.
type Transfer struct {
	From, To  string // absolute; "" if only the shell knows, and From also for another host or a new symlink
	Move      bool
	Recursive bool
	Packs     bool // To is one file that holds From among other things, as after tar or cat
	Keeps     bool // what is at To stays, or gets a backup: cp -n, mv -b
	IfNewer   bool // it overwrites only older files
	Mirrors   bool // what is at To and not at From goes: rsync --delete
	// Excludes are globs for what it leaves out: for a name, or for a path from the top.
	Excludes []string
}

// transfer covers cp, mv, ln and their like: sources, then a destination that may be a folder.
func (e effects) transfer(args Arguments, recursive, move bool) {
	sources, targets := args.Operands, args.Values("-t --target-directory")
	intoFolder := len(targets) > 0
	switch {
	case intoFolder:
	case len(sources) > 1:
		sources, targets = sources[:len(sources)-1], sources[len(sources)-1:]
	case e.Program == "ln":
		targets = []Word{known(".")}
	default:
		e.Plain, e.WritesUnknown = false, e.WritesUnknown || !join(sources).Known
		return
	}
	target := targets[len(targets)-1]
	to, located := e.in.locate(target)
	if args.Has("-S --suffix") || isDevice(target) || e.disk.dependsOnEarlier(to) {
		e.Plain = false
	}
	how := e.transferOptions(args)
	how.Move, how.Recursive = move, recursive
	if !args.Has("-T --no-target-directory") && (e.Program != "ln" || !args.Has("-n")) {
		intoFolder = intoFolder || len(sources) > 1 || e.disk.isFolder(to)
	}
	for _, source := range sources {
		from, ok := e.in.locate(source)
		if !move && e.Program == "cp" {
			e.read(source)
		}
		isTree := ok && recursive && e.disk.isFolder(from)
		into := intoFolder || !isTree && strings.HasSuffix(target.Text, "/")
		how.From, how.To = from, ""
		switch base := path.Base(source.Text); {
		case isDevice(target):
			how.To = to
		case !located || into && !source.Known:
			e.Plain, e.WritesUnknown = false, true
			if into {
				e.mayWriteInside(target, PossibleWrite{})
			} else {
				e.mayWrite(target, PossibleWrite{})
			}
		case into && base != "." && base != "..":
			how.To = child(to, base)
			e.copyTo(from, how.To, isTree)
		default:
			how.To = to
			e.copyTo(from, to, isTree)
		}
		if move {
			e.write(source, Write{Remove: true, Tree: true, Transfer: true})
		}
		if anyof.Word(e.Program, "cp ln") && args.Has("-s --symbolic --symbolic-link") || e.Program == "rsync" && isRemote(source) {
			how.From = ""
		}
		e.Transfers = append(e.Transfers, how)
	}
}

func (e effects) transferOptions(args Arguments) Transfer {
	if e.Program == "rsync" {
		return Transfer{
			Keeps: args.Has("-b --backup --ignore-existing"), IfNewer: args.Has("-u --update"), Excludes: Texts(args.Values("--exclude")),
			Mirrors: args.Has("--del --delete --delete-after --delete-before --delete-delay --delete-during --delete-excluded"),
		}
	}
	needsForce := e.Program == "ln" || e.Program == "git"
	return Transfer{
		Keeps:   args.Has("-b --backup --no-clobber") || e.Program != "ln" && args.Has("-n") || needsForce && !args.Has("-f --force"),
		IfNewer: args.Has("-u --update"),
	}
}

// pack records that the named files and folders are stored in the file at the absolute path to.
func (e effects) pack(names []Word, to string, excludes []Word) {
	for _, name := range names {
		if from, ok := e.in.locate(name); ok && name.Text != "-" {
			e.Transfers = append(e.Transfers, Transfer{From: from, To: to, Recursive: true, Packs: true, Excludes: Texts(excludes)})
		}
	}
}

// concatenate covers cat with its output sent to a file.
func (e effects) concatenate(names []Word) {
	if len(names) == 0 && e.Input != nil && e.Input.File != "" {
		names = []Word{known(e.Input.File)}
	}
	e.pack(names, e.Output.File, nil)
}

func (e effects) dd(operands []Word) {
	var input []Word
	whole, appends := true, false
	for _, operand := range operands {
		if strings.HasPrefix(operand.Text, "if=") {
			input = []Word{operand.after("if=")}
		}
		whole = whole && !anyof.Prefix(operand.Text, "count=", "skip=")
		appends = appends || operand.Text == "oflag=append"
	}
	for _, operand := range operands {
		if strings.HasPrefix(operand.Text, "of=") {
			e.write(operand.after("of="), Write{Overwrite: !appends})
			if to, ok := e.in.locate(operand.after("of=")); ok && whole {
				e.pack(input, to, nil)
			}
		}
	}
}

// copyTo records what appears at to when from is copied or moved there.
func (e effects) copyTo(from, to string, isTree bool) {
	if !isTree {
		// A later command could write through a link that this one puts in place.
		e.Plain = e.Plain && !isLink(from) && !isLink(to)
		e.record(Write{Path: to, Transfer: true})
		return
	}
	var writes []Write
	if !e.collect(from, to, &writes) {
		e.Plain = false
		writes = append(writes, Write{Path: to, Tree: true})
	}
	for _, write := range writes {
		write.Transfer = true
		e.record(write)
	}
}

// collect lists the copies of what is at from, and reports whether the list is complete.
func (e effects) collect(from, to string, writes *[]Write) bool {
	if len(*writes) >= maxCopied {
		return false
	}
	fromLink := isLink(from)
	e.Plain = e.Plain && !fromLink && !isLink(to)
	if fromLink || !e.disk.isFolder(from) {
		*writes = append(*writes, Write{Path: to})
		return true
	}
	names, ok := e.disk.list(from)
	if ok && len(names) == 0 {
		*writes = append(*writes, Write{Path: to, Folder: true})
	}
	return ok && !slices.ContainsFunc(names, func(name string) bool {
		return !e.collect(child(from, name), child(to, name), writes)
	})
}

func isRemote(name Word) bool { return strings.Contains(name.Text, ":") }

func (e effects) rsync(args Arguments) {
	last := len(args.Operands) - 1
	if last < 1 || args.Has("-n --dry-run") || isRemote(args.Operands[last]) {
		return
	}
	operands := slices.Clone(args.Operands)
	for i := range last {
		if strings.HasSuffix(operands[i].Text, "/") {
			operands[i].Text += "." // the folder's contents
		}
	}
	if args.Has("--delete") && strings.HasSuffix(operands[0].Text, "/.") {
		e.mayWriteInside(operands[last], PossibleWrite{})
	}
	// Its other options mean something else than those of cp.
	args.Operands, args.Options = operands, slices.DeleteFunc(slices.Clone(args.Options), func(o Option) bool { return anyof.Word(o.Name, "-S -T -t") })
	e.transfer(args, args.Has("-a -r --archive --recursive"), false)
}

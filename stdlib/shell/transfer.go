package shell

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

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
		switch base := path.Base(source.Text); {
		case isDevice(target):
		case !located || into && !source.Known:
			e.Plain, e.WritesUnknown = false, true
			if into {
				e.mayWriteInside(target, PossibleWrite{})
			} else {
				e.mayWrite(target, PossibleWrite{})
			}
		case into && base != "." && base != "..":
			e.copyTo(from, child(to, base), isTree)
		default:
			e.copyTo(from, to, isTree)
		}
		if move {
			e.write(source, Write{Remove: true, Tree: true})
		}
	}
}

// copyTo records what appears at to when from is copied or moved there.
func (e effects) copyTo(from, to string, isTree bool) {
	if !isTree {
		// A later command could write through a link that this one puts in place.
		e.Plain = e.Plain && !hasType(from, fs.ModeSymlink) && !hasType(to, fs.ModeSymlink)
		e.record(Write{Path: to})
		return
	}
	var writes []Write
	if !e.collect(from, to, &writes) {
		e.Plain = false
		writes = append(writes, Write{Path: to, Tree: true})
	}
	for _, write := range writes {
		e.record(write)
	}
}

// collect lists the copies of what is at from, and reports whether the list is complete.
func (e effects) collect(from, to string, writes *[]Write) bool {
	if len(*writes) >= maxCopied {
		return false
	}
	isLink := hasType(from, fs.ModeSymlink)
	e.Plain = e.Plain && !isLink && !hasType(to, fs.ModeSymlink)
	if isLink || !e.disk.isFolder(from) {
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

func (e effects) rsync(args Arguments) {
	last := len(args.Operands) - 1
	if last < 1 || args.Has("-n --dry-run") || strings.Contains(args.Operands[last].Text, ":") {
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
	e.transfer(Arguments{Operands: operands}, args.Has("-a -r --archive --recursive"), false)
}

package shell

import (
	"path"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
)

// fileCmdlet follows one that works on paths.
func (p *psWalker) fileCmdlet(b boundCall) []Word {
	given := slices.Concat(b.values["path"], b.values["literalpath"])
	if len(given) > 0 {
		// Env: and HKLM: are drives too, but hold no files.
		if drive, _, found := strings.Cut(given[0].Text, ":"); found && len(drive) > 1 && !strings.ContainsAny(drive, `$/\`) {
			return p.otherDrive(b, given)
		}
	}
	switch b.cmdlet {
	case "get-childitem":
		p.run(b.Command, slices.Concat(b.command("ls", "recurse", "-R"), p.paths(b))...)
		return p.children(b)
	case "get-item", "resolve-path":
		p.run(b.Command, slices.Concat(literals("ls -d"), p.paths(b))...)
		return items(b.folder(), p.paths(b))
	case "test-path":
		return p.run(b.Command, slices.Concat(literals("test -e"), p.paths(b))...)
	case "get-content":
		for _, name := range p.paths(b) {
			if file, ok := b.folder().locate(name); ok {
				p.loaded[file] = true
			}
		}
		return p.runOn(b, literals("cat"))
	case "select-string":
		return p.selectString(b)
	case "new-item", "mkdir":
		return p.newItem(b)
	case "tee-object":
		p.tee(b)
		return b.piped
	}
	p.changeFiles(b)
	return nil
}

// changeFiles follows the cmdlets that put out nothing.
func (p *psWalker) changeFiles(b boundCall) {
	destination := p.path(last(slices.Concat(b.values["destination"], b.values["destinationpath"])))
	move := literals("mv -n")
	if b.has("force") || b.name.Text == "mv" {
		move = literals("mv")
	}
	switch b.cmdlet {
	case "set-location":
		p.run(b.Command, slices.Concat(literals("cd"), p.paths(b))...)
	case "push-location":
		p.run(b.Command, known("pushd"), last(p.paths(b)))
	case "remove-item":
		argv := append(b.command("rm", "recurse", "-r"), b.command("", "force", "-f")...)
		if b.has("recurse") && b.has("include") {
			b.values["force"] = nil
			p.run(b.Command, append(argv, p.children(b)...)...)
			return
		} else if b.has("recurse") {
			delete(b.values, "filter") // it does not spare what is in a folder
		}
		p.runOn(b, argv)
	case "copy-item":
		p.runOn(b, b.command("cp", "recurse", "-r"), destination)
	case "move-item":
		p.runOn(b, move, destination)
	case "rename-item":
		for _, from := range p.paths(b) {
			name := slashed(joinWith(b.values["newname"], " "))
			folder, _ := path.Split(strings.TrimSuffix(from.shapeOrText(), "/"))
			if !strings.Contains(name.Text, "/") {
				name = concat([]Word{{Text: folder, Known: from.Known, shape: folder}, name})
			}
			p.run(b.Command, slices.Concat(literals("mv -n -T"), operands(from, name))...)
		}
	case "clear-content":
		p.runOn(b, literals("truncate -s 0"))
	case "set-content", "add-content", "out-file", "export-csv":
		for _, file := range p.paths(b) {
			p.store(b, file)
		}
	case "expand-archive":
		p.runOn(b, literals("unzip"), known("-d"), destination)
	case "compress-archive":
		p.runOn(b, append(literals("zip -r"), destination))
	default:
		p.run(b.Command, known(b.cmdlet))
	}
}

func literals(text string) (words []Word) {
	for field := range strings.FieldsSeq(text) {
		words = append(words, known(field))
	}
	return words
}

// command returns a program's name, and an option if a switch is on.
func (b boundCall) command(program, parameter, option string) []Word {
	if b.has(parameter) {
		program += " " + option
	}
	return literals(program)
}

// operands keeps names that start with a dash from being read as options.
func operands(names ...Word) []Word {
	for i, name := range names {
		if name.Known && strings.HasPrefix(name.Text, "-") && name.Text != "-" {
			names[i].Text = "./" + name.Text
		}
	}
	return names
}

// runOn runs a program on the cmdlet's paths, if there are any.
func (p *psWalker) runOn(b boundCall, before []Word, after ...Word) []Word {
	paths := p.paths(b)
	if len(paths) == 0 {
		return p.run(b.Command, known("true"))
	}
	return p.run(b.Command, slices.Concat(before, paths, after)...)
}

// paths returns the files that a cmdlet is given by -Path, -LiteralPath or a pipe.
func (p *psWalker) paths(b boundCall) (paths []Word) {
	for _, name := range b.values["path"] {
		paths = append(paths, p.expandPath(b, p.path(name))...)
	}
	for _, name := range b.values["literalpath"] {
		paths = append(paths, p.path(name))
	}
	if !b.has("path") && !b.has("literalpath") && !anyof.Word(b.cmdlet, "out-file export-csv tee-object") {
		for _, name := range b.piped {
			if name.isItem || b.cmdlet != "select-string" {
				paths = append(paths, p.path(name))
			}
		}
	}
	if b.cmdlet != "get-childitem" {
		paths = p.selected(b, paths)
	}
	return operands(paths...)
}

// expandPath returns what the wildcards of a -Path match. On Windows, .git is hidden and other dot files are not.
func (p *psWalker) expandPath(b boundCall, name Word) []Word {
	if anyof.Word(b.cmdlet, "new-item mkdir") {
		return []Word{name}
	}
	// Brackets that match nothing were meant as they stand, and PowerShell may take them so.
	how := globbing{dotFiles: true, anyCase: true, mayVanish: strings.ContainsAny(name.Text, "*?")}
	return slices.DeleteFunc(p.expand(name, how), func(match Word) bool {
		return match != name && path.Base(match.Text) == ".git" && !b.has("force")
	})
}

// selected applies -Filter, -Include and -Exclude to the names of files.
func (p *psWalker) selected(b boundCall, paths []Word) []Word {
	if !p.spendOnPaths(b, len(paths)) {
		return nil
	}
	matches := func(parameter string, file Word, unclear bool) bool {
		return slices.ContainsFunc(b.values[parameter], func(pattern Word) bool {
			return !pattern.Known && unclear || isNamed(file, pattern.Text)
		})
	}
	return slices.DeleteFunc(paths, func(file Word) bool {
		return file.Known && (b.has("filter") && !matches("filter", file, true) || b.has("include") && !matches("include", file, true) ||
			b.has("exclude") && matches("exclude", file, false))
	})
}

func isNamed(file Word, pattern string) bool {
	return globbing{dotFiles: true, anyCase: true}.matches(pattern, path.Base(file.Text))
}

func (p *psWalker) selectString(b boundCall) []Word {
	argv := b.command("grep", "quiet", "-q")
	for _, pattern := range b.values["pattern"] {
		argv = append(argv, known("-e"), pattern)
	}
	if b.has("inputobject") {
		b.Stdin = new(lines(b.values["inputobject"]))
	}
	p.run(b.Command, append(argv, p.paths(b)...)...)
	return []Word{{}}
}

func (p *psWalker) newItem(b boundCall) []Word {
	paths := p.paths(b)
	if len(paths) == 0 {
		paths = literals(".")
	}
	kind := strings.ToLower(joinWith(b.values["itemtype"], "").Text)
	for i := range paths {
		if b.has("name") {
			paths[i] = slashed(joinWith(append(paths[i:i+1:i+1], b.values["name"]...), "/"))
		}
		switch {
		case b.cmdlet == "mkdir" || anyof.Prefix(kind, "d", "c"): // directory or container
			p.run(b.Command, append(literals("mkdir -p"), paths[i])...)
		case anyof.Prefix(kind, "s", "j", "h"): // a symbolic link, a junction or a hard link
			p.run(b.Command, append(b.command("ln -s -T", "force", "-f"), p.path(last(b.values["value"])), paths[i])...)
		case b.has("force"):
			b.values["nonewline"] = nil
			p.store(b, paths[i])
		default: // it leaves a file alone that is there
			p.run(b.Command, known("touch"), paths[i])
		}
	}
	return items(b.folder(), paths)
}

// store records the writing of a file as cat > FILE.
func (p *psWalker) store(b boundCall, file Word) {
	objects := slices.Concat(b.values["value"], b.values["inputobject"], b.piped)
	switch {
	case b.cmdlet == "export-csv":
		b.Stdin = &Word{}
	case b.has("nonewline") || len(objects) == 0:
		b.Stdin = new(concat(objects))
	default:
		b.Stdin = new(lines(objects))
	}
	if b.Input == nil {
		b.Input = &Stream{} // as from echo, so that a single line is not taken for an edit
	}
	b.Writes = slices.Clip(b.Writes)
	p.redirect(&b.Command, "", b.cmdlet == "add-content" || b.has("append"), []Word{file})
	p.run(b.Command, known("cat"))
}

func (p *psWalker) tee(b boundCall) {
	b.Stdin = asInput(b.piped)
	p.run(b.Command, append(b.command("tee", "append", "-a"), p.paths(b)...)...)
	for _, name := range b.values["variable"] {
		p.plain = false
		p.setVariable(name.Text, b.piped, b.fromInput())
	}
}

// otherDrive follows a cmdlet on paths that are no files. Of those, only the environment is known.
func (p *psWalker) otherDrive(b boundCall, paths []Word) []Word {
	p.plain = false
	for _, path := range paths {
		text, isEnv := envName(path.Text)
		switch name := (Word{Text: text, Known: path.Known}); {
		case !isEnv:
			p.run(b.Command, append([]Word{known(b.cmdlet)}, path)...)
		case anyof.Word(b.cmdlet, "remove-item set-item set-content new-item"):
			p.export(b.Command, name, b.values["value"])
		case b.cmdlet == "test-path":
			p.run(b.Command, known("test"), known("-v"), name)
		case text == "" || hasWildcard(text):
			p.run(b.Command, known("env"))
		default:
			p.run(b.Command, known("printenv"), name)
		}
	}
	return []Word{{}}
}

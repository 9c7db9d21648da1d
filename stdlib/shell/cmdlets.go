package shell

import (
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	ps "planhooks/stdlib/shell/powershell"
)

// cmdlet records the commands of bash that do what a cmdlet does.
func (p *psWalker) cmdlet(b boundCall) []Word {
	switch {
	case b.filter != "":
		return p.filter(b)
	case b.has("whatif"):
		return p.echo(b.Command, nil)
	}
	switch b.cmdlet {
	case "write-output", "write-host":
		if b.cmdlet == "write-host" {
			b.Output = nil
		}
		if values := slices.Concat(b.values["inputobject"], b.values["object"]); len(values) > 0 || b.Input == nil {
			return p.echo(b.Command, values)
		}
		p.run(b.Command, known("cat"))
		return b.piped
	case "out-null":
		b.Output = &Stream{}
		p.run(b.Command, known("cat"))
		return nil
	case "get-location":
		return p.run(b.Command, known("pwd"))
	case "new-temporaryfile":
		return p.run(b.Command, known("mktemp"))
	case "pop-location":
		p.run(b.Command, known("popd"))
		return nil
	case "join-path":
		return p.joinPath(b)
	case "invoke-webrequest", "invoke-restmethod":
		argv := append([]Word{known("curl")}, b.values["uri"]...)
		for _, file := range b.values["outfile"] {
			argv = append(argv, known("-o"), p.path(file))
		}
		p.plain = false
		return p.run(b.Command, argv...)
	case "invoke-expression":
		b.Program = "eval"
		p.runAsCode(b.Command, nil, joinWith(append(b.values["command"], b.piped...), "\n"), PowerShell)
		return []Word{{}}
	case "start-process":
		p.startProcess(b)
		return []Word{{}}
	}
	return p.fileCmdlet(b)
}

func (p *psWalker) joinPath(b boundCall) (paths []Word) {
	for _, parent := range append(b.values["path"], b.piped...) {
		if !p.spendOnPaths(b, 1) {
			return nil
		}
		parts := slices.Concat([]Word{parent}, b.values["childpath"], b.values["additionalchildpath"])
		paths = append(paths, slashed(joinWith(parts, "/")))
	}
	return p.recordEcho(b.Command, paths)
}

// filter follows a cmdlet that passes on some of its input.
func (p *psWalker) filter(b boundCall) []Word {
	if len(b.Substitutions) > 0 {
		b.Stdin = &Word{} // as in ConvertTo-Json $x
	}
	p.run(b.Command, known(b.filter))
	switch {
	case len(b.piped) == 0:
	case b.cmdlet == "sort-object", b.cmdlet == "foreach-object" && len(b.args) == 1 && anyof.Word(strings.ToLower(b.args[0].node.Text), sameValueMembers):
		return b.piped
	case b.cmdlet == "where-object", b.cmdlet == "select-object":
		return p.someOf(b.piped, nameTestOf(b))
	}
	return []Word{{}}
}

// staticCalls gives the cmdlet for a method of .NET, with the parameters that its arguments stand for.
var staticCalls = [...]struct{ methods, cmdlet, parameters string }{
	{"io.file::writealltext io.file::writealllines io.file::writeallbytes", "set-content", "literalpath value"},
	{"io.file::appendalltext io.file::appendalllines", "add-content", "literalpath value"},
	{"io.file::readalltext io.file::readalllines io.file::readlines", "get-content", "literalpath"},
	{"io.file::delete io.directory::delete", "remove-item", "literalpath recurse"},
	{"io.file::copy", "copy-item", "literalpath destination"},
	{"io.file::move io.directory::move", "move-item", "literalpath destination force"},
	{"io.directory::createdirectory", "mkdir", "path"},
	{"environment::setenvironmentvariable", "set-item", "literalpath value"},
}

// static follows [Type]::Method(…).
func (p *psWalker) static(call *ps.Node) []Word {
	method, flows := strings.TrimPrefix(call.Parts[0].Text, "system.")+"::"+call.Text, p.expanded
	p.expanded = expansions{}
	defer func() { p.addExpansions(flows) }()
	args := p.valueOf(call.Body)
	if anyof.Word(method, "io.path::gettemppath io.path::gettempfilename") {
		return []Word{{shape: tempShape}}
	}
	for _, row := range staticCalls {
		if !anyof.Word(method, row.methods) || len(args) == 0 {
			continue
		}
		b := boundCall{cmdlet: row.cmdlet, values: map[string][]Word{}}
		b.Command = p.command(p.at)
		p.takeExpansions(&b.Command)
		b.Input, b.Output = nil, &Stream{}
		if b.cmdlet == "set-item" {
			args[0] = concat([]Word{known("env:"), args[0]})
		} else {
			b.Dir, b.DirUnknown, b.DirTemp = p.start.path, p.start.unknown, p.start.temp
		}
		for i, name := range strings.Fields(row.parameters) {
			if i < len(args) && args[i].Text != "false" {
				b.values[name] = args[i : i+1]
			}
		}
		if strings.HasSuffix(method, "text") {
			b.values["nonewline"] = nil
		} else if strings.HasSuffix(method, "lines") {
			b.values["value"] = args[1:]
		}
		output := p.fileCmdlet(b)
		p.expanded = expansions{streams: []*Stream{b.Output}}
		return output
	}
	return []Word{{}}
}

package shell

import (
	"encoding/base64"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"planhooks/stdlib/anyof"
	ps "planhooks/stdlib/shell/powershell"
)

// childPowerShell follows the code that pwsh or powershell is given.
func (w *walker) childPowerShell(c Command) {
	w.plain = false
	start := c
	for i := 0; i <= len(c.Args); i++ {
		var text Word
		switch option, rest := powerShellOption(c.Args[i:]); {
		case option == "workingdirectory" && len(rest) > 0:
			to := c.folder().enter(slashed(rest[0]))
			start.Dir, start.DirUnknown, start.DirTemp = to.path, to.unknown, to.temp
			fallthrough
		case anyof.Word(option, powerShellValues):
			i++
			continue
		case option == "encodedcommand" && len(rest) > 0:
			text = decodeCommand(rest[0])
		case option != "" && option != "command" && option != "file":
			continue
		case c.Stdin != nil && (len(rest) == 0 || rest[0].Text == "-"):
			text = *c.Stdin
		case option == "command" || option == "" && c.Program == "powershell": // pwsh takes a file's name there
			text = asCode(rest...)
		}
		w.childProcess(start, nil, func() { w.runAsCode(c, c.Args[:i], text, PowerShell) })
		return
	}
}

// powerShellValues are the options of pwsh with a value that does not matter here.
const powerShellValues = "executionpolicy windowstyle inputformat outputformat configurationname settingsfile version"

// powerShellOption spells out the option that args start with, and returns what follows it.
func powerShellOption(args []Word) (name string, rest []Word) {
	if len(args) == 0 || len(args[0].Text) < 2 || args[0].Text[0] != '-' {
		return "", args
	}
	given := strings.ToLower(strings.TrimLeft(args[0].Text, "-"))
	const all = "command file encodedcommand=ec executionpolicy=ep windowstyle workingdirectory=wd interactive inputformat=if outputformat=of " + powerShellValues
	for names := range strings.FieldsSeq(all) {
		if strings.Contains("="+names, "="+given) {
			name, _, _ = strings.Cut(names, "=")
			return name, args[1:]
		}
	}
	return "-", args[1:]
}

// decodeCommand reads the value of -EncodedCommand.
func decodeCommand(encoded Word) Word {
	data, err := base64.StdEncoding.DecodeString(encoded.Text)
	text, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder().Bytes(data)
	if err != nil {
		return Word{}
	}
	return known(string(text))
}

// childCmd follows the text after cmd /c. Git Bash needs that option as //c.
func (w *walker) childCmd(c Command) {
	w.plain = false
	at := slices.IndexFunc(c.Args, func(arg Word) bool { return anyof.Word(strings.ToLower(arg.Text), "/c //c /k") })
	if at < 0 {
		return
	}
	args := slices.Clone(c.Args[at+1:])
	for i, arg := range args {
		if len(args) > 1 && arg.Known && strings.Contains(arg.Text, " ") {
			args[i] = singleQuoted(arg)
		}
	}
	w.childProcess(c, nil, func() { w.runAsCode(c, c.Args[:at+1], concat([]Word{known("& "), asCode(args...)}), cmdExe) })
}

func singleQuoted(word Word) Word {
	if word.Known {
		word.Text = "'" + strings.ReplaceAll(word.Text, "'", "''") + "'"
	}
	return word
}

// withoutCmdSwitches turns the /s of rmdir and del into -Recurse, and drops their other switches.
func withoutCmdSwitches(args []argument) (kept []argument) {
	for _, arg := range args {
		switch text := strings.ToLower(arg.node.Text); {
		case text == "/s":
			kept = append(kept, argument{node: &ps.Node{}, parameter: "recurse"})
		case len(text) != 2 || text[0] != '/':
			kept = append(kept, arg)
		}
	}
	return kept
}

// startProcess follows Start-Process, which joins its arguments to one text that the program splits again.
func (p *psWalker) startProcess(b boundCall) {
	b.Program = b.cmdlet
	for _, file := range slices.Concat(b.values["redirectstandardoutput"], b.values["redirectstandarderror"]) {
		p.redirect(&b.Command, "", false, []Word{file})
	}
	p.emit(b.Command)
	to := b.folder().enter(p.path(last(b.values["workingdirectory"])))
	b.Dir, b.DirUnknown, b.DirTemp = to.path, to.unknown, to.temp
	text := join(slices.Concat([]Word{known("&"), singleQuoted(last(b.values["filepath"]))}, b.values["argumentlist"]))
	p.withStreams(nil, b.Output, func() { p.childProcess(b.Command, nil, func() { p.runAsCode(b.Command, nil, text, cmdExe) }) })
}

package shell

import (
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
)

// cmdlet describes how one takes its arguments. The lists are in lower case and separated by spaces,
// and a = joins the other names of a parameter to its own.
type cmdlet struct {
	names      string // its own, then its aliases
	positional string // the parameters whose name may be left out, in order
	values     string // the others that take a value
	switches   string
	// filter is set if its parameters do not matter, and names the program that does as much with its input.
	filter string
}

const (
	literalPath = "literalpath=pspath=lp "
	selection   = literalPath + "filter include exclude "

	commonValues = "erroraction=ea warningaction=wa informationaction=infa progressaction=proga errorvariable=ev warningvariable=wv " +
		"informationvariable=iv outvariable=ov outbuffer=ob pipelinevariable=pv credential"
	commonSwitches = "verbose=vb debug=db whatif=wi confirm=cf"

	// alsoPrograms are aliases on Windows, and programs with options of their own elsewhere.
	alsoPrograms = "cat cp curl ls mkdir mv rm rmdir tee"
)

var cmdlets = [...]cmdlet{
	{names: "remove-item ri rm del erase rd rmdir", positional: "path", values: selection, switches: "recurse force"},
	{names: "copy-item cpi cp copy", positional: "path destination", values: selection + "fromsession tosession", switches: "recurse force container passthru"},
	{names: "move-item mi mv move", positional: "path destination", values: selection, switches: "force passthru"},
	{names: "rename-item rni ren", positional: "path newname", values: literalPath, switches: "force passthru"},
	{names: "new-item ni", positional: "path", values: "name itemtype=type value=target", switches: "force"},
	{names: "mkdir md", positional: "path", values: "name", switches: "force"},
	{names: "set-content", positional: "path value", values: selection + "encoding", switches: "nonewline force passthru asbytestream"},
	{names: "add-content ac", positional: "path value", values: selection + "encoding", switches: "nonewline force passthru asbytestream"},
	{names: "clear-content clc", positional: "path", values: selection, switches: "force"},
	{names: "out-file", positional: "path=filepath encoding", values: literalPath + "inputobject width", switches: "append nonewline force noclobber"},
	{names: "export-csv epcsv", positional: "path delimiter", values: literalPath + "inputobject encoding quotefields usequotes", switches: "append force notypeinformation"},
	{names: "tee-object tee", positional: "path=filepath", values: literalPath + "inputobject encoding variable", switches: "append"},
	{names: "get-content gc cat type", positional: "path", values: selection + "totalcount=first=head tail=last readcount encoding delimiter", switches: "raw force wait asbytestream"},
	{
		names: "select-string sls", positional: "pattern path", values: literalPath + "inputobject include exclude context encoding culture",
		switches: "quiet simplematch casesensitive notmatch allmatches list raw noemphasis",
	},
	{names: "get-childitem gci ls dir", positional: "path filter", values: literalPath + "include exclude depth attributes", switches: "recurse=r=s force name file=af directory=ad hidden"},
	{names: "get-item gi", positional: "path", values: selection, switches: "force"},
	{names: "set-item si", positional: "path value", values: selection, switches: "force passthru"},
	{names: "test-path", positional: "path", values: selection + "pathtype=type olderthan newerthan", switches: "isvalid"},
	{names: "resolve-path rvpa", positional: "path", values: literalPath + "relativebasepath", switches: "relative"},
	{names: "join-path", positional: "path childpath additionalchildpath", switches: "resolve"},
	{names: "get-location gl pwd", values: "psprovider psdrive stackname"},
	{names: "set-location sl cd chdir", positional: "path", values: literalPath + "stackname", switches: "passthru"},
	{names: "push-location pushd", positional: "path", values: literalPath + "stackname", switches: "passthru"},
	{names: "pop-location popd", values: "stackname", switches: "passthru"},
	{names: "expand-archive", positional: "path destinationpath", values: "literalpath", switches: "force passthru"},
	{names: "compress-archive", positional: "path destinationpath", values: "literalpath compressionlevel", switches: "force update passthru"},
	{names: "invoke-webrequest iwr curl", positional: "uri", values: "outfile method headers body contenttype timeoutsec", switches: "usebasicparsing"},
	{names: "invoke-restmethod irm", positional: "uri", values: "outfile method headers body contenttype timeoutsec", switches: "usebasicparsing"},
	{names: "write-output write echo", positional: "inputobject", switches: "noenumerate"},
	{names: "write-host", positional: "object=message", values: "separator foregroundcolor backgroundcolor", switches: "nonewline"},
	{names: "out-null", values: "inputobject"},
	{names: "new-temporaryfile"},
	{names: "invoke-expression iex", positional: "command"},
	{
		names: "start-process saps start", positional: "filepath=path argumentlist=args", switches: "wait nonewwindow passthru",
		values: "workingdirectory windowstyle verb environment redirectstandardinput redirectstandardoutput redirectstandarderror",
	},
	{names: "start-sleep sleep", filter: "sleep"},
	{names: "where-object where ?", filter: "grep"},
	{names: "select-object select", filter: "head"},
	{names: "sort-object sort", filter: "sort"},
	{names: "measure-object measure", filter: "wc"},
	{names: "foreach-object foreach %", filter: "cat"},
	{names: "compare-object compare", filter: "diff"},
	{names: "format-table ft", filter: "cat"},
	{names: "format-list fl", filter: "cat"},
	{names: "out-string", filter: "cat"},
	{names: "out-host oh", filter: "cat"},
	{names: "convertfrom-json", filter: "cat"},
	{names: "convertfrom-stringdata", filter: "cat"},
	{names: "convertto-json", filter: "cat"},
}

// boundCall is the invocation of a known cmdlet, with its arguments sorted by parameter.
type boundCall struct {
	invocation
	cmdlet string
	filter string
	values map[string][]Word // a switch that is on has none
}

func (b boundCall) has(parameter string) bool {
	_, ok := b.values[parameter]
	return ok
}

// spendOnPaths accounts for applying a cmdlet's other arguments to each of some paths, and reports whether the walk goes on.
func (p *psWalker) spendOnPaths(b boundCall, paths int) bool {
	each := 0
	for parameter, values := range b.values {
		if parameter != "path" && parameter != "literalpath" {
			each += size(values)
		}
	}
	if b.has("path") || b.has("literalpath") {
		each += size(b.piped)
	}
	return p.spend(paths * each)
}

// bind reports false if the name, in lower case, is that of no known cmdlet.
func (p *psWalker) bind(name string, call invocation) (b boundCall, ok bool) {
	if name == "sc" && !isServiceControl(call.args) {
		name = "set-content" // in Windows PowerShell 5.1
	}
	at := slices.IndexFunc(cmdlets[:], func(c cmdlet) bool { return anyof.Word(name, c.names) })
	if at < 0 || !call.name.Known {
		return b, false
	}
	if p.dialect == cmdExe {
		call.args = withoutCmdSwitches(call.args)
	}
	b = boundCall{invocation: call, filter: cmdlets[at].filter}
	b.cmdlet, _, _ = strings.Cut(cmdlets[at].names, " ")
	b.Written = []Word{known(b.cmdlet)}
	values, exact := cmdlets[at].bind(call.args)
	if !exact && anyof.Word(name, alsoPrograms) {
		return b, false
	}
	b.values, p.plain = values, p.plain && (exact || b.filter != "")
	for _, arg := range call.args {
		if full, _, _ := cmdlets[at].parameter(arg.parameter); arg.parameter != "" {
			b.Written = append(b.Written, known("-"+full))
		}
		for _, value := range arg.values {
			b.Written = append(b.Written, slashed(value))
		}
	}
	return b, true
}

// isServiceControl reports whether the arguments are those of the program sc.exe.
func isServiceControl(args []argument) bool {
	return len(args) == 0 || anyof.Word(strings.ToLower(args[0].node.Text), "query queryex qc start stop config create delete description failure")
}

// bind sorts arguments by parameter. It is exact if PowerShell would take them just so.
func (c cmdlet) bind(args []argument) (values map[string][]Word, exact bool) {
	values, exact = map[string][]Word{}, true
	var unnamed [][]Word
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if arg.parameter == "" {
			unnamed = append(unnamed, arg.values)
			continue
		}
		name, takesValue, ok := c.parameter(arg.parameter)
		switch {
		case !takesValue && len(arg.values) == 1 && anyof.Word(arg.values[0].Text, "false 0"):
		case takesValue && arg.node.Parts == nil && i+1 < len(args):
			i++
			values[name] = args[i].values
		default:
			values[name] = arg.values
		}
		// One letter with a value is rather a program's option, as in rm -i x.
		exact = exact && ok && (!takesValue || len(arg.parameter) > 1)
	}
	last := ""
	for names := range strings.FieldsSeq(c.positional) {
		name, _, _ := strings.Cut(names, "=")
		_, given := values[name]
		if _, literal := values["literalpath"]; len(unnamed) > 0 && !given && (name != "path" || !literal) {
			values[name], unnamed, last = unnamed[0], unnamed[1:], name
		}
	}
	if len(unnamed) > 0 {
		values[last], exact = slices.Concat(values[last], slices.Concat(unnamed...)), false
	}
	return values, exact
}

// parameter spells out the one that starts with the given text. It is not ok if there is none, or several.
func (c cmdlet) parameter(given string) (name string, takesValue, ok bool) {
	given = strings.ToLower(given)
	name, own, all := given, 0, 0
	for i, list := range [...]string{c.positional, c.values, c.switches, commonValues, commonSwitches} {
		for names := range strings.FieldsSeq(list) {
			full, _, _ := strings.Cut(names, "=")
			isSwitch, isCommon := i == 2 || i == 4, i > 2
			if strings.Contains("="+names+"=", "="+given+"=") {
				return full, !isSwitch, true
			} else if !strings.Contains("="+names, "="+given) {
				continue
			}
			if all++; all == 1 {
				name, takesValue = full, !isSwitch
			}
			if !isCommon {
				own++
			}
		}
	}
	return name, takesValue, all == 1 || own == 1
}

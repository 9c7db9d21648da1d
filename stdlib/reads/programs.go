package reads

import (
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/shell"
)

// reader describes programs that read the files among their operands, or else their input.
// The lists are words separated by spaces.
type reader struct {
	programs string
	prints   bool   // what it reads, or parts of that
	unless   string // the options with which it does not
	// script is set if the first operand is a pattern or a script, and holds the options that give that in its place.
	script string
}

var readers = [...]reader{
	{"cat tac nl head tail less more most bat batcat view zcat zless bzcat xzcat tr rev fold fmt pr expand unexpand column " +
		"paste join comm uniq cut strings od xxd hexdump hd base32 base64 basenc envsubst xargs tee xmllint plutil json.tool", true, "", ""},
	{"sort shuf iconv", true, "-o --output", ""},
	{"diff sdiff colordiff delta", true, "-q --brief", ""},
	{"grep egrep fgrep zgrep", true, "-c -l -L -q --count --files-with-matches --files-without-match --quiet --silent", "-e -f --file --regexp"},
	{"rg ag ack", true, "-c -l -q --count --count-matches --files --files-with-matches --files-without-match --quiet", "-e -f --file --files --regexp"},
	{"sed gsed", true, "-i -I --in-place", "-e -f --expression --file"},
	{"awk gawk mawk", true, "-i", "-f"},
	{"jq gojq yq", true, "-i --inplace", "-f --from-file"},
	{"openssl", true, "-noout -out -pubout", ""},
	{"source . wc cmp file cksum md5 md5sum shasum sha1sum sha256sum sha512sum", false, "", ""},
}

const (
	// echoPrograms print their arguments.
	echoPrograms = "echo printf"
	// envLoaders turn the text that they are given into variables, and envPrinters print all variables.
	envLoaders  = "source . eval export declare typeset"
	envPrinters = "env printenv set export declare typeset"
	// remoteRunners run a command in a container or on another machine.
	remoteRunners = "docker docker-compose podman kubectl ssh"
	// interpreters run code from the line, in which readCalls open a file and printCalls print.
	interpreters = "python python3 node bun deno ruby perl php"
	readCalls    = "open( Path( readFile( readFileSync( readTextFile( readTextFileSync( File.read( Bun.file( file_get_contents( dotenv_values("
	printCalls   = "print console. stdout puts echo"

	// gitPrinters show the content of the paths that they are given; git log only with one of gitPatches.
	gitPrinters  = "diff show blame annotate cat-file grep log"
	gitPatches   = "-p -u --patch"
	gitSummaries = "-e -s -t --check --name-only --name-status --no-patch --numstat --quiet --shortstat --stat"
	gitGrepLists = "-c -l -L -q --count --files-with-matches --name-only --quiet"
)

// read returns the words that name what a command reads, and whether it prints that.
func read(c shell.Command) (names []shell.Word, prints, isReader bool) {
	args := shell.OptionsOf(c.Program).Read(c.Args)
	at := slices.IndexFunc(readers[:], func(r reader) bool { return anyof.Word(c.Program, r.programs) })
	switch {
	case at >= 0:
	case c.Program == "dd":
		for _, operand := range args.Operands {
			if name, ok := strings.CutPrefix(operand.Text, "if="); ok {
				names = append(names, shell.Word{Text: name, Known: operand.Known})
			}
		}
		return names, !slices.ContainsFunc(args.Operands, func(w shell.Word) bool { return strings.HasPrefix(w.Text, "of=") }), true
	case anyof.Word(c.Program, "perl ruby") && args.Has("-n -p"):
		return args.Operands, !args.Has("-i"), true
	case anyof.Word(c.Program, interpreters):
		names, prints = readByCode(c, args)
		return names, prints, len(names) > 0
	default:
		return nil, false, false
	}
	r, script := readers[at], ""
	if names = args.Operands; r.script != "" && !args.Has(r.script) && len(names) > 0 {
		script, names = names[0].Text, names[1:]
	}
	switch {
	case c.Program == "yq" && script != "" && len(names) == 0 && c.Input == nil: // yq FILE
		names = args.Operands
	case anyof.Word(c.Program, "source ."):
		names = names[:min(len(names), 1)]
	case anyof.Word(c.Program, "tee xargs tr"):
		names = nil
	}
	return names, r.prints && !args.Has(r.unless) && !dropsValues(c.Program, args, script), true
}

// dropsValues recognises the usual ways to print only the names in a file of NAME=value lines, or the keys of a JSON file.
func dropsValues(program string, args shell.Arguments, script string) bool {
	option := func(names string) string {
		value, _ := args.Last(names)
		return value.Text
	}
	switch program {
	case "cut":
		return option("-d --delimiter") == "=" && option("-f --fields") == "1"
	case "awk", "gawk", "mawk":
		return option("-F") == "=" && strings.Contains(script, "print $1") && strings.Count(script, "$") == 1
	case "sed", "gsed":
		rest, hides := strings.CutPrefix(script+option("-e"), "s/=.")
		return hides && anyof.Prefix(rest, "*", "+", `\+`) && !strings.Contains(rest, "&")
	case "grep", "egrep", "rg":
		return args.Has("-o --only-matching") && strings.HasPrefix(script, "^") && !strings.Contains(script, ".") &&
			!strings.Contains(strings.TrimSuffix(strings.ReplaceAll(script, "[^=]", ""), "="), "=") && !strings.Contains(script, "[^#]")
	case "jq", "gojq", "yq":
		return anyof.Word(script, "keys keys[] length empty")
	}
	return false
}

// readByCode returns the files that code on the line opens by name, and whether it prints anything.
func readByCode(c shell.Command, args shell.Arguments) (names []shell.Word, prints bool) {
	code := strings.Join(shell.Texts(c.Args), " ")
	if c.Stdin != nil {
		code += c.Stdin.Text
	}
	for call := range strings.FieldsSeq(readCalls) {
		for _, rest := range strings.Split(code, call)[1:] {
			if rest == "" || rest[0] != '"' && rest[0] != '\'' {
				continue
			}
			name, after, _ := strings.Cut(rest[1:], rest[:1])
			if mode := strings.TrimLeft(after, `, "'`); !strings.HasPrefix(after, ",") || !anyof.Prefix(mode, "w", "a") {
				names = append(names, shell.Word{Text: name, Known: true})
			}
		}
	}
	return names, anyof.Part(code, strings.Fields(printCalls)...) || args.Has("-p")
}

// printedRemotely returns the bare names of the files in a remote command that ends in a plain cat.
func printedRemotely(c shell.Command) (names []string) {
	_, rest, _ := strings.Cut(" "+strings.Join(shell.Texts(c.Args), " "), " cat ")
	if strings.ContainsAny(rest, "|>;&") {
		return nil
	}
	for name := range strings.FieldsSeq(rest) {
		names = append(names, name[strings.LastIndexAny(name, `/\`)+1:])
	}
	return names
}

// readByGit returns the paths whose content a git command shows.
func readByGit(name string, args shell.Arguments) (names []shell.Word) {
	switch {
	case !anyof.Word(name, gitPrinters), name == "log" && !args.Has(gitPatches):
		return nil
	case name == "grep" && args.Has(gitGrepLists), name != "grep" && name != "blame" && args.Has(gitSummaries) && !args.Has(gitPatches):
		return nil
	case name == "grep" && !args.Has("-e -f") && len(args.Operands) > 0:
		return args.Operands[1:]
	}
	return args.Operands
}

package git

import (
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/shell"
)

// options are a subcommand's arguments, read as git reads them.
type options struct {
	flags    []flag
	operands []shell.Word
	dashes   int    // how many operands stand before "--"; -1 without it
	stray    string // the first flag that the spec lacks
}

type flag struct {
	name  string // the long name, with "no-" if it is negated
	value shell.Word
}

// parseOptions reads args by a spec such as "a,all m,message= S,gpg-sign? amend",
// where = marks a value and ? a value that may be attached.
func parseOptions(spec string, args []shell.Word) options {
	reader, longNames := shell.Options{Abbreviate: true}, map[string]string{}
	for item := range strings.FieldsSeq(spec + " h,help q,quiet v,verbose") {
		short, rest, hasShort := strings.Cut(item, ",")
		if !hasShort {
			rest = item
		}
		long := strings.TrimRight(rest, "=?")
		spellings := " --" + long
		longNames["--"+long], longNames["--"+negate(long)] = long, negate(long)
		if hasShort {
			longNames["-"+short], spellings = long, spellings+" -"+short
		}
		reader.Flags += " --" + negate(long)
		switch rest[len(long):] {
		case "=":
			reader.Values += spellings
		case "?":
			reader.Attached += spellings
		default:
			reader.Flags += spellings
		}
	}
	read := reader.Read(args)
	o := options{operands: read.Operands, dashes: read.Dashes}
	for _, option := range read.Options {
		// In -a$MORE the variable holds further flags, not a value.
		open := option.HasValue && !option.Value.Known && !anyof.Word(option.Name, reader.Values+reader.Attached)
		if name, ok := longNames[option.Name]; ok && !open {
			o.flags = append(o.flags, flag{name, option.Value})
		} else if o.stray == "" {
			o.stray = option.Name + option.Value.Text
		}
	}
	return o
}

func negate(name string) string {
	if plain, ok := strings.CutPrefix(name, "no-"); ok {
		return plain
	}
	return "no-" + name
}

// value returns the last use of any of the flags that no later negation has undone.
func (o options) value(names ...string) (value shell.Word, ok bool) {
	for _, f := range o.flags {
		if slices.Contains(names, f.name) {
			value, ok = f.value, true
		} else if slices.Contains(names, negate(f.name)) {
			value, ok = shell.Word{}, false
		}
	}
	return value, ok
}

func (o options) has(names ...string) bool {
	_, ok := o.value(names...)
	return ok
}

// pass spells out the flags for a run of git. Only those of a spec get this far.
func (o options) pass() []string {
	args := make([]string, len(o.flags))
	for i, f := range o.flags {
		if args[i] = "--" + f.name; f.value.Text != "" {
			args[i] += "=" + f.value.Text
		}
	}
	return args
}

// unclear returns why the arguments do not show which files the subcommand takes, or nil.
func (o options) unclear(subcommand string) error {
	if o.has("patch", "interactive", "pathspec-from-file") {
		return unpredictable("git %s picks its files from input that the line does not show", subcommand)
	}
	if o.stray != "" {
		return unpredictable("git %s has the option %s, whose effect is not known", subcommand, o.stray)
	}
	for _, word := range o.operands {
		if !word.Known {
			return unpredictable("only the running shell knows what %s stands for in git %s", word.Text, subcommand)
		}
	}
	return nil
}

func texts(words []shell.Word) []string {
	list := make([]string, len(words))
	for i, word := range words {
		list[i] = word.Text
	}
	return list
}

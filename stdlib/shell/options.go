package shell

import (
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
)

// Options describes how a program reads its arguments. Lists are names with their dashes,
// separated by spaces: "-m --message". An option that is not listed takes no value.
type Options struct {
	Values     string // options that take a value, attached or as the next word
	Attached   string // options whose optional value can only be attached: sed -i.bak
	Flags      string // options without a value, where abbreviations or a complete list matter
	Abbreviate bool   // an unambiguous start of a listed long option stands for it
	Negate     bool   // --no-x is an option too, and undoes --x
	SingleDash bool   // -race is one option, not four
	InOrder    bool   // the first operand ends the options
}

// Option is one option of a command. A cluster such as -rf gives one for each letter.
type Option struct {
	Name     string // with its dashes, and spelled out if it was abbreviated
	Value    Word
	HasValue bool
}

// Arguments are the words of a command, sorted into options and operands.
type Arguments struct {
	Options  []Option
	Operands []Word
	Dashes   int    // how many operands precede "--"; -1 if there is none
	Unlisted string // the first option that the lists lack, or whose letters only the shell knows: -a$MORE

	negate bool
}

// Read sorts args into options and operands.
func (o Options) Read(args []Word) Arguments {
	out := o.sort(args)
	for _, option := range out.Options {
		hidesMore := option.HasValue && !option.Value.Known && !anyof.Word(option.Name, o.Values) && !anyof.Word(option.Name, o.Attached)
		if hidesMore || !o.lists(option.Name) && (!o.Negate || !o.lists(negated(option.Name))) {
			out.Unlisted = option.Name + option.Value.Text
			break
		}
	}
	return out
}

func (o Options) sort(args []Word) Arguments {
	out := Arguments{Dashes: -1, negate: o.Negate}
	for i := 0; i < len(args); i++ {
		word := args[i]
		if !word.Known && strings.HasPrefix(word.Text, `"-`) {
			word.Text = word.Text[1:]
		}
		switch {
		case word.Text == "--":
			out.Dashes = len(out.Operands)
			out.Operands = append(out.Operands, args[i+1:]...)
			return out
		case len(word.Text) > 1 && word.Text[0] == '-':
			out.Options = o.appendOptions(out.Options, word)
			if last := &out.Options[len(out.Options)-1]; !last.HasValue && i+1 < len(args) && anyof.Word(last.Name, o.Values) {
				i++
				last.Value, last.HasValue = args[i], true
			}
		case o.InOrder:
			out.Operands = slices.Clip(args[i:])
			return out
		default:
			out.Operands = append(out.Operands, word)
		}
	}
	return out
}

// maxCluster is longer than any real run of short options.
const maxCluster = 64

func (o Options) appendOptions(options []Option, word Word) []Option {
	name, _, hasValue := strings.Cut(word.Text, "=")
	value := word.after(word.Text[:min(len(name)+1, len(word.Text))])
	if o.SingleDash && len(name) > 3 && name[1] == '-' {
		name = name[1:]
	}
	if word.Text[1] == '-' || o.SingleDash {
		return append(options, Option{o.spellOut(name), value, hasValue})
	}
	for i := 1; i < min(len(word.Text), maxCluster); i++ {
		name, rest := "-"+word.Text[i:i+1], word.Text[i+1:]
		if rest != "" && (anyof.Word(name, o.Values) || anyof.Word(name, o.Attached) || strings.IndexByte("=$\"'`", rest[0]) >= 0) {
			return append(options, Option{name, word.after(word.Text[:i+1]), true})
		}
		options = append(options, Option{Name: name})
	}
	return options
}

func (o Options) spellOut(name string) string {
	if !o.Abbreviate || o.lists(name) || o.Negate && o.lists(negated(name)) {
		return name
	}
	candidates := strings.Fields(o.Values + " " + o.Flags + " " + o.Attached)
	if o.Negate {
		for _, listed := range candidates {
			candidates = append(candidates, negated(listed))
		}
	}
	full := name
	for _, candidate := range candidates {
		if strings.HasPrefix(candidate, name) && candidate != full {
			if full != name {
				return name
			}
			full = candidate
		}
	}
	return full
}

// negated turns --x into --no-x and back. It is "" for a short option.
func negated(name string) string {
	if plain, ok := strings.CutPrefix(name, "--no-"); ok {
		return "--" + plain
	} else if plain, ok := strings.CutPrefix(name, "--"); ok {
		return "--no-" + plain
	}
	return ""
}

func (o Options) lists(name string) bool {
	return anyof.Word(name, o.Values) || anyof.Word(name, o.Flags) || anyof.Word(name, o.Attached)
}

// Has reports whether any of the options is present; names are separated by spaces.
func (a Arguments) Has(names string) bool {
	_, ok := a.Last(names)
	return ok
}

// Last returns the value of the last of the options, unless a later negation undoes it.
func (a Arguments) Last(names string) (value Word, ok bool) {
	for _, o := range slices.Backward(a.Options) {
		if anyof.Word(o.Name, names) {
			return o.Value, true
		} else if a.negate && anyof.Word(negated(o.Name), names) {
			break
		}
	}
	return Word{}, false
}

// Values returns the values given to any of the options, in order; names are separated by spaces.
func (a Arguments) Values(names string) (values []Word) {
	for _, o := range a.Options {
		if o.HasValue && anyof.Word(o.Name, names) {
			values = append(values, o.Value)
		}
	}
	return values
}

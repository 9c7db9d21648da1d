package gitsim

import "planhooks/stdlib/shell"

// arguments reads what follows the subcommand.
func (v invocation) arguments() shell.Arguments { return shell.GitOptions(v.name).Read(v.args) }

// unclear returns why the arguments do not show which files the subcommand takes, or nil.
func (v invocation) unclear() error {
	args := v.arguments()
	if args.Has("-p --patch --interactive --pathspec-from-file") || v.name != "commit" && args.Has("-i") {
		return unpredictable("git %s picks its files from input that the line does not show", v.name)
	}
	if args.Unlisted != "" {
		return unpredictable("git %s has the option %s, whose effect is not known", v.name, args.Unlisted)
	}
	for _, word := range args.Operands {
		if !word.Known {
			return unpredictable("only the running shell knows what %s stands for in git %s", word.Text, v.name)
		}
	}
	return nil
}

// spellOut gives the options as arguments for a run of git. They must all be listed in shell.GitOptions.
func spellOut(options []shell.Option) []string {
	args := make([]string, len(options))
	for i, option := range options {
		if args[i] = option.Name; option.Value.Text != "" {
			args[i] += "=" + option.Value.Text
		}
	}
	return args
}

package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"planhooks/stdlib/anyof"
)

// unwrap moves the wrappers at the start of argv to c.Wrappers, applies what they do to folder and
// environment, and returns the command that they start. It reports false if there are too many.
func (c *Command) unwrap(argv []Word) (inner []Word, ok bool) {
	for range maxNesting {
		program := programName(argv[0])
		args, inner := wrapped(program, argv[1:])
		own := argv[1 : len(argv)-len(inner)]
		if split := args.Values("-S --split-string"); program == "env" && len(split) > 0 {
			var words []Word
			for field := range strings.FieldsSeq(split[0].Text) {
				words = append(words, Word{Text: field, Known: split[0].Known && !strings.ContainsAny(field, `'"\$`)})
			}
			inner = append(words, inner...)
		}
		assignments := 0
		for anyof.Word(program, "env sudo cross-env") && assignments < len(inner) && isAssignment(inner[assignments]) {
			assignments++
		}
		if len(inner) == assignments {
			return argv, true
		}
		if assignments > maxNesting {
			break
		}
		c.Wrappers = c.wrappedBy(known(program), own)
		argv = c.enter(program, args, inner[assignments:])
		for _, pair := range inner[:assignments] {
			name, value, _ := strings.Cut(pair.Text, "=")
			c.setEnv(name, value)
		}
	}
	return argv, false
}

func isAssignment(word Word) bool {
	name, _, ok := strings.Cut(word.Text, "=")
	return ok && syntax.ValidName(strings.TrimPrefix(name, `"`))
}

func (c Command) wrappedBy(program Word, own []Word) [][]Word {
	return append(slices.Clip(c.Wrappers), append([]Word{program}, own...))
}

// wrapped returns a wrapper's own options and the command that it starts, which takes the last of the words.
func wrapped(program string, words []Word) (own Arguments, inner []Word) {
	skip, verbs := 0, ""
	switch family(program) {
	case "sudo", "doas", "env", "command", "builtin", "exec", "nice", "ionice", "nohup", "setsid", "time", "stdbuf",
		"xargs", "noglob", "nocorrect", "rtk", "busybox", "caffeinate", "cross-env", "shx", "npx", "bunx", "uvx", "python", "py":
	case "timeout", "gtimeout", "flock", "repeat":
		skip = 1
	case "uv", "poetry", "pipenv", "pipx", "pdm", "hatch", "rye", "pixi", "conda", "mamba", "micromamba":
		verbs = "run"
	case "mise":
		if at := slices.Index(words, known("--")); at > 0 && anyof.Word(words[0].Text, "exec x") {
			return own, words[at+1:]
		}
		return own, nil
	case "direnv":
		if len(words) > 2 && words[0].Text == "exec" {
			return own, words[2:]
		}
		return own, nil
	case "bundle", "npm", "pnpm", "yarn", "bun":
		verbs = "exec dlx x"
	default:
		return own, nil
	}
	options := OptionsOf(program)
	options.InOrder = true
	own = options.Read(words)
	if anyof.Word(family(program), "python py") {
		return own, pythonModule(words, len(words)-len(own.Operands))
	}
	switch {
	case len(own.Operands) < skip,
		program == "flock" && len(own.Operands) > 1 && anyof.Word(own.Operands[1].Text, "-c --command"),
		program == "command" && own.Has("-v -V"),
		program == "sudo" && own.Has("-e -l -v --edit --list"):
		return own, nil
	case verbs == "":
		return own, own.Operands[skip:]
	case len(own.Operands) == 0 || !anyof.Word(own.Operands[0].Text, verbs):
		return own, nil
	}
	after := options.Read(own.Operands[1:])
	own.Options = append(own.Options, after.Options...)
	return own, after.Operands
}

// pythonModule returns the module that -m names and its arguments, if -m is among the first n words.
func pythonModule(words []Word, n int) []Word {
	for i, word := range words[:n] {
		if name, ok := strings.CutPrefix(word.Text, "-m"); ok && name != "" {
			return append([]Word{{Text: name, Known: word.Known}}, words[i+1:]...)
		} else if ok {
			return words[i+1:]
		}
	}
	return nil
}

// enter applies a wrapper's options to c, and returns argv as the wrapper passes it on.
func (c *Command) enter(wrapper string, args Arguments, argv []Word) []Word {
	chdir := ""
	switch wrapper {
	case "env":
		chdir = "-C --chdir"
		if args.Has("-i --ignore-environment") {
			c.Env = nil
		}
		for _, name := range args.Values("-u --unset") {
			c.unsetEnv(name.Text)
		}
	case "sudo":
		chdir = "-D --chdir"
	case "uv":
		chdir = "--directory"
	case "xargs":
		c.Conditional, c.Stdin = true, nil
		if !args.Has("-I -J -i --replace") {
			return append(slices.Clip(argv), Word{Text: filledIn})
		}
		return withPlaceholder(argv, append(args.Values("-I -J -i --replace"), known("{}"))[0].Text)
	case "npx", "bunx", "uvx":
		if at := strings.LastIndex(argv[0].Text, "@"); at > 0 {
			return append([]Word{{Text: argv[0].Text[:at], Known: argv[0].Known}}, argv[1:]...)
		}
	}
	for _, dir := range args.Values(chdir) {
		to := c.folder().enter(dir)
		c.Dir, c.DirUnknown, c.DirTemp = to.path, to.unknown, to.temp
	}
	return argv
}

// filledIn stands for what find or xargs fills in.
const filledIn = "$_"

// withPlaceholder marks the words that find or xargs fills in as unknown. The gap becomes a
// variable, so that it stays unknown inside sh -c.
func withPlaceholder(argv []Word, placeholder string) []Word {
	argv = slices.Clone(argv)
	for i, word := range argv {
		if strings.Contains(word.Text, placeholder) {
			argv[i] = Word{
				Text:  strings.ReplaceAll(word.Text, placeholder, filledIn),
				shape: strings.ReplaceAll(word.shapeOrText(), placeholder, gap),
				code:  strings.ReplaceAll(word.code, placeholder, filledIn),
			}
		}
	}
	return argv
}

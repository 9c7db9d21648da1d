package shell

import (
	"cmp"
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"planhooks/stdlib/anyof"
)

// Stream is a pipe, a file or the text of a substitution. Commands that are connected share one pointer.
type Stream struct {
	File string // absolute, if the stream is a file that the line names
}

// streams are the standard input and output of the commands at hand.
type streams struct{ stdin, stdout *Stream }

// expansions is what has been put into the words of a command.
type expansions struct {
	streams   []*Stream
	variables []string
}

// fromInput is what a variable is made of that c fills from its input.
func (c Command) fromInput() expansions {
	return expansions{streams: []*Stream{cmp.Or(c.Input, &Stream{})}}
}

// withStreams runs walk with another standard input and output.
func (w *walker) withStreams(stdin, stdout *Stream, walk func()) {
	outer := w.streams
	w.streams = streams{stdin, stdout}
	walk()
	w.streams = outer
}

// capture follows the commands of $(…) or <(…), whose output becomes part of a word.
func (w *walker) capture(stmts []*syntax.Stmt) {
	output, outer := &Stream{}, w.expanded
	w.expanded = expansions{}
	w.withStreams(w.stdin, output, func() { w.subshell(func() { w.list(stmts) }) })
	w.expanded = outer
	w.expanded.streams = append(w.expanded.streams, output)
}

// noteVariable records that a word holds a variable's value, and not just its length or whether it is set.
func (w *walker) noteVariable(p *syntax.ParamExp) {
	if p.Param == nil || p.Length || p.Exp != nil && anyof.Word(p.Exp.Op.String(), "+ :+") {
		return
	}
	w.noteVariableNamed(p.Param.Value)
}

func (w *walker) noteVariableNamed(name string) {
	if v, set := w.variables[name]; set {
		w.addExpansions(v.from)
	} else {
		w.expanded.variables = append(w.expanded.variables, name)
	}
}

func (w *walker) addExpansions(more expansions) {
	if w.spend(stepWork * (len(more.streams) + len(more.variables))) {
		w.expanded.streams = append(w.expanded.streams, more.streams...)
		w.expanded.variables = append(w.expanded.variables, more.variables...)
	}
}

// takeExpansions gives c those that were made since the last call.
func (w *walker) takeExpansions(c *Command) {
	c.Substitutions, c.Variables = slices.Clip(w.expanded.streams), slices.Clip(w.expanded.variables)
	w.expanded = expansions{}
}

// connect applies a redirect of the standard input or output to c.
func (c *Command) connect(r *syntax.Redirect, target Word) {
	reads, descriptor := r.Op == syntax.RdrIn || r.Op == syntax.DplIn, ""
	if r.N != nil {
		descriptor = r.N.Value
	}
	path, _ := c.folder().locate(target)
	switch {
	case reads && (descriptor == "" || descriptor == "0"):
		c.Input = &Stream{File: path}
	case reads || descriptor != "" && descriptor != "1":
	case target.Text == "/dev/stdout" || r.Op == syntax.DplOut && target.Text == "1":
	case anyof.Word(target.Text, "/dev/stderr /dev/tty") || r.Op == syntax.DplOut && target.Text == "2":
		c.Output = nil
	case isDevice(target):
		c.Output = &Stream{}
	default:
		c.Output = &Stream{File: path}
	}
}

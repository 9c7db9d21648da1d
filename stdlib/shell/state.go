package shell

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"mvdan.cc/sh/v3/syntax"
)

// state is what a running shell remembers from one command to the next.
type state struct {
	scope
	variables map[string]variable // functions are here too, as "name()"
	history   []change            // lets a subshell be undone without copying every variable
}

// scope is the part of the state that is cheap to copy.
type scope struct {
	folder   folder
	previous *folder  // for cd -
	pushed   *folders // for popd
	exported []string // names, in order
	params   []Word   // $1 and on; nil if unknown
	process  int      // how many shells deep: a child sees only exported variables
}

type folder struct {
	path    string
	unknown bool
	temp    bool // unknown, but a temporary one
}

type folders struct {
	top   folder
	below *folders
}

type variable struct {
	Word                  // for a function, the source that its body comes from
	body     *syntax.Stmt // of a function
	items    []Word       // the value of a PowerShell variable, as long as Known is set
	from     expansions   // what its value was made of
	exported bool
	process  int
}

type change struct {
	name string
	old  variable
	had  bool
}

func (s *state) set(name string, v variable) {
	if s.variables == nil {
		s.variables = map[string]variable{}
	}
	old, had := s.variables[name]
	s.history = append(s.history, change{name, old, had})
	if v.exported && !old.exported {
		s.exported = append(s.exported, name)
	}
	v.process = s.process
	s.variables[name] = v
}

func (s *state) assign(name string, value Word) { s.assignFrom(name, value, expansions{}) }

func (s *state) assignFrom(name string, value Word, from expansions) {
	s.set(name, variable{Word: value, from: from, exported: s.variables[name].exported})
}

func (s *state) lookup(name string) (value string, ok bool) {
	if v, set := s.variables[name]; set && (v.exported || v.process == s.process) {
		return v.Text, v.Known
	}
	switch name {
	case "PWD":
		return s.folder.path, !s.folder.unknown
	case "OLDPWD":
		if s.previous != nil {
			return s.previous.path, !s.previous.unknown
		}
	case "HOME":
		home, err := os.UserHomeDir()
		return home, err == nil
	}
	if n, err := strconv.Atoi(name); err == nil && n >= 1 && n <= len(s.params) {
		return s.params[n-1].Text, s.params[n-1].Known
	}
	return "", false
}

// subshell runs walk and then forgets what it changed.
func (w *walker) subshell(walk func()) {
	outer, mark := w.scope, len(w.history)
	walk()
	for _, c := range slices.Backward(w.history[mark:]) {
		if c.had {
			w.variables[c.name] = c.old
		} else {
			delete(w.variables, c.name)
		}
	}
	w.scope, w.history = outer, w.history[:mark]
}

// branch runs walk as code that may not run, so that what it changed is unknown afterwards.
func (w *walker) branch(walk func()) {
	outer, before, mark := w.conditional, w.folder, len(w.history)
	outerName := w.branchName
	w.branches++
	w.conditional, w.branchName = true, cmp.Or(outerName, "/")+strconv.Itoa(w.branches)+"/"
	walk()
	w.conditional, w.branchName = outer, outerName
	if w.folder != before {
		w.folder = folder{path: before.path, unknown: true, temp: before.temp && w.folder.temp}
	}
	for _, c := range w.history[mark:] {
		v := w.variables[c.name]
		v.Known, v.shape = false, ""
		w.variables[c.name] = v
	}
}

// builtin applies a command that changes the shell itself.
func (w *walker) builtin(c Command) {
	switch c.Program {
	case "cd", "pushd", "popd":
		w.changeFolder(c)
	case "unset":
		args := Options{}.Read(c.Args)
		for _, name := range args.Operands {
			if args.Has("-f") {
				name.Text += "()"
			}
			w.set(name.Text, variable{})
		}
	case "read", "mapfile", "readarray", "getopts":
		from := c.fromInput()
		for _, name := range c.Args {
			w.assignFrom(name.Text, Word{}, from)
		}
		if names := (Options{Values: "-d -n -p -t -u"}).Read(c.Args).Operands; c.Program == "read" && len(names) == 1 && len(c.Reads) == 0 {
			w.assignFrom(names[0].Text, Word{shape: w.input.shape}, from)
		}
	case "printf":
		if len(c.Args) > 1 && c.Args[0].Text == "-v" {
			w.assign(c.Args[1].Text, Word{})
		}
	case "shift", "set":
		if c.Program == "shift" || slices.Contains(c.Args, known("--")) {
			w.params = nil
		}
	}
}

func (w *walker) changeFolder(c Command) {
	args := Options{}.Read(c.Args)
	from, to := w.folder, folder{path: w.folder.path, unknown: true}
	switch {
	case c.Program == "popd":
		if w.pushed == nil {
			return
		}
		if len(c.Args) == 0 {
			to, w.pushed = w.pushed.top, w.pushed.below
		}
	case len(args.Operands) == 0:
		if home, ok := w.lookup("HOME"); ok && c.Program == "cd" {
			to = from.enter(known(home))
		}
	case args.Operands[0].Text == "-":
		if w.previous != nil {
			to = *w.previous
		}
	default:
		to = from.enter(args.Operands[0])
	}
	if args.Has("-P") {
		if physical, err := filepath.EvalSymlinks(to.path); err == nil {
			to.path = physical
		}
	}
	if c.Program == "pushd" {
		w.pushed = &folders{from, w.pushed}
	}
	w.folder, w.previous = to, &from
}

// assignment returns the value that a gives its variable.
func (w *walker) assignment(a *syntax.Assign) Word {
	w.plain = false
	if a.Array != nil || a.Index != nil {
		w.substitutions(a)
		return Word{Text: w.text(a)}
	}
	value := known("")
	if a.Value != nil {
		value = w.single(a.Value)
	}
	if a.Append {
		old, ok := w.lookup(a.Name.Value)
		w.spend(len(old))
		return Word{Text: old + value.Text, Known: ok && value.Known}
	}
	return value
}

// declare follows export, local, declare and readonly.
func (w *walker) declare(stmt *syntax.Stmt, decl *syntax.DeclClause) {
	w.plain = false
	c := w.command(int(stmt.Pos().Line()))
	c.Program = decl.Variant.Value
	export := c.Program == "export"
	for _, a := range decl.Args {
		if a.Name == nil {
			option := w.single(a.Value)
			export = export || option.Text == "-x"
			c.Args = append(c.Args, option)
			continue
		}
		name := a.Name.Value
		v, set := w.variables[name]
		if a.Naked {
			c.Args = append(c.Args, known(name))
		} else {
			v.Word, set = w.assignment(a), true
			v.from = w.expanded
			c.Args = append(c.Args, Word{Text: name + "=" + v.Text, Known: v.Known})
		}
		if v.exported = v.exported || export; set {
			w.set(name, v)
		}
	}
	w.takeExpansions(&c)
	w.emit(c)
}

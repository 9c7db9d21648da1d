package shell

import (
	"slices"
	"strings"

	ps "planhooks/stdlib/shell/powershell"
)

// envName returns NAME for $env:NAME. Windows takes it in any letter case.
func envName(variable string) (name string, ok bool) {
	name, ok = strings.CutPrefix(strings.ToUpper(variable), "ENV:")
	return strings.TrimLeft(name, `\/`), ok
}

// variableKey keeps PowerShell's variables apart from the environment, and drops a scope such as script:.
func variableKey(name string) string {
	return "$" + strings.ToLower(name[strings.IndexByte(name, ':')+1:])
}

func (p *psWalker) variable(name string) []Word {
	env, isEnv := envName(name)
	switch key := variableKey(name); {
	case env == "USERPROFILE" && isEnv, key == "$home":
		env = "HOME"
	case isEnv:
	case key == "$pwd":
		env = "PWD"
	case key == "$null":
		return nil
	case key == "$true", key == "$false":
		return []Word{known(key[1:])}
	case key == "$psitem":
		return p.variable("_")
	default:
		v := p.variables[key]
		if p.addExpansions(v.from); !v.Known || v.process != p.process {
			return []Word{{}}
		}
		return v.items
	}
	p.noteVariableNamed(env)
	if text, ok := p.lookup(env); ok {
		return []Word{known(text)}
	}
	return []Word{{shape: p.shapeOf(env)}}
}

func (p *psWalker) setVariable(name string, values []Word, from expansions) {
	p.set(variableKey(name), variable{Word: known(""), items: values, from: from})
}

// forget makes the variable unknown that an expression such as $a.b[0] starts with.
func (p *psWalker) forget(n *ps.Node) {
	for len(n.Parts) > 0 {
		n = n.Parts[0]
	}
	if n.Kind == ps.Variable {
		p.variable(n.Text)
		p.setVariable(n.Text, []Word{{}}, p.expanded)
	}
}

func (p *psWalker) assignTo(target *ps.Node, values []Word, adds bool) {
	p.plain = false
	if last := len(target.Parts) - 1; target.Kind == ps.Terms && last == 1 && target.Parts[0].Kind == ps.Type { // [xml]$x
		target = target.Parts[last]
	}
	name, isEnv := envName(target.Text)
	switch {
	case target.Kind == ps.Terms:
		for _, term := range target.Parts {
			p.forget(term)
		}
	case target.Kind != ps.Variable, adds && !isEnv:
		p.forget(target)
	case adds:
		p.export(p.command(p.at), known(name), append(p.value(target), values...))
	case isEnv:
		p.export(p.command(p.at), known(name), values)
	default:
		p.setVariable(target.Text, values, p.expanded)
	}
}

// export sets a variable of the environment. An empty value removes it.
func (p *psWalker) export(c Command, name Word, values []Word) {
	p.plain = false
	value := concat(values)
	if value == known("") {
		p.run(c, known("unset"), name)
		return
	}
	from := expansions{slices.Concat(c.Substitutions, p.expanded.streams), slices.Concat(c.Variables, p.expanded.variables)}
	c.Program, c.Args = "export", []Word{concat([]Word{name, known("="), value})}
	c.Substitutions, c.Variables = from.streams, from.variables
	if p.emit(c); name.Known {
		p.set(name.Text, variable{Word: value, from: from, exported: true})
	}
}

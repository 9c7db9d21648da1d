package risk

import (
	"reflect"
	"sync/atomic"
)

// patterns are those of a list of gates. Their gate is an index into that list.
type patterns struct {
	gates []Gate
	// code holds the patterns on lines, and names those on names.
	code, names matcher
	ignores     []matcher
}

// lastPatterns saves the commits of a range from compiling the same patterns each.
var lastPatterns atomic.Pointer[patterns]

func patternsOf(gates []Gate) *patterns {
	if p := lastPatterns.Load(); p != nil && reflect.DeepEqual(p.gates, gates) {
		return p
	}
	p := &patterns{gates: gates, ignores: make([]matcher, len(gates))}
	for i, gate := range gates {
		p.code.add(i, onAdded, gate.Added)
		p.code.add(i, onRemoved, gate.Removed)
		p.code.add(i, onGuard, gate.Guards)
		p.names.add(i, onName, gate.Names)
		p.ignores[i].add(i, onAdded, gate.Ignore)
	}
	lastPatterns.Store(p)
	return p
}

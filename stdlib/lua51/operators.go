package lua51

import (
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// Markers of the operators that run in Go rather than in gopher-lua's interpreter.
const (
	concatOperator = "\x00operator .."   // it has no size limit there, and prints 17 digits
	lengthOperator = "\x00operator #"    // it stops at maxArrayIndex there, and obeys __len on tables
	moduloOperator = "\x00operator %"    // it rounds differently there
	fillOperator   = "\x00operator fill" // stores the results of the call that ends a long constructor
)

// linkOperators puts the functions in place of their markers. As constants they need no lookup,
// and no script can reach or replace them.
func linkOperators(proto *lua.FunctionProto) {
	for i, constant := range proto.Constants {
		marker, _ := constant.(lua.LString)
		switch marker {
		case concatOperator:
			proto.Constants[i] = function(concatenate)
		case lengthOperator:
			proto.Constants[i] = function(length)
		case moduloOperator:
			proto.Constants[i] = modulo
		case fillOperator:
			proto.Constants[i] = function(fill)
		}
	}
}

// concatenate joins its arguments from the right, each run of strings and numbers in one step.
func concatenate(ls *lua.LState) int {
	for top := ls.GetTop(); top > 1; top = ls.GetTop() {
		first := top + 1
		for first > 1 && lua.LVCanConvToString(ls.Get(first-1)) {
			first--
		}
		var joined lua.LValue
		if first < top {
			joined = joinFrom(ls, first)
		} else {
			first = top - 1
			joined = applyMetamethod(ls, "__concat", "concatenate", ls.Get(first), ls.Get(top), lua.LVCanConvToString(ls.Get(first)))
		}
		ls.SetTop(first - 1)
		ls.Push(joined)
	}
	return 1
}

func joinFrom(ls *lua.LState, first int) lua.LString {
	parts, size := make([]string, 0, 8), 0
	for i := first; i <= ls.GetTop(); i++ {
		part, _ := toText(ls.Get(i))
		parts, size = append(parts, part), size+len(part)
		checkSize(ls, size)
	}
	return lua.LString(strings.Join(parts, ""))
}

// applyMetamethod lets a or b handle an operation. If neither does, it blames the unfit one.
func applyMetamethod(ls *lua.LState, event, action string, a, b lua.LValue, aIsFit bool) lua.LValue {
	for _, operand := range [...]lua.LValue{a, b} {
		if handler := ls.GetMetaField(operand, event); handler != lua.LNil && operand.Type() != lua.LTString {
			return apply(ls, handler, a, b)
		}
	}
	if aIsFit {
		a = b
	}
	ls.RaiseError("attempt to %s a %s value", action, a.Type())
	return nil
}

// apply calls fn, unprotected, for one result.
func apply(ls *lua.LState, fn lua.LValue, args ...lua.LValue) lua.LValue {
	ls.Push(fn)
	ls.Call(give(ls, args...), 1)
	result := ls.Get(-1)
	ls.Pop(1)
	return result
}

func length(ls *lua.LState) int {
	switch v := ls.Get(1).(type) {
	case lua.LString:
		return give(ls, lua.LNumber(len(v)))
	case *lua.LTable:
		return give(ls, lua.LNumber(border(v)))
	default:
		return give(ls, applyMetamethod(ls, "__len", "get length of", v, lua.LNil, false))
	}
}

// fill(t, first, ...) stores the values from index first on, and returns t.
func fill(ls *lua.LState) int {
	t, first := ls.CheckTable(1), checkInt(ls, 2)
	for i, value := range values(ls, 3) {
		t.RawSetInt(first+i, value)
	}
	return give(ls, t)
}

var modulo = &lua.LFunction{IsG: true, GFunction: func(ls *lua.LState) int {
	return arithmetic(ls, "__mod", func(a, b float64) float64 {
		return a - float64(math.Floor(a/b)*b) // the conversion forbids a fused multiply-add
	})
}}

// stringMetatable gives strings their methods and their arithmetic. The interpreter tries
// these before its own conversion, which follows Go's syntax and reads "010" as 8.
func stringMetatable(ls *lua.LState, methods *lua.LTable) *lua.LTable {
	meta := ls.CreateTable(0, 8)
	meta.RawSetString("__index", methods)
	for i := range stringArithmetic {
		op := &stringArithmetic[i]
		meta.RawSetString(op.event, function(func(ls *lua.LState) int { return arithmetic(ls, op.event, op.compute) }))
	}
	meta.RawSetString("__unm", function(func(ls *lua.LState) int {
		ls.Push(ls.Get(1))
		return arithmetic(ls, "__unm", func(a, _ float64) float64 { return -a })
	}))
	return meta
}

var stringArithmetic = [...]struct {
	event   string
	compute func(a, b float64) float64
}{
	{"__add", func(a, b float64) float64 { return a + b }},
	{"__sub", func(a, b float64) float64 { return a - b }},
	{"__mul", func(a, b float64) float64 { return a * b }},
	{"__div", func(a, b float64) float64 { return a / b }},
	{"__pow", math.Pow},
}

func arithmetic(ls *lua.LState, event string, compute func(a, b float64) float64) int {
	a, aIsNumber := toNumber(ls.Get(1))
	b, bIsNumber := toNumber(ls.Get(2))
	if aIsNumber && bIsNumber {
		return give(ls, lua.LNumber(compute(a, b)))
	}
	return give(ls, applyMetamethod(ls, event, "perform arithmetic on", ls.Get(1), ls.Get(2), aIsNumber))
}

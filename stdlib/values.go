package stdlib

import (
	"fmt"
	"maps"
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"
)

// Limits on a value that crosses between Go and Lua. They also end a cycle.
const (
	maxDepth = 200
	maxNodes = 1 << 20
	// A long string counts as several parts, since a table may repeat it for free.
	bytesPerNode = 64
)

var errTooComplex = fmt.Errorf("the value refers to itself, or passes the limit of %d levels or %d parts", maxDepth, maxNodes)

// Record becomes a table with named fields. A field that is "" is left out, since an absent thing is nil.
type Record []Field

// Field is one field of a Record.
type Field struct {
	Name  string
	Value any
}

// Lazy is a field that is worked out when it is first read.
type Lazy func(*Call) any

// transient is a Lazy whose table does not keep the value.
type transient func(*Call) any

// results are several return values.
type results []any

// ToLua converts what bindings return: plain data, Records and Functions.
func (e *Env) ToLua(ls *lua.LState, value any) lua.LValue {
	c := converter{Call: Call{Env: e, ls: ls, name: "value"}}
	return c.convert(value, 0)
}

type converter struct {
	Call
	nodes int
}

func (c *converter) convert(value any, depth int) lua.LValue {
	if depth > maxDepth {
		c.Check(errTooComplex)
	}
	switch v := value.(type) {
	case nil:
		return lua.LNil
	case lua.LValue:
		return v
	case bool:
		return lua.LBool(v)
	case string:
		return lua.LString(v)
	case int:
		return lua.LNumber(v)
	case int64:
		return lua.LNumber(v)
	case uint64:
		return lua.LNumber(v)
	case float64:
		return lua.LNumber(v)
	case time.Time:
		return lua.LString(v.Format(time.RFC3339))
	case []string:
		return convertList(c, v, depth)
	case []Record:
		return convertList(c, v, depth)
	case []map[string]any:
		return convertList(c, v, depth)
	case []any:
		c.count(len(v))
		return convertList(c, v, depth)
	case map[string]any:
		c.count(len(v))
		table := c.ls.CreateTable(0, len(v))
		for _, key := range slices.Sorted(maps.Keys(v)) {
			table.RawSetString(key, c.convert(v[key], depth+1))
		}
		return table
	case Record:
		return c.record(v, depth)
	case Function:
		return c.function(c.ls, v)
	}
	return lua.LString(fmt.Sprint(value))
}

// count bounds data from outside, where YAML's aliases can multiply a small text.
func (c *converter) count(nodes int) {
	if c.nodes += nodes; c.nodes > maxNodes {
		c.Check(errTooComplex)
	}
}

func convertList[T any](c *converter, list []T, depth int) *lua.LTable {
	table := c.ls.CreateTable(len(list), 0)
	for i, item := range list {
		table.RawSetInt(i+1, c.convert(item, depth+1))
	}
	return table
}

func (c *converter) record(record Record, depth int) lua.LValue {
	table, hasLazy := c.ls.CreateTable(0, min(len(record), 8)), false
	for _, field := range record {
		switch value := field.Value.(type) {
		case Lazy, transient:
			hasLazy = true
		case string:
			if value != "" {
				table.RawSetString(field.Name, lua.LString(value))
			}
		default:
			table.RawSetString(field.Name, c.convert(value, depth+1))
		}
	}
	if !hasLazy {
		return table
	}
	env := c.Env
	return withIndex(c.ls, table, func(ls *lua.LState, key string) (lua.LValue, bool) {
		call := &Call{Env: env, ls: ls, name: key}
		if at := slices.IndexFunc(record, func(f Field) bool { return f.Name == key }); at >= 0 {
			switch work := record[at].Value.(type) {
			case Lazy:
				return env.ToLua(ls, work(call)), true
			case transient:
				return env.ToLua(ls, work(call)), false
			}
		}
		return lua.LNil, false
	})
}

func (e *Env) function(ls *lua.LState, function Function) lua.LValue {
	return ls.NewFunction(func(ls *lua.LState) int {
		result := function.Run(&Call{Env: e, ls: ls, name: function.Name})
		all, several := result.(results)
		if !several {
			all = results{result}
		}
		for _, value := range all {
			ls.Push(e.ToLua(ls, value))
		}
		return len(all)
	})
}

// withIndex lets find supply the fields that a table lacks.
func withIndex(ls *lua.LState, table *lua.LTable, find func(ls *lua.LState, key string) (value lua.LValue, keep bool)) *lua.LTable {
	meta := ls.CreateTable(0, 1)
	meta.RawSetString("__index", ls.NewFunction(func(ls *lua.LState) int {
		key, isName := ls.Get(2).(lua.LString)
		if !isName {
			return 0
		}
		value, keep := find(ls, string(key))
		if keep {
			table.RawSetString(string(key), value)
		}
		ls.Push(value)
		return 1
	}))
	table.Metatable = meta
	return table
}

// orNil turns "" into nil, since an absent thing is nil.
func orNil[T ~string](text T) any {
	if text == "" {
		return nil
	}
	return string(text)
}

func mapped[From, To any](list []From, convert func(From) To) []To {
	all := make([]To, len(list))
	for i, item := range list {
		all[i] = convert(item)
	}
	return all
}

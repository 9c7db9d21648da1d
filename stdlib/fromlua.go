package stdlib

import (
	"errors"

	lua "github.com/yuin/gopher-lua"
)

// FromLua converts plain data. An empty table is a list.
func FromLua(value lua.LValue) (any, error) {
	nodes := 0
	return fromLua(value, 0, &nodes)
}

func fromLua(value lua.LValue, depth int, nodes *int) (any, error) {
	if *nodes++; depth > maxDepth || *nodes > maxNodes {
		return nil, errTooComplex
	}
	switch v := value.(type) {
	case *lua.LNilType:
		return nil, nil
	case lua.LBool:
		return bool(v), nil
	case lua.LNumber:
		return float64(v), nil
	case lua.LString:
		*nodes += len(v) / bytesPerNode
		return string(v), nil
	case *lua.LTable:
		return tableFromLua(v, depth, nodes)
	}
	return nil, errors.New("a " + value.Type().String() + " is not plain data")
}

func tableFromLua(table *lua.LTable, depth int, nodes *int) (_ any, err error) {
	size := 0
	table.ForEach(func(_, _ lua.LValue) { size++ })
	if size == table.Len() {
		list := make([]any, size)
		for i := 0; i < size && err == nil; i++ {
			list[i], err = fromLua(table.RawGetInt(i+1), depth+1, nodes)
		}
		return list, err
	}
	fields := make(map[string]any, size)
	table.ForEach(func(key, value lua.LValue) {
		if err == nil {
			fields[key.String()], err = fromLua(value, depth+1, nodes)
		}
	})
	return fields, err
}

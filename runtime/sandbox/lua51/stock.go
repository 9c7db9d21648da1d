package lua51

import lua "github.com/yuin/gopher-lua"

func openStock(L *lua.LState, _ *sandbox) {
	for _, open := range []lua.LGFunction{lua.OpenBase, lua.OpenString, lua.OpenTable, lua.OpenMath} {
		L.Push(L.NewFunction(open))
		L.Call(0, 0)
	}
	L.G.Global.ForEach(func(k, _ lua.LValue) {
		if !isBuiltin(k.String()) {
			L.G.Global.RawSet(k, lua.LNil)
		}
	})
}

func (box *sandbox) builtin(*lua.LState, string) lua.LValue { return nil }

func isBuiltin(name string) bool {
	switch name {
	case "assert", "error", "getmetatable", "ipairs", "next", "pairs", "pcall", "xpcall", "rawequal", "rawget", "rawset", "select", "setmetatable", "tonumber", "tostring", "type", "unpack", "_G", "_VERSION", "string", "table", "math":
		return true
	}
	return false
}

package lua51

import (
	"cmp"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// Use is a place where a chunk reads a global.
type Use struct {
	Name string
	Line int
}

// Globals lists the global names that a chunk reads but neither it nor Lua defines,
// once for each line, in the order of the lines.
func Globals(name, source string) ([]Use, error) {
	proto, err := Compile(name, source)
	if err != nil {
		return nil, err
	}
	var reads []Use
	written := map[string]bool{}
	eachFunction(proto, func(fn *lua.FunctionProto) {
		for pc, instruction := range fn.Code {
			switch opcode(instruction) {
			case lua.OP_GETGLOBAL:
				reads = append(reads, Use{fn.Constants[wideOperand(instruction)].String(), fn.DbgSourcePositions[pc]})
			case lua.OP_SETGLOBAL:
				written[fn.Constants[wideOperand(instruction)].String()] = true
			}
		}
	})
	reads = slices.DeleteFunc(reads, func(use Use) bool { return written[use.Name] || isBuiltin(use.Name) })
	slices.SortFunc(reads, func(a, b Use) int { return cmp.Or(a.Line-b.Line, cmp.Compare(a.Name, b.Name)) })
	return slices.Compact(reads), nil
}

func eachFunction(proto *lua.FunctionProto, visit func(*lua.FunctionProto)) {
	visit(proto)
	for _, inner := range proto.FunctionPrototypes {
		eachFunction(inner, visit)
	}
}

func opcode(instruction uint32) int      { return int(instruction >> 26) }
func wideOperand(instruction uint32) int { return int(instruction & 0x3ffff) }

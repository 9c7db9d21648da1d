package lua51

import (
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	lua "github.com/yuin/gopher-lua"
)

// exportedPart copies what a Go literal can hold of a prototype.
func exportedPart(proto *lua.FunctionProto) *lua.FunctionProto {
	copied := &lua.FunctionProto{}
	for field, value := range reflect.ValueOf(proto).Elem().Fields() {
		if field.IsExported() {
			reflect.ValueOf(copied).Elem().FieldByIndex(field.Index).Set(value)
		}
	}
	for i, inner := range copied.FunctionPrototypes {
		copied.FunctionPrototypes[i] = exportedPart(inner)
	}
	return copied
}

func TestPrecompiledEqualsCompiled(t *testing.T) {
	const source = `local function join(t) return t.first .. #t.rest % 2 end
		return join({ first = "a", rest = { 1.5, tostring(3), 4 } })`
	compiled, err := Compile("chunk", source)
	if err != nil {
		t.Fatal(err)
	}
	precompiled, err := Precompile("chunk", source)
	if err != nil {
		t.Fatal(err)
	}
	stored := (&Precompiled{Proto: exportedPart(precompiled.Proto)}).Function()

	sameOperator := cmp.Comparer(func(a, b *lua.LFunction) bool {
		return reflect.ValueOf(a.GFunction).Pointer() == reflect.ValueOf(b.GFunction).Pointer()
	})
	if diff := cmp.Diff(compiled, stored, cmp.AllowUnexported(lua.FunctionProto{}), cmpopts.EquateEmpty(), sameOperator); diff != "" {
		t.Error(diff)
	}
	ls := New(t.Context(), Host{})
	if got, err := Call(ls, ls.NewFunctionFromProto(stored)); err != nil || got[0] != lua.LString("a1") {
		t.Errorf("got %v, %v", got, err)
	}
}

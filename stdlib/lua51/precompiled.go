package lua51

import (
	"reflect"
	"sync"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// Precompiled is a chunk whose exported fields hold only numbers and strings,
// so that it can be written out as a Go literal.
type Precompiled struct {
	Proto *lua.FunctionProto
	link  sync.Once
}

// Precompile is Compile without the steps that Function does.
func Precompile(name, source string) (*Precompiled, error) {
	proto, err := compile(name, source)
	return &Precompiled{Proto: proto}, err
}

// Function gives what Compile would. The first call adds what a literal cannot hold.
func (p *Precompiled) Function() *lua.FunctionProto {
	p.link.Do(func() {
		eachFunction(p.Proto, func(proto *lua.FunctionProto) {
			restoreStringConstants(proto)
			linkOperators(proto)
		})
	})
	return p.Proto
}

// restoreStringConstants fills the one private field of a prototype as gopher-lua's
// compiler does. TestPrecompiledEqualsCompiled fails if the library changes that.
func restoreStringConstants(proto *lua.FunctionProto) {
	texts := make([]string, len(proto.Constants))
	for i, constant := range proto.Constants {
		text, _ := constant.(lua.LString)
		texts[i] = string(text)
	}
	field := reflect.ValueOf(proto).Elem().FieldByName("stringConstants")
	*(*[]string)(unsafe.Pointer(field.UnsafeAddr())) = texts
}

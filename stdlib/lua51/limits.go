package lua51

import lua "github.com/yuin/gopher-lua"

// The limits that docs/lua-language.md states.
const (
	maxSource    = 256 << 10 // bytes in a chunk
	maxNesting   = 1000      // depth of the syntax tree, where each elseif and each operator of a chain is a level
	maxFunctions = 2000      // in a chunk; the compiler takes 18 KB for each
	maxLiterals  = 25000     // in a chunk, and items in a constructor; the compiler's time is quadratic in them

	maxString       = 64 << 20 // bytes in a string that the library or .. builds
	maxValues       = 8000     // results of one library call
	maxCaptures     = 32
	maxPatternDepth = 5000 // repetitions and captures in one pattern

	maxFrames    = 4000 // calls in progress within one protected call
	maxProtected = 200  // nested protected calls
	// Beyond roomyDepth, protected calls get few frames, so that all of them together fit the Go stack.
	roomyDepth = 8
	fewFrames  = 200

	initialSlots = 128 // the smallest value stack that gopher-lua accepts
	slotsStep    = 2048
	maxSlots     = 1 << 16

	maxArrayIndex = 1 << 20 // higher indexes are kept in a table's hash part
)

// checkSize refuses a string of that many bytes before it is allocated.
func checkSize(ls *lua.LState, size int) {
	if size > maxString {
		ls.RaiseError("string too long: the limit is %d MB", maxString>>20)
	}
}

// checkCount refuses to put that many results on the stack.
func checkCount(ls *lua.LState, count int) {
	if count > maxValues {
		ls.RaiseError("too many results: the limit is %d", maxValues)
	}
}

// checkContext lets a long library call stop, as the interpreter does between instructions.
func checkContext(ls *lua.LState) {
	if err := ls.Context().Err(); err != nil {
		ls.RaiseError("%v", err)
	}
}

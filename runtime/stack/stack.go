// Package stack spares a short-lived process the cost of growing a goroutine's stack in small steps.
package stack

// never is a variable, so that the compiler keeps the branch in Grow.
var never bool

// The libraries' init functions would grow the main goroutine's stack. This one runs before them, since it imports nothing.
func init() { Grow() }

// Grow enlarges the calling goroutine's stack at once, while it is still shallow. Go would
// otherwise double it several times on the way down, and copy every frame each time.
//
//go:noinline
func Grow() {
	if never {
		var frame [24 << 10]byte
		use(frame[:])
	}
}

//go:noinline
func use([]byte) {}

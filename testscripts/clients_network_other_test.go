//go:build !linux

package testscripts

import "testing"

func withLoopbackOnly(t *testing.T, _ func()) {
	t.Fatalf("the real clients run only on Linux, where they can be cut off from the network; unset %s", clientsVariable)
}

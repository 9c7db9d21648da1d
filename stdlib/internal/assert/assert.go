// Package assert holds the checks that the tests of the plan packages share.
package assert

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"planhooks/stdlib/files"
)

// Must returns value, and panics if there is an error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Same checks that two values are equal. An empty list equals nil.
func Same(t *testing.T, what string, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// Fault checks that err names the line and holds the words. Line 0 means no fault.
func Fault(t *testing.T, err error, line int, words string) {
	t.Helper()
	fault, isFault := errors.AsType[*files.Error](err)
	if line == 0 && err != nil || line > 0 && (!isFault || fault.Line != line || !strings.Contains(fault.Text, words)) {
		t.Errorf("got fault %v, want %q on line %d", err, words, line)
	}
}

// Ticks turns each ´ into a backtick, which a raw string cannot hold.
func Ticks(text string) string { return strings.ReplaceAll(text, "´", "`") }

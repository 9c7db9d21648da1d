package parallel

import (
	"slices"
	"testing"
)

func TestEachCallsEachIndexOnce(t *testing.T) {
	for _, n := range []int{0, 1, 1000} {
		calls := make([]int, n)
		Each(n, func(i int) { calls[i]++ })
		if !slices.Equal(calls, slices.Repeat([]int{1}, n)) {
			t.Errorf("of %d indexes, the calls were %v", n, calls)
		}
	}
}

func TestAPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if got := recover(); got != "broken" {
			t.Errorf("recovered %v", got)
		}
	}()
	Each(1000, func(int) { panic("broken") })
}

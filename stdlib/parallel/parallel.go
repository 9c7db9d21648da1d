// Package parallel spreads independent work over the processors.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// itemsPerWorker keeps a small job on the caller's goroutine, where it is done before another could start.
const itemsPerWorker = 16

// Each calls do for each index below n, in no order, and waits. A panic is
// raised again in the caller, who can then recover from it.
func Each(n int, do func(i int)) {
	var next atomic.Int64
	var failure atomic.Pointer[any]
	work := func() {
		defer func() {
			if value := recover(); value != nil {
				failure.Store(&value)
			}
		}()
		for i := next.Add(1) - 1; i < int64(n); i = next.Add(1) - 1 {
			do(int(i))
		}
	}
	var others sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), n/itemsPerWorker) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
	if value := failure.Load(); value != nil {
		panic(*value)
	}
}

package sandbox

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"planhooks/runtime/stack"
)

const (
	// maxMemory is how far the heap may grow while one rule runs.
	maxMemory = 256 << 20
	// Most rules end before the first poll, and never pay for a reading of the heap.
	firstPoll, pollEvery = 8 * time.Millisecond, 2 * time.Millisecond
	// How long a rule has to notice that it must stop.
	stopGrace = 400 * time.Millisecond
)

// ErrStuck marks work that did not stop when told. It may still be running, so
// nothing that it shares can be used again.
var ErrStuck = errors.New("it did not stop when told")

var errMemory = fmt.Errorf("it used more than the limit of %d MB of memory", maxMemory>>20)

// Guard runs work, and ends its context when it passes the limit of time or memory.
func Guard(ctx context.Context, limit time.Duration, work func(context.Context) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	done := make(chan error, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				done <- fmt.Errorf("internal error: %v", cause)
			}
		}()
		stack.Grow()
		done <- work(ctx)
	}()

	started, poll := time.Now(), time.NewTimer(firstPoll)
	defer poll.Stop()
	var baseline uint64
	for ctx.Err() == nil {
		select {
		case err := <-done:
			return err
		case <-poll.C:
			poll.Reset(pollEvery)
		}
		if heap := heapSize(); baseline == 0 {
			baseline = heap
		} else if heap > baseline+maxMemory {
			stop(errMemory)
		}
		if time.Since(started) > limit {
			stop(fmt.Errorf("it ran past its timeout of %g s", limit.Seconds()))
		}
	}
	select {
	case err := <-done:
		if errors.Is(context.Cause(ctx), errMemory) {
			runtime.GC() // or the next rule's allowance would come on top
		}
		return err
	case <-time.After(stopGrace):
		return fmt.Errorf("%w, and %w", context.Cause(ctx), ErrStuck)
	}
}

// heapSize avoids runtime/metrics, whose set-up every event would pay for.
func heapSize() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

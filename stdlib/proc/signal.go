package proc

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// Listening for signals takes a thread, which a program that ends sooner does not pay for.
const listenAfter = 50 * time.Millisecond

// untilSignal gives a context that ends when this process is told to. A child
// has a process group of its own, so the signal would not reach it. Release,
// called once the child is gone, lets the signal take its course.
func untilSignal(parent context.Context) (ctx context.Context, release func()) {
	ctx, cancel := context.WithCancelCause(parent)
	arrived, caught := make(chan os.Signal, 1), make(chan os.Signal, 1)
	listener := time.AfterFunc(listenAfter, func() {
		defer close(caught)
		for _, ending := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
			if !signal.Ignored(ending) {
				signal.Notify(arrived, ending)
			}
		}
		select {
		case ending := <-arrived:
			cancel(errors.New("planhooks was told to end"))
			caught <- ending
		case <-ctx.Done():
		}
	})
	return ctx, func() {
		if cancel(nil); listener.Stop() {
			return
		}
		ending := <-caught
		if signal.Stop(arrived); len(arrived) > 0 {
			ending = <-arrived
		}
		if ending != nil {
			raise(ending)
		}
	}
}

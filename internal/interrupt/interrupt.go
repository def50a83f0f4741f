// Package interrupt turns Ctrl-C and SIGTERM into an orderly end.
package interrupt

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"
)

// Watch returns a context that the first signal cancels. A second signal ends the
// program at once with the given code, after what was given to [OnAbort].
func Watch(exitCode int) context.Context {
	// A closed pipe then fails the write, and temporary files are removed on the way out.
	signal.Ignore(syscall.SIGPIPE)
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	last := new(lastActs)
	ctx, cancel := context.WithCancel(context.WithValue(context.Background(), lastActsKey{}, last))
	go func() {
		<-signals
		cancel()
		<-signals
		last.Lock()
		for _, act := range last.acts {
			act()
		}
		os.Exit(exitCode)
	}()
	return ctx
}

type lastActsKey struct{}

type lastActs struct {
	sync.Mutex
	acts []func()
}

// OnAbort has act called if a second signal ends the program, when no deferred call runs.
func OnAbort(ctx context.Context, act func()) {
	if last, ok := ctx.Value(lastActsKey{}).(*lastActs); ok {
		last.Lock()
		defer last.Unlock()
		last.acts = append(last.acts, act)
	}
}

// grace lets the last words of an interrupted command reach a reader that is reading.
const grace = 500 * time.Millisecond

// Await returns the result of a system call that may block for ever, as one on a pipe
// does. Once ctx has ended it waits only briefly, and then leaves the call behind.
func Await[T any](ctx context.Context, call func() (T, error)) (T, error) {
	var result, none T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = call()
		done <- err
	}()
	var late <-chan time.Time
	for ended := ctx.Done(); ; {
		select {
		case err := <-done:
			return result, err
		case <-ended:
			ended, late = nil, time.After(grace)
		case <-late:
			return none, ctx.Err()
		}
	}
}

package main

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"
)

// watchSignals returns a context that Ctrl-C cancels. A second Ctrl-C ends the program
// at once, after what was given to onAbort.
func watchSignals() context.Context {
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
		os.Exit(exitInterrupted)
	}()
	return ctx
}

type lastActsKey struct{}

type lastActs struct {
	sync.Mutex
	acts []func()
}

// onAbort has act called if a second Ctrl-C ends the program, when no deferred call runs.
func onAbort(ctx context.Context, act func()) {
	if last, ok := ctx.Value(lastActsKey{}).(*lastActs); ok {
		last.Lock()
		defer last.Unlock()
		last.acts = append(last.acts, act)
	}
}

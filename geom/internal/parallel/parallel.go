// Package parallel spreads a pass over rows of numbers across the cores.
package parallel

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
)

const (
	// A chunk takes some microseconds: long beside claiming it, short beside a pass.
	chunkCost = 1 << 15
	// Below this cost, waking another core takes longer than the work it would do.
	workerCost = 1 << 17
)

// Small reports whether a pass is too short to share or to interrupt. The cost of
// a row is the time it takes, in units of one number through a vector kernel.
func Small(rows, rowCost int) bool { return rows*rowCost < 2*workerCost }

// Workers returns how many goroutines a pass deserves.
func Workers(rows, rowCost int) int {
	if Small(rows, rowCost) {
		return 1
	}
	return min(rows*rowCost/workerCost, runtime.GOMAXPROCS(0))
}

// Rows calls work on ranges that cover [0, rows), from the given number of workers,
// of which the caller is one. Each worker gets its ranges in rising order. Rows
// returns when all have stopped, with the context's error or that of a panic.
func Rows(ctx context.Context, workers, rows, rowCost int, work func(worker, from, to int)) error {
	chunk := (chunkCost/rowCost + 8) &^ 7
	var claimed atomic.Int64
	var failure atomic.Pointer[error]
	run := func(worker int) {
		defer func() {
			if cause := recover(); cause != nil {
				failure.Store(new(Panic(cause)))
			}
		}()
		for ctx.Err() == nil && failure.Load() == nil {
			from := int(claimed.Add(int64(chunk))) - chunk
			if from >= rows {
				return
			}
			work(worker, from, min(from+chunk, rows))
		}
	}
	var others sync.WaitGroup
	for worker := 1; worker < workers; worker++ {
		others.Go(func() { run(worker) })
	}
	run(0)
	others.Wait()
	if err := failure.Load(); err != nil {
		return *err
	}
	return ctx.Err()
}

// Panic turns the value of a panic into an error, which wraps it if it is one.
func Panic(cause any) error {
	if err, ok := cause.(error); ok {
		return fmt.Errorf("panic: %w", err)
	}
	return fmt.Errorf("panic: %v", cause)
}

// Package parallel spreads work across the cores.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/netsim/netsim/internal/guard"
)

const (
	// A chunk takes some microseconds: long beside claiming it, short beside a pass.
	chunkCost = 1 << 15
	// Below this cost, waking another core takes longer than the work it would do.
	workerCost = 1 << 17
)

// Small reports whether a pass is too short to share or to interrupt. The cost of
// a row is the time it takes, in units of one number through a vector kernel.
func Small(rows, rowCost int) bool { return int64(rows)*int64(rowCost) < 2*workerCost }

// Workers returns how many goroutines a pass deserves.
func Workers(rows, rowCost int) int {
	if Small(rows, rowCost) {
		return 1
	}
	return int(min(int64(rows)*int64(rowCost)/workerCost, int64(runtime.GOMAXPROCS(0))))
}

// Rows calls work on ranges that cover [0, rows), from the given number of workers,
// of which the caller is one. Each worker gets its ranges in rising order. Rows
// returns when all have stopped, with the context's error or that of a panic.
func Rows(ctx context.Context, workers, rows, rowCost int, work func(worker, from, to int)) error {
	return share(ctx, workers, rows, (chunkCost/rowCost+8)&^7, func(worker, from, to int) error {
		work(worker, from, to)
		return nil
	})
}

// Each calls do for every index below count, on all cores, until a call fails or ctx is
// cancelled. It is for jobs that are each worth a goroutine's attention. Of several
// errors or panics it returns that of the lowest index, as a plain loop would.
func Each(ctx context.Context, count int, do func(i int) error) error {
	return share(ctx, min(count, runtime.GOMAXPROCS(0)), count, 1, func(_, i, _ int) error { return do(i) })
}

// share has workers claim chunks of [0, count) in rising order.
func share(ctx context.Context, workers, count, chunk int, work func(worker, from, to int) error) error {
	var (
		claimed  atomic.Int64
		failed   atomic.Bool
		mutex    sync.Mutex
		failure  error
		failedAt = count
	)
	guarded := func(worker, from int) (err error) {
		defer guard.Recover(&err)
		return work(worker, from, min(from+chunk, count))
	}
	run := func(worker int) {
		for ctx.Err() == nil && !failed.Load() {
			from := int(claimed.Add(int64(chunk))) - chunk
			if from >= count {
				return
			}
			if err := guarded(worker, from); err != nil {
				failed.Store(true)
				mutex.Lock()
				if from < failedAt {
					failure, failedAt = err, from
				}
				mutex.Unlock()
			}
		}
	}
	var others sync.WaitGroup
	for worker := 1; worker < workers; worker++ {
		others.Go(func() { run(worker) })
	}
	run(0)
	others.Wait()
	if failure != nil {
		return failure
	}
	return ctx.Err()
}

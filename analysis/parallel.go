package analysis

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/netsim/netsim/geom"
)

// forEach calls do for every index below n, on all cores, until one fails or ctx is
// cancelled. Each call must write only to the place of its own index.
func forEach(ctx context.Context, n int, do func(i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	for range min(n, runtime.GOMAXPROCS(0)) {
		group.Go(func() (err error) {
			defer geom.Recover(&err) // do may run a caller's code
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				if err := ctx.Err(); err != nil {
					return err
				}
				if err := do(i); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// counter returns a function that counts one more job done out of a total, and tells
// the listener, if there is one. Many goroutines may call it.
func counter(total int, listener func(done, total int)) func() {
	var mutex sync.Mutex
	done := 0
	return func() {
		if listener != nil {
			mutex.Lock()
			defer mutex.Unlock()
			done++
			listener(done, total)
		}
	}
}

// forRows is [forEach] for work on a row, which is too small to be shared out singly.
func forRows(ctx context.Context, n int, do func(i int)) error {
	const block = 256
	return forEach(ctx, (n+block-1)/block, func(b int) error {
		for i := b * block; i < min((b+1)*block, n); i++ {
			do(i)
		}
		return nil
	})
}

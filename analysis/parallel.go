package analysis

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// forEach calls do for every index below n, on all cores, until one fails or ctx is
// cancelled. Each call must write only to the place of its own index.
func forEach(ctx context.Context, n int, do func(i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	for range min(n, runtime.GOMAXPROCS(0)) {
		group.Go(func() error {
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

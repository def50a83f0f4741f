package bench

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/netsim/netsim/clock"
)

// crowd is 2n goroutines that do nothing but wake.
type crowd interface {
	// cycle wakes each once, and returns when all have woken.
	cycle()
	// close returns when all have ended.
	close()
}

// floor wakes each goroutine from one central loop, through its own channel.
type floor struct {
	wakes         []chan struct{}
	waking, alive sync.WaitGroup
}

func newFloor(n int) *floor {
	f := &floor{wakes: make([]chan struct{}, 2*n)}
	for i := range f.wakes {
		wake := make(chan struct{}, 1)
		f.wakes[i] = wake
		f.alive.Go(func() {
			for range wake {
				f.waking.Done()
			}
		})
	}
	return f
}

func (f *floor) cycle() {
	f.waking.Add(len(f.wakes))
	for _, wake := range f.wakes {
		wake <- struct{}{}
	}
	f.waking.Wait()
}

func (f *floor) close() {
	for _, wake := range f.wakes {
		close(wake)
	}
	f.alive.Wait()
}

// relay is the network's own clock, with two layers of neurons that have no work.
type relay struct{ gates clock.Gates }

type idler struct{}

func (idler) Run(ticks clock.Ticks) {
	for range ticks {
		continue // the end of the body passes the tick on
	}
}

func newRelay(n int) relay {
	layer := clock.Group{Members: slices.Repeat([]clock.Member{idler{}}, n)}
	gates, _ := clock.Relay{}.Start(context.Background(), []clock.Group{layer, layer}) // only a context can fail it
	return relay{gates}
}

func (r relay) cycle() {
	r.gates.Release(0, clock.Tick{})
	r.gates.Release(1, clock.Tick{})
}

func (r relay) close() { r.gates.Close() }

// timeCrowd returns the median seconds of a crowd's cycle, and closes it.
func timeCrowd(ctx context.Context, c crowd, limit time.Duration) (float64, error) {
	defer c.close()
	runtime.GC()
	return medianFor(ctx, limit, func() (float64, error) {
		began := time.Now()
		c.cycle()
		return time.Since(began).Seconds(), nil
	})
}

// RunFloor starts the floor for n points, runs its cycles, and ends it: the least
// that a whole run of a network could do.
func RunFloor(n, cycles int) {
	f := newFloor(n)
	defer f.close()
	for range cycles {
		f.cycle()
	}
}

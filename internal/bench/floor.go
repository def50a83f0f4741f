package bench

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/netsim/netsim/clock"
)

// startFloor starts 2n goroutines that do nothing. A cycle wakes each from one central
// loop, through its own channel, and waits for all.
func startFloor(n int) (cycle, stop func()) {
	var waking, alive sync.WaitGroup
	wakes := make([]chan struct{}, 2*n)
	for i := range wakes {
		wake := make(chan struct{}, 1)
		wakes[i] = wake
		alive.Go(func() {
			for range wake {
				waking.Done()
			}
		})
	}
	cycle = func() {
		waking.Add(len(wakes))
		for _, wake := range wakes {
			wake <- struct{}{}
		}
		waking.Wait()
	}
	return cycle, func() {
		for _, wake := range wakes {
			close(wake)
		}
		alive.Wait()
	}
}

// idler is a neuron that has no work.
type idler struct{}

func (idler) Run(place clock.Place) {
	for range clock.Ticks(place) {
		continue // the end of the body passes the tick on
	}
}

// timeFloors times the floor, and the relay barrier with two layers of idlers.
func (f *Figures) timeFloors(ctx context.Context, n int, limit time.Duration) (err error) {
	timeCycles := func(cycle func()) (float64, error) {
		runtime.GC()
		return medianFor(ctx, limit, func() (float64, error) {
			began := time.Now()
			cycle()
			return time.Since(began).Seconds(), nil
		})
	}
	cycle, stop := startFloor(n)
	defer stop() // not before, so that the relay gets goroutines of its own
	if f.Floor, err = timeCycles(cycle); err != nil {
		return err
	}
	f.Busy = lostShare(30 * time.Millisecond)
	layer := clock.Group{Members: slices.Repeat([]clock.Member{idler{}}, n)}
	gates, err := clock.Relay{}.Start(ctx, []clock.Group{layer, layer})
	if err != nil {
		return err
	}
	defer gates.Close()
	f.Relay, err = timeCycles(func() { gates.Release(0, clock.Tick{}); gates.Release(1, clock.Tick{}) })
	return err
}

// lostShare reads the clock without pause on every core. A jump in it is time that went
// to another program, or to another virtual machine. It returns their share.
func lostShare(period time.Duration) float64 {
	var lost, whole atomic.Int64
	var watchers sync.WaitGroup
	began := time.Now()
	for range runtime.GOMAXPROCS(0) {
		watchers.Go(func() {
			var last time.Duration
			for stood := 0; last < period; {
				now := time.Since(began)
				if now == last {
					stood++
					continue
				}
				if now-last > 100*time.Microsecond && stood < 100 { // a coarse clock stands still, and then jumps
					lost.Add(int64(now - last))
				}
				last, stood = now, 0
			}
			whole.Add(int64(last))
		})
	}
	watchers.Wait()
	return float64(lost.Load()) / float64(whole.Load())
}

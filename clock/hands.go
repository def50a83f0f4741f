package clock

import (
	"runtime"
	"sync"
)

// hands are the goroutines that tick a barrier's members, one for each core in use.
// The goroutine that calls Release is the first.
//
// Go runs a woken goroutine on the core that woke it. So the members that one hand
// ticks stay on one core, and in its cache, from phase to phase. Ticked from a single
// place they would change cores at random, and a second core would gain nothing.
type hands struct {
	jobs   []chan func(hand int) // for each hand but the first
	done   chan struct{}
	others sync.WaitGroup
}

// LeastShare is the fewest members that are worth another core's help.
const LeastShare = 200

// newHands starts enough hands for the largest group.
func newHands(groups []Group) *hands {
	members := 0
	for _, group := range groups {
		members = max(members, len(group.Members))
	}
	count := min(members/LeastShare, runtime.GOMAXPROCS(0), runtime.NumCPU())
	h := &hands{done: make(chan struct{}, count)}
	for hand := 1; hand < count; hand++ {
		jobs := make(chan func(int), 1)
		h.jobs = append(h.jobs, jobs)
		h.others.Go(func() {
			for job := receive(jobs); job != nil; job = receive(jobs) {
				job(hand)
				h.done <- struct{}{}
			}
		})
	}
	return h
}

// divide returns a share of a group for each hand that it needs.
func divide[T any](h *hands, members []T) [][]T {
	shares := make([][]T, min(max(len(members)/LeastShare, 1), 1+len(h.jobs)))
	for hand := range shares {
		shares[hand] = members[hand*len(members)/len(shares) : (hand+1)*len(members)/len(shares)]
	}
	return shares
}

// do runs a job on the first count hands, and returns when all have finished.
func (h *hands) do(count int, job func(hand int)) {
	for _, jobs := range h.jobs[:count-1] {
		jobs <- job
	}
	job(0)
	for range count - 1 {
		receive(h.done)
	}
}

// close stops the hands, and returns when their goroutines have ended.
func (h *hands) close() {
	for _, jobs := range h.jobs {
		jobs <- nil
	}
	h.others.Wait()
}

// receive watches a buffered channel for some 100 µs before it sleeps on it. The next
// phase is usually that close, and a hand that sleeps loses its core.
func receive[T any](channel <-chan T) T {
	const looks, looksBetweenYields = 50_000, 500
	for look := 1; look <= looks && len(channel) == 0; look++ {
		if look%looksBetweenYields == 0 {
			runtime.Gosched()
		}
	}
	return <-channel
}

package clock

import (
	"runtime"
	"sync"
)

// Hands are the goroutines that tick a clock's barriers, one for each core in use.
// The goroutine that calls Release is the first.
//
// Go runs a woken goroutine on the core that woke it. So the members that one hand
// ticks stay on one core, and in its cache, from phase to phase. Ticked from a single
// place they would change cores at random, and a second core would gain nothing.
type Hands struct {
	jobs   []chan func(hand int) // for each hand but the first
	done   chan struct{}
	others sync.WaitGroup
}

// LeastShare is the fewest members that are worth another core's help.
const LeastShare = 200

// NewHands starts enough hands for barriers of up to the given number of members.
func NewHands(members int) *Hands {
	count := min(members/LeastShare, runtime.GOMAXPROCS(0), runtime.NumCPU())
	h := &Hands{done: make(chan struct{}, count)}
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

// needed returns how many hands a barrier of the given size should have.
func (h *Hands) needed(members int) int { return min(max(members/LeastShare, 1), 1+len(h.jobs)) }

// do runs a job on the first count hands, and returns when all have finished.
func (h *Hands) do(count int, job func(hand int)) {
	for _, jobs := range h.jobs[:count-1] {
		jobs <- job
	}
	job(0)
	for range count - 1 {
		receive(h.done)
	}
}

// Close stops the hands, and returns when their goroutines have ended.
func (h *Hands) Close() {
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

package clock

import (
	"iter"
	"slices"
	"sync"
)

// Barrier sends a tick to each of its members, and waits until all have done their
// work. Each of the clock's hands has a share of the members.
//
// A small share is a chain: the hand ticks its head, each member passes the tick on
// when its work is done, and the tail reports. That is the cheapest way to wake
// goroutines that are in the cache. A large share is not, and its hand ticks the
// members itself, a batch at a time, so that their cache misses overlap.
type Barrier[Tick any] struct {
	members []Member[Tick]
	hands   *Hands
	shares  []*share[Tick] // by hand
	batch   int
	tick    Tick
	job     func(hand int) // tickShare, bound once so that Release allocates nothing
}

const (
	longestChain = 1024
	batchSize    = 128 // half of what a core's run queue holds
)

// share is the members of one hand.
type share[Tick any] struct {
	heads   []chan Tick // of the members that the hand ticks itself
	working sync.WaitGroup
	_       [64]byte // keeps two hands' counters out of one cache line
}

// Member is one goroutine's place at a barrier.
type Member[Tick any] struct {
	in      chan Tick
	next    chan Tick // in a chain, but for its tail
	working *sync.WaitGroup
}

// NewBarrier returns a barrier for members that work alone, and so may take turns.
func NewBarrier[Tick any](hands *Hands, members int) *Barrier[Tick] {
	return newBarrier[Tick](hands, members, longestChain, batchSize)
}

// NewMeeting returns a barrier that wakes all its members at once, so that they can
// wait for each other within a phase.
func NewMeeting[Tick any](hands *Hands, members int) *Barrier[Tick] {
	return newBarrier[Tick](hands, members, 1, members)
}

func newBarrier[Tick any](hands *Hands, members, chain, batch int) *Barrier[Tick] {
	b := &Barrier[Tick]{members: make([]Member[Tick], members), hands: hands, batch: batch}
	b.job = b.tickShare
	for hand, count := 0, hands.needed(members); hand < count; hand++ {
		s, own := new(share[Tick]), b.members[hand*members/count:(hand+1)*members/count]
		for i := range own {
			own[i] = Member[Tick]{in: make(chan Tick), working: &s.working}
			if i > 0 && len(own) <= chain {
				own[i-1].next = own[i].in
			} else {
				s.heads = append(s.heads, own[i].in)
			}
		}
		b.shares = append(b.shares, s)
	}
	return b
}

// Member returns place i. A goroutine must take each place before the first Release.
func (b *Barrier[Tick]) Member(i int) Member[Tick] { return b.members[i] }

// Release sends the tick to every member, and returns when all have finished with it.
func (b *Barrier[Tick]) Release(tick Tick) {
	b.tick = tick
	b.hands.do(len(b.shares), b.job)
}

func (b *Barrier[Tick]) tickShare(hand int) {
	s := b.shares[hand]
	for heads := range slices.Chunk(s.heads, b.batch) {
		s.working.Add(len(heads))
		for _, head := range heads {
			head <- b.tick
		}
		s.working.Wait()
	}
}

// Close ends every member's Ticks. No Release may be under way, or follow.
func (b *Barrier[Tick]) Close() {
	for _, member := range b.members {
		close(member.in)
	}
}

// Ticks yields each tick until the barrier is closed. The end of the loop's body is
// the member's arrival at the barrier.
func (m Member[Tick]) Ticks() iter.Seq[Tick] {
	return func(yield func(Tick) bool) {
		for tick := range m.in {
			more := yield(tick)
			if m.next != nil {
				m.next <- tick
			} else {
				m.working.Done()
			}
			if !more {
				return
			}
		}
	}
}

package clock

import (
	"context"
	"slices"
	"sync"
)

// Relay is the default barrier: [Central], tuned. Each core's hand has a share of the
// members, and a counter of its own.
//
// A small share is a chain: the hand ticks its head, each member passes the tick on
// when its work is done, and the tail reports. That is the cheapest way to wake
// goroutines that are in the cache. A large share is not, and its hand ticks the
// members itself, a batch at a time, so that their cache misses overlap.
type Relay struct{}

func (Relay) String() string { return "relay" }

const (
	longestChain = 1024
	batchSize    = 128 // half of what a core's run queue holds
)

// Start implements [Barrier].
func (Relay) Start(ctx context.Context, groups []Group) (Gates, error) {
	r := &relay{hands: newHands(groups), shares: make([][]*relayShare, len(groups)), links: make([][]link, len(groups))}
	r.job = r.tickShare
	for g, group := range groups {
		r.links[g] = make([]link, len(group.Members))
		for _, links := range divide(r.hands, r.links[g]) {
			r.shares[g] = append(r.shares[g], newRelayShare(links, group.Together, &r.tick))
		}
	}
	err := startAll(ctx, groups, func(group, place int, member Member) {
		r.living.start(groups[group], member, &r.links[group][place])
	})
	return opened(r, err)
}

type relay struct {
	hands  *hands
	shares [][]*relayShare // by group and hand
	links  [][]link        // by group and member
	living lives

	group int // of the release under way
	tick  Tick
	job   func(hand int) // tickShare, bound once so that Release allocates nothing
}

// relayShare is the members of one group that one hand ticks.
type relayShare struct {
	heads   []chan *Tick // of those that the hand ticks itself
	batch   int
	working sync.WaitGroup
	_       [64]byte // keeps two hands' counters out of one cache line
}

// link is one member's place.
type link struct {
	in      chan *Tick
	next    chan *Tick // in a chain, but for its tail
	working *sync.WaitGroup
	tick    *Tick // where each one is
	begun   bool
}

func newRelayShare(links []link, together bool, tick *Tick) *relayShare {
	s := &relayShare{batch: batchSize}
	if together {
		s.batch = max(len(links), 1)
	}
	for i := range links {
		links[i] = link{in: make(chan *Tick), working: &s.working, tick: tick}
		if i > 0 && len(links) <= longestChain && !together {
			links[i-1].next = links[i].in
		} else {
			s.heads = append(s.heads, links[i].in)
		}
	}
	return s
}

func (l *link) Wait() *Tick {
	l.arrive()
	return <-l.in
}

func (l *link) arrive() {
	switch {
	case !l.begun:
		l.begun = true
	case l.next != nil:
		l.next <- l.tick
	default:
		l.working.Done()
	}
}

func (r *relay) Release(group int, tick Tick) {
	r.group, r.tick = group, tick
	r.hands.do(len(r.shares[group]), r.job)
}

func (r *relay) tickShare(hand int) {
	s := r.shares[r.group][hand]
	for heads := range slices.Chunk(s.heads, s.batch) {
		s.working.Add(len(heads))
		for _, head := range heads {
			head <- &r.tick
		}
		s.working.Wait()
	}
}

func (r *relay) Close() {
	r.hands.close()
	for _, links := range r.links {
		for i := range links {
			close(links[i].in)
		}
	}
	r.living.Wait()
}

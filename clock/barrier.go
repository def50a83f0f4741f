package clock

import "iter"

// Barrier sends a tick to each of its members, and waits until all have done their work.
//
// The members stand in chains. A hand ticks the head of a chain, each member passes
// the tick on when its work is done, and the tail gives it back. That wakes every
// member once, with no counter for them to fight over.
type Barrier[Tick any] struct {
	members []Member[Tick]
	hands   *Hands
	shares  []share[Tick] // by hand
	tick    Tick
	job     func(hand int) // tickShare, bound once so that Release allocates nothing
}

// share is the chains that one hand ticks.
type share[Tick any] struct {
	heads []chan Tick
	tails chan Tick
}

// Member is one goroutine's place at a barrier.
type Member[Tick any] struct {
	in, out chan Tick
}

// The lengths of a barrier's chains.
const (
	// Relayed is for members that work alone. A large barrier still has many
	// chains, so that an idle core can take some from a slow one.
	Relayed = 1024
	// AllAtOnce is for members that wait for each other within a phase.
	AllAtOnce = 1
)

// NewBarrier returns a barrier whose members stand in chains of up to the given length.
func NewBarrier[Tick any](hands *Hands, members, chainLength int) *Barrier[Tick] {
	b := &Barrier[Tick]{members: make([]Member[Tick], members), hands: hands}
	b.job = b.tickShare
	for hand, count := 0, hands.share(members); hand < count; hand++ {
		own := b.members[hand*members/count : (hand+1)*members/count]
		s := share[Tick]{tails: make(chan Tick, len(own)/chainLength+1)}
		for i := range own {
			own[i] = Member[Tick]{in: make(chan Tick), out: s.tails}
			if i%chainLength == 0 {
				s.heads = append(s.heads, own[i].in)
			} else {
				own[i-1].out = own[i].in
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
	for _, head := range s.heads {
		head <- b.tick
	}
	for range s.heads {
		<-s.tails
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
			m.out <- tick
			if !more {
				return
			}
		}
	}
}

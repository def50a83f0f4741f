package clock

import "iter"

// Barrier sends a tick to each of its members, and waits until all have done their work.
//
// The members stand in chains. The barrier ticks the head of each chain, each member
// passes the tick on when its work is done, and the tail hands it back. That wakes
// every member once, with no counter for them to fight over, and a few chains for
// each core keep all the cores busy.
type Barrier[Tick any] struct {
	members []Member[Tick]
	heads   []chan Tick
	arrived chan Tick
}

// Member is one goroutine's place at a barrier.
type Member[Tick any] struct {
	in, out chan Tick
}

// NewBarrier returns a barrier whose members stand in the given number of chains.
// Members that wait for each other within a phase need a chain each.
func NewBarrier[Tick any](members, chains int) *Barrier[Tick] {
	chains = min(max(chains, 1), members)
	b := &Barrier[Tick]{members: make([]Member[Tick], members), arrived: make(chan Tick, chains)}
	for chain := range chains {
		in := make(chan Tick)
		b.heads = append(b.heads, in)
		for i, end := chain*members/chains, (chain+1)*members/chains; i < end; i++ {
			out := b.arrived
			if i+1 < end {
				out = make(chan Tick)
			}
			b.members[i] = Member[Tick]{in, out}
			in = out
		}
	}
	return b
}

// Member returns place i. A goroutine must take each place before the first Release.
func (b *Barrier[Tick]) Member(i int) Member[Tick] { return b.members[i] }

// Release sends the tick to every member, and returns when all have finished with it.
func (b *Barrier[Tick]) Release(tick Tick) {
	for _, head := range b.heads {
		head <- tick
	}
	for range b.heads {
		<-b.arrived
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

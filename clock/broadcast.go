package clock

import (
	"context"
	"sync"
)

// Broadcast wakes a whole group with one operation: it closes the channel that they
// all sleep on. A closed channel cannot be used again, so each release makes the next.
type Broadcast struct{}

func (Broadcast) String() string { return "broadcast" }

// Start implements [Barrier].
func (Broadcast) Start(ctx context.Context, groups []Group) (Gates, error) {
	b := &broadcast{groups: groups}
	for range groups {
		b.rounds = append(b.rounds, newRound())
	}
	err := startAll(ctx, groups, func(group, _ int, member Member) {
		first := b.rounds[group]
		b.living.start(groups[group], member, func(work func(Tick) bool) {
			for r := first; r.wait(); r = r.next {
				first = nil // or every round would be kept
				work(r.tick)
				b.working.Done()
			}
		})
	})
	return opened(b, err)
}

type broadcast struct {
	groups  []Group
	rounds  []*round // the one that each group is waiting for
	working sync.WaitGroup
	living  lives
}

// round is one release. Its tick and its next are set before it begins.
type round struct {
	begun chan struct{}
	tick  Tick
	next  *round // nil in the round that ends the members' lives
}

func newRound() *round { return &round{begun: make(chan struct{})} }

func (r *round) wait() (hasTick bool) {
	<-r.begun
	return r.next != nil
}

func (b *broadcast) Release(group int, tick Tick) {
	r := b.rounds[group]
	r.tick, r.next = tick, newRound()
	b.rounds[group] = r.next
	b.working.Add(len(b.groups[group].Members))
	close(r.begun)
	b.working.Wait()
}

func (b *broadcast) Close() {
	for _, r := range b.rounds {
		close(r.begun)
	}
	b.living.Wait()
}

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
		b.living.start(groups[group], member, &listener{round: b.rounds[group], working: &b.working})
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

// listener is one member's place.
type listener struct {
	round   *round // the next
	working *sync.WaitGroup
	woken   bool
}

func (l *listener) Wait() *Tick {
	if l.woken {
		l.working.Done()
	}
	r := l.round
	<-r.begun
	if l.round, l.woken = r.next, true; r.next == nil {
		return nil
	}
	return &r.tick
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

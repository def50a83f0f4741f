package clock

import (
	"context"
	"sync"
)

// Central is the plainest barrier, and the one to read first. Each member sleeps on a
// channel of its own. One loop sends a tick down each, and waits on one counter.
type Central struct{}

func (Central) String() string { return "central" }

// Start implements [Barrier].
func (Central) Start(ctx context.Context, groups []Group) (Gates, error) {
	c := &central{wakes: make([][]chan *Tick, len(groups))}
	err := startAll(ctx, groups, func(group, _ int, member Member) {
		wake := make(chan *Tick, 1)
		c.wakes[group] = append(c.wakes[group], wake)
		c.living.start(groups[group], member, &bell{wake: wake, working: &c.working})
	})
	return opened(c, err)
}

type central struct {
	wakes   [][]chan *Tick // by group and member
	tick    Tick
	working sync.WaitGroup
	living  lives
}

func (c *central) Release(group int, tick Tick) {
	c.tick = tick
	c.working.Add(len(c.wakes[group]))
	for _, wake := range c.wakes[group] {
		wake <- &c.tick
	}
	c.working.Wait()
}

func (c *central) Close() {
	for _, group := range c.wakes {
		for _, wake := range group {
			close(wake)
		}
	}
	c.living.Wait()
}

// bell is one member's place.
type bell struct {
	wake    <-chan *Tick
	working *sync.WaitGroup
	tick    *Tick // the last
}

func (b *bell) Wait() *Tick {
	if b.tick != nil {
		b.working.Done()
	}
	b.tick = <-b.wake
	return b.tick
}

package clock

import (
	"context"
	"iter"
	"runtime/trace"
)

// turn is one member's place under [Handoff].
type turn struct {
	onward func() (struct{}, bool) // gives the core to the next member
	back   func(struct{}) bool     // or to the one before
	waits  uint64
	tick   *Tick

	pull func() (struct{}, bool) // gives it to this one, whose life begins at the first
	stop func()
}

func (t *turn) start(ctx context.Context, name string, member Member, tick *Tick) {
	t.tick = tick
	t.pull, t.stop = iter.Pull(func(yield func(struct{}) bool) {
		defer trace.StartRegion(ctx, name).End() // an execution trace has one name for all such goroutines
		t.back = yield
		member.Run(t)
	})
}

// lineUp joins a share's turns. The last returns the core to the hand through the first's
// yield, and so is where the hand's next pull arrives.
func lineUp(share []turn) {
	for i := range share {
		if i+1 < len(share) {
			share[i].onward = share[i+1].pull
		} else {
			share[i].onward = func() (_ struct{}, open bool) { return struct{}{}, share[0].back(struct{}{}) }
		}
	}
}

func (t *turn) Wait() *Tick {
	open := true
	switch t.waits++; {
	case t.waits == 1: // it has the core already
	case t.waits%2 == 0:
		_, open = t.onward()
	default:
		open = t.back(struct{}{})
	}
	if !open {
		return nil
	}
	return t.tick
}

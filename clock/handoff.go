package clock

import (
	"context"
	"errors"
	"slices"
)

// Handoff is the fastest barrier while the members fit in the cache. Each is a goroutine
// made by [iter.Pull], and passes the core straight to the next, so a tick costs no
// channel and no visit to Go's scheduler. Members take turns, and cannot wait for each other.
//
// Each core's hand has a share of them, and the core shuttles along it. In one release
// each member pulls the one after it, and in the next each yields to the one before.
type Handoff struct{}

func (Handoff) String() string { return "handoff" }

// ErrTakesTurns reports a group whose members must be awake together.
var ErrTakesTurns = errors.New("the handoff barrier runs neurons in turn, so it cannot serve the mesh, whose neurons wait for each other")

// Start implements [Barrier].
func (Handoff) Start(ctx context.Context, groups []Group) (Gates, error) {
	if slices.ContainsFunc(groups, func(g Group) bool { return g.Together }) {
		return nil, ErrTakesTurns
	}
	h := &handoff{hands: newHands(groups), errands: make(chan func()), done: make(chan struct{})}
	h.job, h.release = h.pullShare, func() { h.hands.do(len(h.shares[h.group]), h.job) }
	turns := make([][]turn, len(groups))
	for g, group := range groups {
		turns[g] = make([]turn, len(group.Members))
		h.shares = append(h.shares, divide(h.hands, turns[g]))
	}
	go h.serve()
	var err error
	h.run(func() {
		err = startAll(ctx, groups, func(group, place int, member Member) {
			turns[group][place].start(ctx, groups[group].Name, member, &h.tick)
		})
	})
	for _, share := range slices.Concat(h.shares...) {
		lineUp(share)
	}
	return opened(h, err)
}

type handoff struct {
	hands   *hands
	shares  [][][]turn // by group and hand
	errands chan func()
	done    chan struct{}

	group   int // of the release under way
	tick    Tick
	release func() // these two are bound once, so that Release allocates nothing
	job     func(hand int)
}

func (h *handoff) Release(group int, tick Tick) {
	h.group, h.tick = group, tick
	h.run(h.release)
}

func (h *handoff) pullShare(hand int) {
	if share := h.shares[h.group][hand]; len(share) > 0 {
		share[0].pull()
	}
}

// run does an errand on the barrier's own goroutine. The caller's may be locked to its
// thread, and Go ends the program if such a one hands off to a member.
func (h *handoff) run(errand func()) {
	h.errands <- errand
	<-h.done
}

func (h *handoff) serve() {
	defer close(h.done)
	for errand := range h.errands {
		errand()
		h.done <- struct{}{}
	}
	// In order: if the core is at a share's far end, stopping its first member ends them all.
	for _, share := range slices.Concat(h.shares...) {
		for i := 0; i < len(share) && share[i].stop != nil; i++ {
			share[i].stop()
		}
	}
}

func (h *handoff) Close() {
	h.hands.close()
	close(h.errands)
	<-h.done
}

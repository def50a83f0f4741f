package clock

import (
	"context"
	"errors"
	"iter"
	"runtime/trace"
	"slices"
)

// Handoff is the fastest barrier while the members fit in the cache. Each is a
// goroutine made by [iter.Pull], and its hand passes it the core directly, so a tick
// costs no channel and no visit to Go's scheduler. The members of a share take turns,
// so they cannot wait for each other.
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
	go h.serve()
	h.job = h.resumeShare
	h.release = func() { h.hands.do(len(h.shares[h.group]), h.job) }
	resumes := make([][]resume, len(groups))
	for g, group := range groups {
		resumes[g] = make([]resume, len(group.Members))
		h.shares = append(h.shares, divide(h.hands, resumes[g]))
	}
	var err error
	h.run(func() {
		err = startAll(ctx, groups, func(group, place int, member Member) { resumes[group][place] = h.pull(ctx, groups[group].Name, member) })
	})
	return opened(h, err)
}

// resume runs a member until it next arrives at the barrier.
type resume = func() (struct{}, bool)

type handoff struct {
	hands   *hands
	shares  [][][]resume // by group and hand
	stops   []func()
	errands chan func()
	done    chan struct{}

	group   int // of the release under way
	tick    Tick
	release func() // these two are bound once, so that Release allocates nothing
	job     func(hand int)
}

func (h *handoff) pull(ctx context.Context, name string, member Member) resume {
	next, stop := iter.Pull(func(arrive func(struct{}) bool) {
		defer trace.StartRegion(ctx, name).End() // an execution trace has one name for all such goroutines
		member.Run(&turn{arrive: arrive, tick: &h.tick})
	})
	h.stops = append(h.stops, stop)
	return next
}

// turn is one member's place. The member begins to run at its first tick.
type turn struct {
	arrive func(struct{}) bool
	tick   *Tick
	begun  bool
}

func (t *turn) Wait() *Tick {
	if t.begun && !t.arrive(struct{}{}) {
		return nil
	}
	t.begun = true
	return t.tick
}

func (h *handoff) Release(group int, tick Tick) {
	h.group, h.tick = group, tick
	h.run(h.release)
}

func (h *handoff) resumeShare(hand int) {
	for _, resume := range h.shares[h.group][hand] {
		resume()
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
	for _, stop := range h.stops {
		stop()
	}
}

func (h *handoff) Close() {
	h.hands.close()
	close(h.errands)
	<-h.done
}

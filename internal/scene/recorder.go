package scene

import (
	"slices"

	"github.com/netsim/netsim/solver"
)

// A Recorder keeps at most maxKept cycles, and fewer if they would hold more than
// maxKeptNumbers coordinates, but always room for minKept.
const (
	maxKept        = 2048
	minKept        = 16
	maxKeptNumbers = 1 << 21
)

// A full Recorder keeps one in every thinning of its later cycles. A W that never
// settles often repeats every 2, 3 or 4 cycles, and at such steps it would look still.
const thinning = 5

// Recorder keeps the cycles of a run for its pictures, in bounded memory. It keeps
// the early cycles whole, later ones at even steps, and the last. The zero value is
// ready to use, by one goroutine at a time.
type Recorder struct {
	kept    []solver.UpdateEvent
	last    solver.UpdateEvent
	seen    int
	skipped int // between two that it keeps, after the early cycles
}

// OnUpdate records a cycle. It is a [solver.Observer]'s function, and never fails.
func (r *Recorder) OnUpdate(event solver.UpdateEvent) error {
	room := min(max(maxKeptNumbers/max(2*len(event.W)+len(event.Centers), 1), minKept), maxKept)
	early := room / 4
	if len(r.kept) >= room {
		thinned := r.kept[:early]
		for i := early; i < len(r.kept); i += thinning {
			thinned = append(thinned, r.kept[i])
		}
		clear(r.kept[len(thinned):])
		r.kept = thinned
		r.skipped = (r.skipped+1)*thinning - 1
	}
	if r.seen < early || (r.seen-early)%(r.skipped+1) == 0 {
		r.kept = append(r.kept, copyEvent(solver.UpdateEvent{}, event))
	}
	r.last = copyEvent(r.last, event)
	r.seen++
	return nil
}

// Cycles returns the cycles kept so far, in order. The caller must not change their slices.
func (r *Recorder) Cycles() []solver.UpdateEvent {
	cycles := slices.Clone(r.kept)
	if len(cycles) > 0 && cycles[len(cycles)-1].Cycle != r.last.Cycle {
		cycles = append(cycles, copyEvent(solver.UpdateEvent{}, r.last))
	}
	return cycles
}

// copyEvent returns a deep copy of an event, in the slices of an old one.
func copyEvent(old, event solver.UpdateEvent) solver.UpdateEvent {
	event.W, event.Next = append(old.W[:0], event.W...), append(old.Next[:0], event.Next...)
	event.Centers = append(old.Centers[:0], event.Centers...)
	return event
}

// Package clock steps goroutines through the phases of a cycle. It knows no geometry.
//
// A [Barrier] releases a set of goroutines, and waits until all have finished. A
// [Clock] runs its phases in order, and only between them looks at the context and
// at the [Faults]. So a goroutine needs no select: it wakes, works and reports.
package clock

import (
	"context"
	"runtime/trace"
	"time"
)

// Phase is one part of a cycle.
type Phase struct {
	Name string
	// Run releases the phase's goroutines, and returns when all have finished.
	Run func()
	// Report is called after a Run without faults, while every goroutine is asleep.
	Report func(elapsed time.Duration) error
}

// Clock runs cycles. Only one goroutine may use it at a time.
type Clock struct {
	Phases []Phase
	Faults *Faults
	next   int
}

// Cycle runs the phases to the end of a cycle. If ctx is cancelled it returns the
// context's error at the end of the phase under way, and a later call resumes from
// there. After a fault or an error from Report, every call returns that error.
func (c *Clock) Cycle(ctx context.Context) error {
	for ; c.next < len(c.Phases); c.next++ {
		if err := c.Faults.Err(); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		c.run(ctx, c.Phases[c.next])
	}
	c.next = 0
	return c.Faults.Err()
}

func (c *Clock) run(ctx context.Context, phase Phase) {
	began := time.Now()
	trace.WithRegion(ctx, phase.Name, phase.Run)
	if c.Faults.Err() != nil {
		return
	}
	if err := phase.Report(time.Since(began)); err != nil {
		c.Faults.Record(Whole, err)
	}
}

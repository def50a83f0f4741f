package clock

import (
	"context"
	"runtime/trace"
	"time"
)

// Phase is one part of a cycle.
type Phase struct {
	Name string
	// Step releases the phase's goroutines, and returns when all have finished. It
	// reports whether they need another step. Steps count from 0.
	Step func(step int) (again bool)
	// Done is called after the last step, while every goroutine is asleep.
	Done func(steps int, elapsed time.Duration) error
}

// Clock runs cycles. Only one goroutine may use it at a time.
type Clock struct {
	Phases []Phase
	Faults *Faults

	phase, step int // what comes next
	elapsed     time.Duration
}

// Cycle runs the phases to the end of a cycle. If ctx is cancelled it returns the
// context's error at the end of the step under way, and a later call resumes from
// there. After a fault or an error from Done, every call returns that error.
func (c *Clock) Cycle(ctx context.Context) error {
	for c.phase < len(c.Phases) {
		if err := c.Faults.Err(); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		c.advance(ctx, c.Phases[c.phase])
	}
	c.phase = 0
	return c.Faults.Err()
}

// advance runs one step of a phase.
func (c *Clock) advance(ctx context.Context, phase Phase) {
	began, region := time.Now(), trace.StartRegion(ctx, phase.Name)
	again := phase.Step(c.step)
	region.End()
	c.step, c.elapsed = c.step+1, c.elapsed+time.Since(began)
	if again || c.Faults.Err() != nil {
		return
	}
	c.Faults.Record(NoMember, phase.Done(c.step, c.elapsed))
	c.phase, c.step, c.elapsed = c.phase+1, 0, 0
}

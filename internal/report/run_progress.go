package report

import (
	"fmt"
	"io"

	"github.com/netsim/netsim/internal/progress"
	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/solver"
)

// Progress returns an observer that shows how the run is going, if stderr is a terminal.
// Call done before anything else is printed.
func (r Run) Progress(stderr io.Writer) (observer solver.Observer, done func()) {
	line := progress.New(stderr)
	if line == nil {
		return observer, func() {}
	}
	begun := progress.Wait(stderr, "starting the "+r.Plan.Engine()+" engine")
	var last solver.UpdateEvent
	show := func(cycle, step int) {
		begun()
		line.Update(func() string { return progressWords(cycle, step, last) })
	}
	return solver.Observer{
		// One cycle of a large MAXNET takes seconds.
		OnStep: func(e solver.StepEvent) error {
			show(e.Cycle, e.Step)
			return nil
		},
		OnUpdate: func(e solver.UpdateEvent) error {
			last = e
			show(e.Cycle, 0)
			return nil
		},
	}, func() { begun(); line.Clear() }
}

func progressWords(cycle, step int, last solver.UpdateEvent) string {
	words := "cycle " + text.Count(cycle, "")
	if step > 0 {
		words += ", step " + text.Count(step, "")
	}
	if last.Cycle > 0 {
		words += fmt.Sprintf(", radius %.6g", last.Radius)
	}
	if last.LowerBound > 0 {
		words += fmt.Sprintf(", gap %.2g", last.Gap)
	}
	return words
}

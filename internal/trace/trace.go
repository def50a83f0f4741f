// Package trace streams a line for each cycle of a run. A trace holds no timings, so
// it is the same, byte for byte, from every engine, wiring and number of cores.
package trace

import (
	"io"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/solver"
)

// Format is how a trace is written.
type Format int

// The formats.
const (
	Table Format = iota // aligned, for people
	JSONLines
	CSV
)

// Options says what a trace holds.
type Options struct {
	Points  geom.Points
	Row     func(i int) int // of point i in the user's file, from 1
	Every   int             // keep the cycles that are multiples of this
	Neurons bool            // every distance and rank too
}

// line is one cycle. It has distances and ranks only under Options.Neurons.
type line struct {
	solver.UpdateEvent
	distances []float64
	ranks     []int
}

// encoder appends the text of a trace.
type encoder interface {
	header(dst []byte) []byte
	line(dst []byte, l *line) []byte
}

// Observer returns an observer that writes each line with one call to w.
func Observer(w io.Writer, format Format, options Options) solver.Observer {
	t := &tracer{w: w, every: max(options.Every, 1)}
	switch format {
	case JSONLines:
		t.encoder = jsonEncoder{options}
	case CSV:
		t.encoder = csvEncoder{options}
	default:
		t.encoder = newTableEncoder(options)
	}
	t.buffer = t.encoder.header(nil)
	observer := solver.Observer{OnUpdate: t.onUpdate}
	if options.Neurons {
		observer.OnDistance, observer.OnRank = t.onDistance, t.onRank
	}
	return observer
}

type tracer struct {
	w       io.Writer
	encoder encoder
	every   int
	line    line
	buffer  []byte
}

func (t *tracer) onDistance(event solver.DistanceEvent) error {
	t.line.distances = append(t.line.distances[:0], event.Distances...)
	return nil
}

func (t *tracer) onRank(event solver.RankEvent) error {
	t.line.ranks = append(t.line.ranks[:0], event.Ranks...)
	return nil
}

func (t *tracer) onUpdate(event solver.UpdateEvent) error {
	if event.Cycle%t.every == 0 {
		t.line.UpdateEvent = event
		t.buffer = t.encoder.line(t.buffer, &t.line)
	}
	if len(t.buffer) == 0 {
		return nil
	}
	_, err := t.w.Write(t.buffer)
	t.buffer = t.buffer[:0]
	return err
}

// Join returns an observer that calls each of the given ones in turn.
func Join(observers ...solver.Observer) (joined solver.Observer) {
	for _, o := range observers {
		joined.OnDistance = both(joined.OnDistance, o.OnDistance)
		joined.OnRank = both(joined.OnRank, o.OnRank)
		joined.OnUpdate = both(joined.OnUpdate, o.OnUpdate)
	}
	return joined
}

func both[Event any](first, second func(Event) error) func(Event) error {
	switch {
	case first == nil:
		return second
	case second == nil:
		return first
	}
	return func(event Event) error {
		if err := first(event); err != nil {
			return err
		}
		return second(event)
	}
}

// Package trace streams a line for each cycle of a run. A trace holds no timings, so
// it is the same, byte for byte, from every engine, wiring, barrier and number of cores.
package trace

import (
	"cmp"
	"io"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/solver"
)

// Format is how a trace is written.
type Format int

// The formats.
const (
	Table Format = iota // aligned in 80 columns, for people
	JSONLines
	CSV
)

// Options says what a trace holds.
type Options struct {
	Points   geom.Points
	Settings solver.Settings // of the run, which decide the fields
	Row      func(i int) int // of point i in the user's file, from 1
	Every    int             // keep the first cycle, the last, and the multiples of this
	Neurons  bool            // every distance and rank too
	// Height is that of the terminal which a table goes to, or 0. On a terminal the
	// headings are repeated, and a change of winner is marked.
	Height  int
	Preface string // what a table begins with
}

func (o Options) hasSteps() bool { return !o.Settings.UsesRankNet() }
func (o Options) hasBall() bool  { return o.Settings.Centers > 1 }

// line is one cycle. It has distances and ranks only under Options.Neurons.
type line struct {
	solver.UpdateEvent
	distances []float64
	ranks     []int
	groupSize int
	upper     [][]int // a tree's higher levels
}

// encoder appends the text of a line, after any header that is due.
type encoder interface {
	line(dst []byte, l *line) []byte
}

// Tracer writes each line with one call to its writer.
type Tracer struct {
	w       io.Writer
	encoder encoder
	options Options
	next    line // the cycle under way
	last    line // the last that ended
	skipped bool // that one has not been written
	buffer  []byte
}

// New returns a tracer. Give its Observer to the run, and then call Finish.
func New(w io.Writer, format Format, options Options) *Tracer {
	t := &Tracer{w: w, options: options}
	switch format {
	case JSONLines:
		t.encoder = jsonEncoder{options}
	case CSV:
		t.encoder = &csvEncoder{Options: options}
	default:
		t.encoder = newTableEncoder(options)
	}
	return t
}

// Observer returns what hears the cycles.
func (t *Tracer) Observer() solver.Observer {
	if !t.options.Neurons {
		return solver.Observer{OnUpdate: t.onUpdate}
	}
	return solver.Observer{OnDistance: t.onDistance, OnRank: t.onRank, OnUpdate: t.onUpdate}
}

func (t *Tracer) onDistance(event solver.DistanceEvent) error {
	t.next.distances = append(t.next.distances[:0], event.Distances...)
	return nil
}

func (t *Tracer) onRank(event solver.RankEvent) error {
	l := &t.next
	l.ranks, l.groupSize = append(l.ranks[:0], event.Ranks...), event.GroupSize
	if len(l.upper) != len(event.Upper) {
		l.upper = make([][]int, len(event.Upper))
	}
	for level, ranks := range event.Upper {
		l.upper[level] = append(l.upper[level][:0], ranks...)
	}
	return nil
}

func (t *Tracer) onUpdate(event solver.UpdateEvent) error {
	event.W, event.Next = append(t.next.W[:0], event.W...), append(t.next.Next[:0], event.Next...)
	t.next.UpdateEvent = event
	t.last, t.next, t.skipped = t.next, t.last, true
	if event.Cycle > 1 && event.Cycle%max(t.options.Every, 1) != 0 {
		return nil
	}
	return t.Finish()
}

// Finish writes the last cycle, if Options.Every passed over it.
func (t *Tracer) Finish() error {
	if !t.skipped {
		return nil
	}
	t.buffer, t.skipped = t.encoder.line(t.buffer[:0], &t.last), false
	_, err := t.w.Write(t.buffer)
	return err
}

// Tracers is several tracers of one run.
type Tracers []*Tracer

// Observer returns what hears the cycles for them all.
func (ts Tracers) Observer() (observer solver.Observer) {
	for _, t := range ts {
		observer = solver.JoinObservers(observer, t.Observer())
	}
	return observer
}

// Finish finishes each, and returns the first failure.
func (ts Tracers) Finish() (err error) {
	for _, t := range ts {
		err = cmp.Or(err, t.Finish())
	}
	return err
}

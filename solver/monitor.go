package solver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/guard"
	"github.com/netsim/netsim/neuron"
)

// ErrBadStart reports a Settings.Start that cannot be a centre of the points.
var ErrBadStart = errors.New("cannot use the start")

// Monitor runs the experiment around the neurons. It keeps the true points, watches
// each cycle, bounds the radius whatever the neurons believe, and says when to stop.
//
// An engine, which is a [Loop] or a network, calls it between phases: Begin,
// SawDistances, SawStep, SawRanks, Pulled and SawMove. Only one goroutine may use it
// at a time, and only while the neurons sleep.
type Monitor struct {
	settings Settings
	world    *world
	sense    neuron.Sense
	tops     []neuron.Top
	placed   int // how many top neurons have a W of their own; the rest are idle

	cycle   int         // those finished
	begun   int         // the last whose kills and drift have happened
	centers []float64   // the W of each top neuron in play, row after row
	past    [][]float64 // the centers of the cycles that a delay reaches back to
	present []float64   // centers, prepared
	heard   []float64   // the same, or delayed
	truth   survey      // of present, if the winner's report is not enough
	change  Change      // since the last Begin

	speed, drifted float64 // in the caller's unit: a cycle, and in all
	record
	events eventBuffer
}

// record is what the monitor knows of the radius since the points last changed.
type record struct {
	cycles     int
	best       []float64 // the centers whose radius it gives
	radius     float64   // theirs, in the caller's unit
	lowerBound float64   // working
	onlyWinner []float64 // until another point has won
	spread     winnersSpread
	corrective *winnersBall // nil under another rule
	history
}

// NewMonitor checks the settings and the points, and places W at its start.
func NewMonitor(ctx context.Context, points geom.Points, settings Settings) (m *Monitor, err error) {
	defer guard.Recover(&err)
	if err := cmp.Or(settings.Validate(), settings.CheckSize(points.Len())); err != nil {
		return nil, err
	}
	m = &Monitor{settings: settings.WithDefaults()}
	for _, kill := range settings.Kills {
		if err := checkPoints(points.Len(), kill.Points...); err != nil {
			return nil, err
		}
	}
	w, optimum, err := m.explore(ctx, points, nil, settings.Divergence)
	if err != nil {
		return nil, err
	}
	m.world, m.speed = w, settings.Drift*optimum
	start, err := m.start(ctx)
	if err != nil {
		return nil, err
	}
	m.tops = make([]neuron.Top, m.settings.Centers)
	m.placeFirst(start)
	m.enter(w, optimum)
	return m, nil
}

// explore returns the world of some points and, if they drift, their exact radius.
func (m *Monitor) explore(ctx context.Context, points geom.Points, dead []int, divergence geom.Divergence) (*world, float64, error) {
	w, err := newWorld(ctx, points, dead, Options{Divergence: divergence, Side: m.settings.Side})
	if errors.Is(err, geom.ErrNoCommonBin) && m.settings.Centers > 1 {
		// Centers needs a common bin only within each ball.
		err = fmt.Errorf("%w for a W that any row may pull, though solve --centers needs none", err)
	}
	if err != nil {
		return nil, 0, err
	}
	// Only a solution can tell whether points of a sphere surround its centre. W would
	// end there, under no point of the surface.
	traits := geom.TraitsOf(divergence)
	oneCap := traits.Spherical() && m.settings.Centers == 1
	if !oneCap && m.settings.Drift == 0 {
		return w, 0, nil
	}
	cover, err := m.solve(ctx, w)
	if oneCap && cover.Radius >= (1-1e-9)*w.space.ReportedRadius(math.Inf(1)) {
		if err = geom.ErrNoCone; traits.OnEarth() {
			err = geom.ErrNoHemisphere
		}
	}
	return w, cover.Radius, err
}

// solve returns the best balls of a world's living points.
func (m *Monitor) solve(ctx context.Context, w *world) (Cover, error) {
	options := Options{Divergence: w.public().Divergence(), Side: m.settings.Side}
	return bestOf(ctx, w.points, w.dead, m.settings.Centers, options)
}

func (m *Monitor) start(ctx context.Context) ([]float64, error) {
	space := m.world.space
	switch {
	case m.settings.Start != nil:
		return m.importStart(m.settings.Start)
	case m.settings.StartAtFirst || space.AllSame():
		return m.world.centerAt(m.world.living[0]), nil
	}
	// The second word keeps this stream apart from one that made the points from the same seed.
	return space.RandomCenter(ctx, rand.New(rand.NewPCG(m.settings.StartSeed, 0x5741_5254)))
}

func (m *Monitor) importStart(start []float64) ([]float64, error) {
	w, err := m.world.space.Import(start)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrBadStart, err)
	}
	return w, nil
}

// centerAt returns the centre that is nearest to being point i.
func (w *world) centerAt(i int) []float64 {
	coords, _ := w.point(i)
	center := slices.Clone(coords)
	w.space.Constrain(center)
	return center
}

// enter begins the record of a world, in whose coordinates the centers already are.
func (m *Monitor) enter(w *world, optimum float64) {
	m.world, m.sense = w, neuron.Sense{Space: w, Defects: m.settings.Defects, Seed: m.settings.Seed}
	if w.space.Flat() {
		m.sense.Space = flatWorld{w}
	}
	m.record = record{best: slices.Clone(m.centers), radius: math.Inf(1), history: history{optimum: optimum}}
	if len(m.tops) > 1 {
		m.lowerBound = w.separation(len(m.tops))
	}
	m.beginTops()
}

// Len returns the number of bottom neurons, the dead ones too.
func (m *Monitor) Len() int { return m.world.points.Len() }

// Sense returns what the bottom neurons share.
func (m *Monitor) Sense() *neuron.Sense { return &m.sense }

// Point returns the point and the weights of bottom neuron i, or nil if it is dead.
func (m *Monitor) Point(i int) (coords, weights []float64) { return m.world.point(i) }

// Tops returns the top neurons, for the engine to wire or to call.
func (m *Monitor) Tops() []neuron.Top { return m.tops }

// Activity converts a bottom neuron's signal to its first activity in a competition.
func (m *Monitor) Activity(signal float64) float64 {
	if len(m.sense.Defects) > 0 || signal < 0 {
		return signal
	}
	return m.world.space.ReportedRadius(signal)
}

package watch

import (
	"context"
	"math"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

// frame is one cycle, with as much of the layers as a terminal can show.
type frame struct {
	scene.Moment
	reports, ranks neurons
	activities     []neurons // after some of a competition's steps, and the last
	tree           bool
	optimum        []geom.Ball    // of the living points, before any drift
	passed         []scene.Moment // some of the cycles since the frame before, for the trail and the chart
}

// neurons is the values of some neurons of a layer, at even steps.
type neurons struct {
	values  []float64
	largest float64 // of the whole layer, and so the winner's
}

func sample(n int, largest float64, value func(i int) float64) neurons {
	const most = 128
	values := make([]float64, min(n, most))
	for k := range values {
		values[k] = value(k * n / len(values))
	}
	return neurons{values, largest}
}

func sampleOf(values []float64) neurons {
	return sample(len(values), slices.Max(values), func(i int) float64 { return values[i] })
}

// ending is what the engine returned.
type ending struct {
	result network.Result
	err    error
}

// feed is the engine's observer. It runs as many cycles as the view orders, sends the
// last of them, and waits for the next order.
type feed struct {
	Options
	ctx    context.Context // of the run, which an observer's functions are not given
	send   func(tea.Msg)
	orders chan int

	next   frame
	unsent bool
	owed   int       // cycles
	due    time.Time // when to send a frame, however many are still owed
	logged int       // the last cycle put in passed
	waited time.Duration
}

func newFeed(ctx context.Context, o Options) *feed {
	return &feed{Options: o, ctx: ctx, orders: make(chan int, 1), next: frame{optimum: o.Optimum}}
}

func (f *feed) run() (end ending) {
	own := solver.Observer{OnDistance: f.onDistance, OnStep: f.onStep, OnRank: f.onRank, OnUpdate: f.onUpdate}
	end.result, end.err = f.Plan.Run(f.ctx, f.Subject.Points, solver.JoinObservers(f.Observer, own))
	end.result.Elapsed -= f.waited
	if f.unsent {
		f.send(f.next)
	}
	f.send(end)
	return end
}

func (f *feed) onDistance(e solver.DistanceEvent) error {
	f.next.reports, f.next.activities = sampleOf(e.Distances), nil
	return nil
}

func (f *feed) onStep(e solver.StepEvent) error {
	// The steps kept grow further apart, and each other one stands in until the next comes.
	if kept := len(f.next.activities); kept > 0 && float64(e.Step) < math.Pow(1.3, float64(kept)) {
		f.next.activities = f.next.activities[:kept-1]
	}
	f.next.activities = append(f.next.activities, sampleOf(e.Activities))
	return nil
}

func (f *feed) onRank(e solver.RankEvent) error {
	f.next.ranks = sample(len(e.Ranks), float64(slices.Max(e.Ranks)), func(i int) float64 { return float64(e.Ranks[i]) })
	f.next.tree = len(e.Upper) > 0
	return nil
}

func (f *feed) onUpdate(e solver.UpdateEvent) error {
	began := time.Now()
	defer func() { f.waited += time.Since(began) }()
	if len(e.Dead) > len(f.next.Dead) {
		best, err := f.Plan.Optimum(f.ctx, f.Subject.Points, solver.Result{Ball: f.Optimum[0], Dead: e.Dead})
		if err == nil { // otherwise the run is being cancelled, or is about to say why it cannot go on
			f.next.optimum = best.Balls
		}
	}
	f.next.Moment, f.unsent = scene.MomentOf(e), true
	if e.Cycle > f.logged+f.logged/100 {
		f.next.passed, f.logged = append(f.next.passed, f.next.Moment), e.Cycle
	}
	if f.owed--; f.owed > 0 && began.Before(f.due) {
		return nil
	}
	f.send(f.next)
	f.next.passed, f.unsent = nil, false
	select {
	case f.owed = <-f.orders:
		f.due = time.Now().Add(time.Second / frameRate)
	case <-f.ctx.Done(): // the engine sees this for itself, and returns its ball
	}
	return nil
}

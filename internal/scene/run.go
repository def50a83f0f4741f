package scene

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

// Run is a finished run of the network, or of the sequential solver. Its Points are
// those that it began with.
type Run struct {
	Subject
	Config  network.Config       // with no observer
	Cycles  []solver.UpdateEvent // as a Recorder kept them
	Result  network.Result
	Exact   geom.Ball    // of the points as the run left them
	Optimum solver.Cover // the same, for any number of centres; if it is empty, Exact stands for it
}

// Moment is a cycle as a picture shows it. A picture follows drifting points, so they
// stand still in it, and the drift is taken from the centres.
type Moment struct {
	solver.UpdateEvent
	Before, After [][]float64 // the update; a W for each top neuron that is not idle
}

// MomentOf returns a moment that may be kept after the event.
func MomentOf(e solver.UpdateEvent) Moment {
	m := Moment{UpdateEvent: copyEvent(solver.UpdateEvent{}, e), After: [][]float64{undrifted(e.Next, e.Drifted)}}
	if len(e.Centers) > 0 {
		m.After = nil
		for center := range slices.Chunk(e.Centers, len(e.W)) {
			m.After = append(m.After, undrifted(center, e.Drifted))
		}
	}
	m.Before = slices.Clone(m.After)
	if m.Before[e.Center] = undrifted(e.W, e.Drifted); e.Center > 0 && e.Rate == 1 && e.Cycle <= e.Center+1 {
		m.Before = m.Before[:e.Center] // that neuron was idle, and has jumped onto the winner
	}
	return m
}

// Move returns where the W that answered the winner was, and where it went.
func (m Moment) Move() (from, to []float64) {
	if to = m.After[m.Center]; m.Center == len(m.Before) {
		return to, to
	}
	return m.Before[m.Center], to
}

// Balls returns those that the cycle measured, about each W before the update.
func (m Moment) Balls() (balls []geom.Ball) {
	for _, center := range m.Before {
		balls = append(balls, geom.Ball{Center: center, Radius: m.Farthest})
	}
	return balls
}

// BallsOf returns a result's balls, less the drift.
func BallsOf(result solver.Result) []geom.Ball {
	if result.Cover != nil {
		return undriftedBalls(result.Cover.Balls, result.Drifted)
	}
	return undriftedBalls([]geom.Ball{result.Ball}, result.Drifted)
}

// Groups returns those of a run's several balls that hold a point, less the drift.
func (r Run) Groups() (groups []Group) {
	if r.Result.Cover == nil {
		return nil
	}
	for k, ball := range BallsOf(r.Result.Result) {
		groups = append(groups, Group{Name: fmt.Sprint("ball ", k+1), Ball: ball})
	}
	for i, k := range r.Result.Cover.Assignment {
		if k >= 0 {
			groups[k].Members = append(groups[k].Members, i)
		}
	}
	return slices.DeleteFunc(groups, func(g Group) bool { return g.Members == nil })
}

// BestBalls returns the optimum's balls, less the drift.
func (r Run) BestBalls() []geom.Ball {
	if r.Optimum.Balls != nil {
		return undriftedBalls(r.Optimum.Balls, r.Result.Drifted)
	}
	return undriftedBalls([]geom.Ball{r.Exact}, r.Result.Drifted)
}

func undriftedBalls(balls []geom.Ball, drifted float64) (moved []geom.Ball) {
	for _, ball := range balls {
		if ball.Center != nil {
			ball.Center = undrifted(ball.Center, drifted)
			moved = append(moved, ball)
		}
	}
	return moved
}

func undrifted(center []float64, drifted float64) []float64 {
	return append([]float64{center[0] - drifted}, center[1:]...)
}

// Without returns the points with some made NaN, which no picture draws.
func Without(points []Point, hidden []int) []Point {
	if len(hidden) > 0 {
		points = slices.Clone(points)
	}
	for _, i := range hidden {
		points[i][0] = math.NaN()
	}
	return points
}

// Describe names each setting of a run that is not the paper's, and then its rule and rate.
func Describe(s solver.Settings) string {
	s = s.WithDefaults()
	var facts []string
	add := func(when bool, format string, value any) {
		if when {
			facts = append(facts, fmt.Sprintf(format, value))
		}
	}
	add(s.Centers > 1, "%d centres", s.Centers)
	add(!s.UsesRankNet(), "%s", solver.PartName(s.Competition))
	for _, defect := range s.Defects {
		add(true, "%s", solver.PartName(defect))
	}
	add(s.Delay > 0, "delay %d", s.Delay)
	add(s.Drift != 0, "drift %g", s.Drift)
	add(true, "%s rule", solver.PartName(s.Rule))
	add(s.Rate != nil, "rate %s", solver.PartName(s.Rate))
	return strings.Join(facts, ", ")
}

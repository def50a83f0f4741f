package report

import (
	"io"
	"math"
	"strconv"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/experiment"
	"github.com/netsim/netsim/internal/source"
	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

// Run is a run of either engine, and the exact answer beside it.
type Run struct {
	Data    *source.Dataset
	Shape   string          // of generated points
	Plan    experiment.Plan // bound to the data
	Result  network.Result
	Optimum solver.Cover // of the living points, where they ended; empty if Ctrl-C came first
}

type runKeys struct {
	Ball
	Gap    *float64    `json:"gap"`
	Cycles int         `json:"cycles"`
	Stop   solver.Stop `json:"stop"`
	Settings
	Seed       uint64     `json:"seed"`
	StartSeed  uint64     `json:"start_seed"`
	Goroutines int        `json:"goroutines"`
	Seconds    float64    `json:"seconds"`
	Outcome    string     `json:"outcome"`
	Steps      int        `json:"steps,omitempty"`
	Dead       []int      `json:"dead,omitempty"`
	Drifted    float64    `json:"drifted,omitempty"`
	LostAt     int        `json:"lost_at,omitempty"`
	Exact      *exactKeys `json:"exact"`
}

type exactKeys struct {
	Center     []float64      `json:"center,omitempty"`
	Centers    []Center       `json:"centers,omitempty"`
	Radius     float64        `json:"radius"`
	Support    []SupportPoint `json:"support,omitempty"`
	LowerBound *float64       `json:"lower_bound,omitempty"`
	Proved     *bool          `json:"proved,omitempty"`
}

// Cover returns the run's balls, also if there is only one.
func (r Run) Cover() solver.Cover {
	if r.Result.Cover != nil {
		return *r.Result.Cover
	}
	n, ball := r.Data.Points.Len(), r.Result.Ball
	cover := solver.Cover{
		Balls: []geom.Ball{ball}, Assignment: make([]int32, n), Sizes: []int{n - len(r.Result.Dead)},
		Radius: ball.Radius, LowerBound: ball.LowerBound,
	}
	for _, i := range r.Result.Dead {
		cover.Assignment[i] = -1
	}
	return cover
}

// Assignment writes each row's ball, and its distance from where the row ended.
func (r Run) Assignment(w io.Writer) (err error) {
	moved := *r.Data
	if moved.Points, err = r.Result.Moved(moved.Points); err != nil {
		return err
	}
	return Assignment(w, &moved, r.Cover())
}

// Keys returns the result as JSON has it.
func (r Run) Keys() any {
	result := r.Result
	keys := runKeys{
		Ball: BallOf(r.Data, result.Ball), Cycles: result.Cycles, Stop: result.Stop,
		Settings: SettingsOf(r.Plan, r.Data.Points.Len(), r.Shape), Seed: r.Plan.TypedSeed, StartSeed: r.Plan.StartSeedAsTyped(),
		Goroutines: result.Goroutines, Seconds: result.Elapsed.Seconds(), Outcome: r.Outcome(),
		Drifted: result.Drifted, LostAt: result.LostAt, Exact: r.exactKeys(),
	}
	if r.Plan.Centers > 0 {
		keys.Ball = CoverOf(r.Data, r.Cover())
	}
	if gap := result.Gap(); !math.IsInf(gap, 1) {
		keys.Gap = &gap
	}
	if !r.Plan.UsesRankNet() {
		keys.Steps = result.Steps
	}
	for _, i := range result.Dead {
		keys.Dead = append(keys.Dead, r.Data.Row(i))
	}
	return keys
}

func (r Run) exactKeys() *exactKeys {
	switch best := r.Optimum; {
	case best.Balls == nil:
		return nil
	case r.Plan.Centers > 0:
		return &exactKeys{Centers: CoverOf(r.Data, best).Centers, Radius: best.Radius, LowerBound: &best.LowerBound, Proved: &best.Proved}
	default:
		return &exactKeys{Center: best.Balls[0].Center, Radius: best.Radius, Support: SupportOf(r.Data, best.Balls[0])}
	}
}

// runDigits is enough to show where a run's ball and the exact one part.
const runDigits = 9

// Ending says how the run went. It follows SetUp.
func (r Run) Ending() *Summary {
	s, data, result := new(Summary), r.Data, r.Result
	s.Add("outcome", "%s", r.Outcome())
	s.Add("stopped", "after %s: %s", text.Count(result.Cycles, "cycle"), r.whyStopped())
	if result.Cycles > 0 {
		s.Add("time", "%s, or %s a cycle", text.Duration(result.Elapsed), text.Duration(result.Elapsed/time.Duration(result.Cycles)))
	}
	if result.Cycles > 0 && !r.Plan.UsesRankNet() {
		s.Add("steps", "%s in all, or %s a cycle, where ranknet takes 1", text.Count(result.Steps, ""), text.Number(float64(result.Steps)/float64(result.Cycles), 4))
	}
	if len(result.Dead) > 0 {
		s.Add("dead rows", "%s", r.rows(result.Dead))
	}
	if result.Drifted != 0 {
		s.Add("drifted", "%s along the first axis", data.Length(result.Drifted, 6))
	}

	s.Blank()
	if result.Cover == nil {
		s.Add("centre", "%s", data.Center(result.Ball, runDigits))
	}
	s.Add("radius", "%s", data.Length(result.Radius, runDigits))
	s.Add("lower bound", "%s", data.Length(result.LowerBound, runDigits))
	if gap := result.Gap(); math.IsInf(gap, 1) {
		s.Add("gap", "unknown, while the lower bound is 0")
	} else {
		s.Add("gap", "%s (radius / lower bound - 1)", text.Number(gap, 3))
	}
	if result.Cover != nil {
		s.Blank()
		CoverTable(s, data, *result.Cover)
	}
	s.Blank()
	switch {
	case r.Optimum.Balls == nil:
		s.Add("exact radius", "not found before the interruption")
	case result.Cover != nil:
		r.compareCovers(s)
	default:
		r.compareBalls(s)
	}
	return s
}

func (r Run) compareBalls(s *Summary) {
	data, exact := r.Data, r.Optimum.Balls[0]
	s.Add("exact centre", "%s", data.Center(exact, runDigits))
	s.Add("exact radius", "%s", data.Length(exact.Radius, runDigits))
	s.Add("support rows", "%s", r.rows(exact.Support))
	apart := floats.Distance(r.Result.Center, exact.Center, 2)
	if data.OnEarth() {
		apart = exact.Distance(r.Result.Center)
	}
	s.Add("centre error", "%s from the exact centre", data.Length(apart, 3))
}

func (r Run) compareCovers(s *Summary) {
	standing := "proved the least"
	if !r.Optimum.Proved {
		standing = "not proved; the least is at least " + r.Data.Length(r.Optimum.LowerBound, runDigits)
	}
	s.Add("solve finds", "radius %s, %s", r.Data.Length(r.Optimum.Radius, runDigits), standing)
	s.Blank()
	CoverTable(s, r.Data, r.Optimum)
}

func (r Run) rows(points []int) string {
	var rows []string
	for _, i := range points {
		rows = append(rows, strconv.Itoa(r.Data.Row(i)))
		if label := r.Data.Label(i); label != "" {
			rows[len(rows)-1] += " (" + text.Plain(label) + ")"
		}
	}
	return text.List(rows, 12)
}

package engine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/experiment"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/learn"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

// setup is a run as a link describes it. Its words are those of netsim run's flags.
type setup struct {
	Shape string `json:"shape"`
	N     int    `json:"n"`
	Dim   int    `json:"dim"`
	Seed  uint64 `json:"seed"`
	// Points, if there are any, take the place of the shape.
	Points  [][]float64 `json:"points"`
	Labels  []string    `json:"labels"`
	Columns []string    `json:"columns"`
	Geo     bool        `json:"geo"`

	Divergence string    `json:"divergence"`
	Side       string    `json:"side"`
	Rule       string    `json:"rule"`
	Rate       string    `json:"rate"`
	Wiring     string    `json:"wiring"`
	FanIn      int       `json:"fanIn"`
	Start      []float64 `json:"start"`
	StartSeed  uint64    `json:"startSeed"`

	Competition string   `json:"competition"`
	Centers     int      `json:"centers"`
	Noise       float64  `json:"noise"`
	Bits        int      `json:"bits"`
	Delay       int      `json:"delay"`
	Loss        float64  `json:"loss"`
	Drift       float64  `json:"drift"`
	Kill        []string `json:"kill"`

	// Inherited says that Start is left over from the scene before, and may go if it does not suit this one.
	Inherited bool `json:"inherited"`

	// Peel is how many rounds of contact points are left out. Peeled fixes the rows of
	// the first of those, so that an edit does not change them.
	Peel   int     `json:"peel"`
	Peeled [][]int `json:"peeled"`

	Look look `json:"look"`
}

// look is what the page wants to see of a scene. It has no effect on the run.
type look struct {
	Peeling  bool `json:"peeling"`
	Delaunay bool `json:"delaunay"`
	// Cover is what the page has in sight, which the Voronoi diagram must reach.
	Cover scene.Path `json:"cover"`
}

func (s setup) plan() (plan experiment.Plan, err error) {
	// In released links, the seed 0 starts W as 1 does.
	plan = experiment.Plan{Noise: s.Noise, Bits: s.Bits, Loss: s.Loss, Kill: s.Kill, TypedSeed: cmp.Or(s.Seed, 1)}
	plan.FanIn, plan.Centers, plan.Delay, plan.Drift = s.FanIn, s.Centers, s.Delay, s.Drift
	var faults [6]error
	plan.Divergence, faults[0] = geom.ParseDivergence(s.Divergence)
	plan.Side, faults[1] = geom.ParseSide(s.Side)
	plan.Rule, faults[2] = solver.ParseRule(s.Rule)
	plan.Wiring, faults[3] = network.ParseWiring(s.Wiring)
	plan.Competition, faults[4] = network.ParseCompetition(cmp.Or(s.Competition, "ranknet"))
	if plan.Rule != solver.Corrective {
		plan.Rate, faults[5] = learn.ParseRate(s.Rate)
	}
	if s.Geo {
		plan.Divergence = geom.GreatCircle{}
	}
	if s.StartSeed != 0 {
		plan.TypedStartSeed = &s.StartSeed
	}
	return plan, cmp.Or(faults[:]...)
}

// read returns the setup's points, and the plan of a run on them.
func (s setup) read() (whole scene.Subject, plan experiment.Plan, err error) {
	if plan, err = s.plan(); err == nil {
		err = plan.Check(0)
	}
	if err == nil {
		whole, err = s.subject(plan.Config)
	}
	return whole, plan, err
}

func (s setup) points(divergence geom.Divergence) (geom.Points, error) {
	if len(s.Points) == 0 {
		if err := checkSize(s.N, s.Dim); err != nil {
			return geom.Points{}, err
		}
		return generate.Spec{N: s.N, Dim: s.Dim, Shape: s.Shape, Seed: s.Seed, Divergence: divergence}.Points()
	}
	dim := len(s.Points[0])
	if err := checkSize(len(s.Points), dim); err != nil {
		return geom.Points{}, err
	}
	if i := slices.IndexFunc(s.Points, func(point []float64) bool { return len(point) != dim }); i >= 0 {
		return geom.Points{}, fmt.Errorf("point %d has %s, and the first has %d", i+1, text.Count(len(s.Points[i]), "coordinate"), dim)
	}
	return geom.NewPoints(dim, slices.Concat(s.Points...))
}

func (s setup) subject(config network.Config) (scene.Subject, error) {
	points, err := s.points(config.Divergence)
	subject := scene.Subject{Points: points, Options: solver.Options{Divergence: config.Divergence, Side: config.Side}}
	if len(s.Columns) == points.Dim() {
		subject.Columns = s.Columns
	}
	if len(s.Labels) > 0 && len(s.Labels) == len(s.Points) {
		subject.Label = func(i int) string { return s.Labels[i] }
	}
	return subject, err
}

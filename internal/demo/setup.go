package demo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/internal/text"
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

	// Peeling asks for the successive radii, and for Peel rounds of contact points to be left out.
	Peeling bool `json:"peeling"`
	Peel    int  `json:"peel"`
	// Cover is what the page has in sight, which the Voronoi diagram must reach.
	Cover scene.Path `json:"cover"`
}

func (s setup) config() (config network.Config, err error) {
	var faults [5]error
	config.Divergence, faults[0] = geom.ParseDivergence(s.Divergence)
	config.Side, faults[1] = geom.ParseSide(s.Side)
	config.Rule, faults[2] = solver.ParseRule(s.Rule)
	config.Wiring, faults[3] = network.ParseWiring(s.Wiring)
	if config.Rule == solver.Paper {
		config.Rate, faults[4] = solver.ParseRate(s.Rate)
	}
	if s.Geo {
		config.Divergence = geom.GreatCircle{}
	}
	if len(s.Start) > 0 {
		config.Start = s.Start
	}
	config.Seed, config.FanIn = s.Seed, s.FanIn
	return config, cmp.Or(cmp.Or(faults[:]...), config.Validate())
}

func checkSize(n, dim int) error {
	const instead = "; netsim run takes more"
	switch {
	case n > maxPoints:
		return fmt.Errorf("the demo takes at most %s%s", text.Count(maxPoints, "point"), instead)
	case dim > maxDim:
		return fmt.Errorf("the demo takes at most %s%s", text.Count(maxDim, "dimension"), instead)
	case n*dim > maxNumbers:
		return fmt.Errorf("the demo takes at most %s in all%s", text.Count(maxNumbers, "coordinate"), instead)
	}
	return nil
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

// open starts the network that the setup describes, and returns it with its stage.
func (s setup) open(ctx context.Context) (*session, *stage, error) {
	config, err := s.config()
	if err != nil {
		return nil, nil, err
	}
	whole, err := s.subject(config)
	if err != nil {
		return nil, nil, err
	}
	if config.Wiring == network.Mesh && whole.Points.Len() > maxMeshPoints {
		return nil, nil, fmt.Errorf("in the demo a mesh takes at most %d points; choose the bus or the tree", maxMeshPoints)
	}
	subject, layers := whole, (*onion)(nil)
	if s.Peeling || s.Peel > 0 {
		if layers, err = peel(ctx, whole, s.Peel); err != nil {
			return nil, nil, fmt.Errorf("cannot peel these points: %w", err)
		}
		subject = layers.core
		config.Divergence = subject.Options.Divergence // Mahalanobis keeps one matrix through the rounds
	}
	exact, err := solver.Exact(ctx, subject.Points, subject.Options)
	if fault, ok := errors.AsType[*geom.PointError](err); ok {
		return nil, nil, fmt.Errorf("these points do not suit %v: %w", config.Divergence, fault)
	} else if err != nil {
		return nil, nil, err
	}
	inSight := layers.removed()
	if len(s.Start) == subject.Points.Dim() {
		inSight = append(inSight, s.Start)
	}
	painter, err := newPainter(ctx, subject, exact, exact, inSight)
	if err != nil {
		return nil, nil, err
	}
	shown, err := painter.stage(ctx, config, s.Cover)
	if err != nil {
		return nil, nil, err
	}
	shown.Peeling = layers.paint(painter)
	if len(s.Points) == 0 {
		shown.Generated = slices.Collect(slices.Chunk(whole.Points.Coords(), whole.Points.Dim()))
	}
	running, err := newSession(ctx, painter, config)
	if err != nil {
		return nil, nil, err
	}
	running.describe(shown)
	return running, shown, nil
}

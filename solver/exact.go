package solver

import (
	"context"
	"errors"

	"github.com/netsim/netsim/geom"
)

// Options chooses the ball that [Exact] and [Welzl] find. The zero value is the
// smallest Euclidean ball.
type Options struct {
	Divergence geom.Divergence
	Side       geom.Side
	Objective  Objective
	// Radii, if not nil, makes each point the centre of a ball to be enclosed.
	// It needs the Euclidean divergence and the MinMax objective.
	Radii []float64
}

// Objective is what the centre minimises.
type Objective int

const (
	// MinMax minimises the largest distance: the smallest enclosing ball.
	MinMax Objective = iota
	// MinAvg minimises the mean distance: the Fermat-Weber point for Euclidean, and
	// otherwise the divergence's mean. The ball still holds every point. It has no
	// support, and its LowerBound is that least mean distance.
	MinAvg
)

func objectiveNames() []string { return []string{"minmax", "minavg"} }

func (o Objective) String() string { return nameOf(o, objectiveNames()) }

// ParseObjective returns the objective with the given name.
func ParseObjective(name string) (Objective, error) {
	return parseName[Objective]("objective", name, objectiveNames())
}

// Validate reports options that do not go together.
func (o Options) Validate() error {
	_, euclidean := o.Divergence.(geom.Euclidean)
	_, onEarth := o.Divergence.(geom.GreatCircle)
	switch {
	case o.Objective != MinMax && o.Objective != MinAvg:
		return errors.New("unknown objective")
	case o.Radii != nil && (o.Divergence != nil && !euclidean || o.Objective != MinMax):
		return errors.New("a ball around balls needs the euclidean divergence and the minmax objective")
	case onEarth && o.Objective != MinMax:
		return errors.New("longitude and latitude need the minmax objective")
	}
	return nil
}

func (o Options) space(ctx context.Context, points geom.Points) (*geom.Space, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	if o.Radii != nil {
		return geom.NewBallSpace(points, o.Radii)
	}
	return geom.NewSpace(ctx, points, o.Divergence, o.Side)
}

// Exact returns the smallest ball that holds the points, with the support points
// that determine it and a lower bound that certifies it.
//
// It uses all cores on a large input, and gives the same result at any number of
// them. It does not change the points, and many goroutines may call it at once.
// It returns soon after ctx is cancelled, with the context's error.
func Exact(ctx context.Context, points geom.Points, options Options) (ball geom.Ball, err error) {
	defer geom.Recover(&err)
	space, err := options.space(ctx, points)
	if err != nil {
		return geom.Ball{}, err
	}
	if options.Objective == MinAvg {
		return minAverage(ctx, space)
	}
	return minMax(ctx, space)
}

func minMax(ctx context.Context, space *geom.Space) (geom.Ball, error) {
	all, err := space.Scanner(ctx)
	if err != nil {
		return geom.Ball{}, err
	}
	s := search{space: space, all: all}
	return s.run(ctx)
}

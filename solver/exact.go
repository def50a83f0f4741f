package solver

import (
	"context"
	"errors"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/metric"
	"github.com/netsim/netsim/internal/names"
)

// Options chooses the ball that [Exact] and [Welzl] find. The zero value is the
// smallest Euclidean ball.
type Options struct {
	Divergence geom.Divergence
	Side       geom.Side
	Objective  Objective
	// Radii, if not nil, makes each point the centre of a ball to be enclosed.
	// It needs the MinMax objective, and Euclidean or GreatCircle, whose radii are metres.
	Radii []float64
	// Progress, if not nil, is called often during a long MinMax search, on the caller's
	// goroutine. It gets an estimate of the gap, which rises again when more points are taken in.
	// [Groups] and [Centers] may call it from several goroutines at once.
	Progress func(gap float64)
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

func (o Objective) String() string { return names.Of(o, "minmax", "minavg") }

// ParseObjective returns the objective with the given name.
func ParseObjective(name string) (Objective, error) {
	return names.Parse("objective", name, MinMax, MinAvg)
}

// Validate reports options that do not go together.
func (o Options) Validate() error {
	traits := geom.TraitsOf(o.Divergence)
	switch {
	case o.Objective != MinMax && o.Objective != MinAvg:
		return errors.New("unknown objective")
	case o.Radii != nil && (!traits.TakesRadii() || o.Objective != MinMax):
		return errors.New("a ball around balls needs the euclidean divergence or places, and the minmax objective")
	case traits.OnEarth() && o.Objective != MinMax:
		return errors.New("longitude and latitude need the minmax objective")
	}
	return nil
}

// isPlain reports whether the options ask for the smallest Euclidean ball around points.
func (o *Options) isPlain() bool {
	return (o.Divergence == nil || o.Divergence == geom.Euclidean{}) && o.Objective == MinMax && o.Radii == nil &&
		(o.Side == geom.First || o.Side == geom.Second)
}

func (o Options) space(ctx context.Context, points geom.Points) (*geom.Space, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	space, err := geom.NewSpace(ctx, points, o.Divergence, o.Side)
	if err != nil || o.Radii == nil {
		return space, err
	}
	balls, err := (*metric.Space)(space).WithRadii(o.Radii)
	return (*geom.Space)(balls), err
}

// Exact returns the smallest ball that holds the points, with the support points
// that determine it and a lower bound that certifies it.
//
// It uses all cores on a large input, and gives the same result at any number of
// them. It does not change the points, and many goroutines may call it at once.
// It returns soon after ctx is cancelled, with the context's error.
func Exact(ctx context.Context, points geom.Points, options Options) (geom.Ball, error) {
	var s Solver
	return s.Exact(ctx, points, options)
}

// ExactSubset is [Exact] for the listed points, which count from 0. The ball's Support,
// options.Radii and the row of a [geom.PointError] count among all the points.
func ExactSubset(ctx context.Context, points geom.Points, chosen []int, options Options) (geom.Ball, error) {
	var s Solver
	return s.ExactSubset(ctx, points, chosen, options)
}

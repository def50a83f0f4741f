package analysis

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/metric"
	"github.com/netsim/netsim/solver"
)

const (
	// contactSlack is how far inside a ball, relative to its radius, a point still
	// touches it: well above the rounding of a distance, and below any real gap.
	contactSlack = 1e-12
	// screenSlack is the same for a pass that only lists candidates.
	screenSlack = 1e-6
)

// peel fills in the peels.
func (p *Peeling) peel(ctx context.Context, options OutlierOptions) error {
	if geom.TraitsOf(p.Options.Divergence).Whitens {
		return p.peelWhitened(ctx, options)
	}
	n := p.Points.Len()
	left := newPile(p.Points)
	for len(p.Peels) < cmp.Or(options.MaxPeels, DefaultMaxPeels) {
		points, err := geom.NewPoints(left.dim, left.coords)
		if err != nil {
			return err
		}
		ball, err := options.Engine.smallest(ctx, points, p.Options)
		if (errors.Is(err, geom.ErrNoHemisphere) || errors.Is(err, geom.ErrNoCone)) && left.len() == n {
			if p.FarSide, err = p.farSide(ctx, err); err != nil {
				return err
			}
			left.remove(p.FarSide)
			continue
		}
		if err != nil {
			return err
		}
		var contacts []int
		if ball.Radius > 0 && !p.steady(ball, options) {
			// At least half of the points must survive.
			if contacts, err = removable(ctx, points, p.Options, ball, left.len()-(n+1)/2); err != nil {
				return err
			}
		}
		peel := Peel{Ball: left.renumber(ball), Removed: left.remove(contacts)}
		p.Peels = append(p.Peels, peel)
		if options.OnPeel != nil {
			options.OnPeel(peel)
		}
		if len(contacts) == 0 || options.Method == MethodRobust && 4*(n-left.len()) >= n {
			break
		}
	}
	return nil
}

// steady is the paper's stop rule: "two successive radii are relatively close".
func (p *Peeling) steady(next geom.Ball, options OutlierOptions) bool {
	return options.Method == MethodPaper && len(p.Peels) > 0 &&
		next.Radius > p.Peels[len(p.Peels)-1].Ball.Radius*(1-cmp.Or(options.Steady, DefaultSteady))
}

// removable returns the contact points of a ball, if there are no more than limit.
// There can be: on a ring, or seen from an outlier so far away that the rest merge.
// Then it returns only the support and its duplicates, or failing that none.
func removable(ctx context.Context, points geom.Points, options solver.Options, ball geom.Ball, limit int) ([]int, error) {
	contacts, err := contactPoints(ctx, points, options, ball)
	if err != nil || len(contacts) <= limit {
		return contacts, err
	}
	// Among ties, each engine may have its own support. This one is the same for all.
	if ball, err = solver.ExactSubset(ctx, points, contacts, options); err != nil {
		return nil, err
	}
	var holding []int
	for _, s := range ball.Support {
		copies := slices.DeleteFunc(slices.Clone(contacts), func(i int) bool { return !slices.Equal(points.At(i), points.At(s)) })
		if len(copies) <= limit { // more are the bulk of the data
			holding = union(holding, copies)
		}
	}
	if len(holding) > limit {
		return nil, nil
	}
	return holding, nil
}

// contactPoints returns the points that touch a smallest ball (the paper's Definition
// 2), in rising order: its support, and every duplicate or other tie.
func contactPoints(ctx context.Context, points geom.Points, options solver.Options, ball geom.Ball) ([]int, error) {
	// Rounding the centre leaves the support at slightly different distances.
	nearest := slices.MinFunc(ball.Support, func(a, b int) int {
		return cmp.Compare(ball.Distance(points.At(a)), ball.Distance(points.At(b)))
	})
	rim := ball.Distance(points.At(nearest)) * (1 - contactSlack)
	if !geom.TraitsOf(options.Divergence).Symmetric { // setting up a vector pass would cost as much as measuring every point
		touches := make([]bool, points.Len())
		err := forRows(ctx, points, func(i int) { touches[i] = ball.Distance(points.At(i)) >= rim })
		return union(indicesWhere(len(touches), func(i int) bool { return touches[i] }), ball.Support), err
	}
	candidates, err := asFarAs(ctx, points, options, ball, nearest)
	candidates = slices.DeleteFunc(candidates, func(i int) bool { return ball.Distance(points.At(i)) < rim })
	return union(candidates, ball.Support), err
}

// asFarAs lists the points that are about as far from a ball's centre as point i, or
// farther, in a vector pass.
func asFarAs(ctx context.Context, points geom.Points, options solver.Options, ball geom.Ball, i int) ([]int, error) {
	space, err := geom.NewSpace(ctx, points, options.Divergence, options.Side)
	if err != nil {
		return nil, err
	}
	center, err := space.Import(ball.Center)
	if err != nil {
		return nil, err
	}
	scanner, err := (*metric.Space)(space).Scanner(ctx)
	if err != nil {
		return nil, err
	}
	point := make([]float64, space.Dim())
	space.Point(point, i)
	floor := math.Nextafter(space.Distance(center, point)*(1-screenSlack), -1)
	for count := 64 + 2*len(ball.Support); ; count *= 16 {
		found, err := scanner.Collect(ctx, center, count, floor)
		if err != nil || len(found) < count {
			indices := make([]int, len(found))
			for k, far := range found {
				indices[k] = far.Index
			}
			return indices, err
		}
	}
}

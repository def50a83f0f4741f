package solver

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/guard"
	"github.com/netsim/netsim/internal/metric"
)

// welzlMaxDim bounds a time that grows exponentially with the dimension.
const welzlMaxDim = 12

// Welzl returns the smallest ball by Welzl's recursion. It is the oracle that the
// other solvers are tested against, so it shares nothing with them but geom.
//
// In a flat space it decides in exact integer arithmetic, for up to 12 dimensions
// or 13 points. For the other divergences it is Nielsen and Nock's MiniInfoBall, for
// points inside the domain on a line or in the plane. It recurses no deeper than the
// dimension. The ball has no Weights. It returns soon after ctx is cancelled.
func Welzl(ctx context.Context, points geom.Points, options Options) (ball geom.Ball, err error) {
	defer guard.Recover(&err)
	if options.Objective != MinMax || options.Radii != nil {
		return geom.Ball{}, errors.New("the Welzl solver finds only the smallest ball around points; use Exact")
	}
	public, err := options.space(ctx, points)
	if err != nil {
		return geom.Ball{}, err
	}
	space := (*metric.Space)(public)
	r := recursion{space: space, points: space.Working(), most: space.Dim() + 1}
	switch {
	case space.Flat() && min(space.Dim(), space.Len()-1) > welzlMaxDim:
		return geom.Ball{}, fmt.Errorf("the Welzl solver takes up to %d dimensions; use Exact", welzlMaxDim)
	case space.Flat():
		r.through = newLattice(space, r.points).through
	case space.Dim() > 2 || !space.Interior():
		return geom.Ball{}, errors.New("the Welzl solver takes Bregman points of up to 2 dimensions, with no empty bins; use Exact")
	default:
		r.through = infoPlane{space, r.points}.through
		if geom.TraitsOf(options.Divergence).Domain == geom.Simplex {
			r.most--
		}
	}
	if err := r.run(ctx); err != nil {
		return geom.Ball{}, err
	}
	if err := space.CheckCenter(r.ball.center); err != nil {
		return geom.Ball{}, err
	}
	ball, err = public.Enclose(ctx, r.ball.center, r.ball.radius)
	if err == nil && !space.Flat() && ball.Radius-ball.LowerBound > 1e-6*ball.Radius+space.RoundingError(r.ball.center, r.points.At(0)) {
		return geom.Ball{}, ErrStalled
	}
	ball.Support = slices.Sorted(slices.Values(r.support))
	return ball, err
}

// circumball is the smallest ball with some points on its boundary.
type circumball struct {
	center   []float64
	radius   float64
	excludes func(i int) bool
}

// recursion is Welzl's, with move-to-front, over only those points that have at some
// time been the farthest outside (Gärtner's pivoting).
type recursion struct {
	space  *metric.Space
	points metric.Points
	// through returns the circumball of a boundary, unless rounding has made one that has none.
	through func(boundary []int) (circumball, bool)
	most    int // points that can be forced onto a boundary
	pivots  []int
	ball    circumball
	support []int
}

func (r *recursion) run(ctx context.Context) error {
	distances := make([]float64, r.points.Len())
	order := rand.New(rand.NewPCG(1, 1)).Perm(r.points.Len())
	for pivot := 0; ; {
		r.enclose(ctx, len(r.pivots), []int{pivot})
		if err := ctx.Err(); err != nil {
			return err
		}
		r.pivots = slices.Insert(r.pivots, 0, pivot)
		isOutside := func(i int) bool { return r.ball.excludes(i) && !slices.Contains(r.pivots, i) }
		if pivot = r.space.Farthest(distances, r.ball.center, r.points); isOutside(pivot) {
			continue
		}
		// Rounding may have hidden a point that is barely outside.
		at := slices.IndexFunc(order, isOutside)
		if at < 0 {
			return nil
		}
		pivot = order[at]
	}
}

// enclose finds the smallest ball that has the boundary on it, and the first count pivots in it.
func (r *recursion) enclose(ctx context.Context, count int, boundary []int) {
	ball, ok := r.through(boundary)
	if !ok {
		return
	}
	r.ball, r.support = ball, slices.Clone(boundary)
	for k := 0; k < count && len(boundary) < r.most && ctx.Err() == nil; k++ {
		if i := r.pivots[k]; r.ball.excludes(i) {
			r.enclose(ctx, k, append(boundary, i))
			copy(r.pivots[1:], r.pivots[:k])
			r.pivots[0] = i
		}
	}
}

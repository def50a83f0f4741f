package analysis

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/stats"
	"github.com/netsim/netsim/solver"
)

const (
	// mostMoves bounds the moves of a cloud's centre.
	mostMoves = 30
	// atRest is the root of a move too small to change a score, over that of the core's radius.
	atRest = 0.02
)

// cloud is points, and a way to measure them from a centre.
type cloud struct {
	points geom.Points
	start  center
	mean   func(ctx context.Context, chosen []int) (center, error)
	// root returns y = distance^(2/3), which in a Gaussian cloud is very nearly normal
	// (Wilson and Hilferty).
	root func(distance float64) float64
}

type center struct {
	at       []float64
	distance func(point []float64) float64
}

// newCloud starts at the median of the chosen points, column by column. Places,
// directions and correlated columns become Euclidean points first.
func newCloud(ctx context.Context, points geom.Points, options solver.Options, chosen []int) (c cloud, err error) {
	switch traits := geom.TraitsOf(options.Divergence); {
	case traits.Euclidean():
	case traits.Spherical():
		points, err = unitVectors(ctx, points, traits)
	case traits.Whitens:
		points, err = whiten(ctx, points, options.Divergence, medians(points, chosen))
	default:
		return newCurvedCloud(ctx, points, options, chosen)
	}
	if err != nil {
		return cloud{}, err
	}
	start := flatCenter(medians(points, chosen))
	mean := func(_ context.Context, chosen []int) (center, error) {
		// Summed about the median, equal points have themselves for a mean.
		sum, share := make([]float64, points.Dim()), 1/float64(len(chosen))
		for _, i := range chosen {
			for j, x := range points.At(i) {
				sum[j] += share*x - share*start.at[j]
			}
		}
		return flatCenter(floats.AddTo(sum, sum, start.at)), nil
	}
	return cloud{points, start, mean, func(length float64) float64 { root := math.Cbrt(length); return root * root }}, nil
}

// flatCenter measures with care only where a plain square overflows or vanishes.
func flatCenter(at []float64) center {
	return center{at, func(point []float64) float64 {
		sum := 0.0
		for j, x := range point {
			sum += (x - at[j]) * (x - at[j])
		}
		if sum > 1e-280 && sum < 1e280 {
			return math.Sqrt(sum)
		}
		return floats.Distance(at, point, 2)
	}}
}

func medians(points geom.Points, chosen []int) []float64 {
	at := make([]float64, points.Dim())
	for j := range at {
		at[j] = stats.Median(column(points, j, chosen))
	}
	return at
}

// findCore moves the centre to the mean of the nearest three quarters of the chosen points,
// until it rests. It returns those, and every point's distance, which is finite.
func (c cloud) findCore(ctx context.Context, chosen []int) (core []int, distances []float64, err error) {
	distances = make([]float64, c.points.Len())
	here, moved := c.start, math.Inf(1)
	for moves := 0; ; moves++ {
		err := forRows(ctx, c.points, func(i int) { distances[i] = min(here.distance(c.points.At(i)), math.MaxFloat64) })
		if err != nil {
			return nil, nil, err
		}
		radius := stats.Quantile(pick(distances, chosen), 0.75)
		if c.root(moved) <= atRest*c.root(radius) || moves == mostMoves {
			return core, distances, nil
		}
		core = slices.DeleteFunc(append(core[:0], chosen...), func(i int) bool { return distances[i] > radius })
		next, err := c.mean(ctx, core)
		if err != nil {
			return nil, nil, err
		}
		here, moved = next, next.distance(here.at)
	}
}

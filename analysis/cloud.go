package analysis

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/parallel"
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
	isFlat bool // the distance is Euclidean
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
	traits := geom.TraitsOf(options.Divergence)
	if traits.Spherical() {
		if points, err = unitVectors(ctx, points, traits); err != nil {
			return cloud{}, err
		}
	}
	median, err := medians(ctx, points, chosen)
	switch {
	case err != nil, traits.Euclidean(), traits.Spherical():
	case traits.Whitens:
		points, err = whiten(ctx, points, options.Divergence, median)
		clear(median)
	default:
		return newCurvedCloud(ctx, points, options, chosen, median)
	}
	if err != nil {
		return cloud{}, err
	}
	start := flatCenter(median)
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
	return cloud{points, true, start, mean, func(length float64) float64 { root := math.Cbrt(length); return root * root }}, nil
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

func medians(ctx context.Context, points geom.Points, chosen []int) ([]float64, error) {
	at := make([]float64, points.Dim())
	return at, parallel.Each(ctx, len(at), func(j int) error {
		at[j] = stats.Median(column(points, j, chosen))
		return nil
	})
}

// core is the three quarters of some points that are nearest to their own mean.
type core struct {
	rows      []int
	center    []float64
	distances []float64 // of every point of the cloud, and finite
}

// findCore moves the centre to the mean of the nearest three quarters of the chosen points,
// until it rests.
func (c cloud) findCore(ctx context.Context, chosen []int) (core, error) {
	var rows []int
	distances := make([]float64, c.points.Len())
	here, moved := c.start, math.Inf(1)
	for moves := 0; ; moves++ {
		err := forRows(ctx, c.points, func(i int) { distances[i] = min(here.distance(c.points.At(i)), math.MaxFloat64) })
		if err != nil {
			return core{}, err
		}
		radius := stats.Quantile(pick(distances, chosen), 0.75)
		if c.root(moved) <= atRest*c.root(radius) || moves == mostMoves {
			return core{rows, here.at, distances}, nil
		}
		rows = slices.DeleteFunc(append(rows[:0], chosen...), func(i int) bool { return distances[i] > radius })
		next, err := c.mean(ctx, rows)
		if err != nil {
			return core{}, err
		}
		here, moved = next, next.distance(here.at)
	}
}

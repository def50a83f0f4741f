package analysis

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/kernel"
	"github.com/netsim/netsim/internal/stats"
)

const (
	// apart is how many standard deviations along a direction put a point in its tail.
	apart = 3.5
	// pursuitTurns is how often a direction is turned toward a tail.
	pursuitTurns = 20
)

// tail is the points that stand apart in some direction.
type tail struct {
	rows      []int
	narrowing float64 // the share by which the variance in that direction falls without them
}

// tailAlong measures by the quarter behind the median, which a tail ahead leaves alone.
func tailAlong(points geom.Points, chosen []int, direction []float64) (t tail) {
	along := make([]float64, points.Len())
	kernel.Dots(along, points.Coords(), direction)
	values := pick(along, chosen)
	variance, median := stat.Variance(values, nil), stats.Median(values)
	reach := apart * (median - stats.Quantile(values, 0.25)) / quartile
	values = values[:0]
	for _, i := range chosen {
		if math.Abs(along[i]-median) > reach {
			t.rows = append(t.rows, i)
		} else {
			values = append(values, along[i])
		}
	}
	t.narrowing = 1 - stat.Variance(values, nil)/variance
	return t
}

// pursuitStarts returns the direction in which whitened points are skewed, its opposite, and
// points at depths from the least to the greatest.
func pursuitStarts(points geom.Points) [][]float64 {
	skew, squares, order := make([]float64, points.Dim()), make([]float64, points.Len()), make([]int, points.Len())
	for i := range squares {
		squares[i] = kernel.Dot(points.At(i), points.At(i))
		kernel.AddScaled(skew, squares[i]-float64(points.Dim()), points.At(i))
	}
	starts := [][]float64{skew, floats.ScaleTo(make([]float64, len(skew)), -1, skew)}
	floats.Argsort(squares, order)
	for _, share := range []float64{0, 0.002, 0.03, 0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.998, 1} {
		starts = append(starts, points.At(order[int(share*float64(len(order)-1))]))
	}
	return starts
}

// pursueTail turns a direction toward one in which whitened points have a long tail ahead.
// It takes half of FastICA's step (Hyvärinen): the whole would swing about a tight cluster.
func pursueTail(ctx context.Context, points geom.Points, start []float64) []float64 {
	direction, next, along := slices.Clone(start), make([]float64, len(start)), make([]float64, points.Len())
	for turn := 0; turn < pursuitTurns && ctx.Err() == nil; turn++ {
		length := floats.Norm(direction, 2)
		if length == 0 {
			break
		}
		floats.Scale(1/length, direction)
		kernel.Dots(along, points.Coords(), direction)
		clear(next)
		slope := 0.0
		for i, t := range along {
			if t = min(t, apart); t > 0 { // no one point may hold the direction
				kernel.AddScaled(next, t*t, points.At(i))
				slope += t
			}
		}
		floats.AddScaledTo(direction, next, -slope, direction)
	}
	return direction
}

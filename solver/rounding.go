package solver

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/metric"
)

// enclose is [metric.Space.Enclose] with the best of the ways to round the centre.
func enclose(ctx context.Context, space *metric.Space, dst, center []float64, lower float64, support []int, farthest []metric.Far) (metric.Enclosure, error) {
	found, err := space.Enclose(ctx, dst, center, lower, farthest)
	if space.Flat() || !errors.Is(err, geom.ErrOverflow) && found.Radius <= lower*(1+promisedGap) {
		return found, err
	}
	better, betterErr := space.Enclose(ctx, nil, bestRounding(space, center, support), lower, nil)
	if betterErr == nil && (err != nil || better.Radius < found.Radius) {
		found, err = better, nil
	}
	return found, err
}

// bestRounding moves a centre among the neighbouring floats, while that brings it nearer
// to the farthest of the support. Beside a Gaussian whose standard deviation is below
// the rounding of its mean, the last bit decides the radius.
func bestRounding(space *metric.Space, center []float64, support []int) []float64 {
	const mostDim, mostSteps = 16, 8 // the time is cubic in the dimension
	center = slices.Clone(center)
	radius := func() (largest float64) {
		if space.Check(center) != nil {
			return math.Inf(1)
		}
		for _, i := range support {
			largest = max(largest, space.Distance(center, space.Working().At(i)))
		}
		return largest
	}
	least := radius()
	for j := range min(len(center), mostDim) {
		for _, direction := range []float64{math.Inf(-1), math.Inf(1)} {
			x := center[j]
			for best, step := x, 0; step < mostSteps; step++ {
				x = math.Nextafter(x, direction)
				center[j] = x
				if r := radius(); r < least {
					least, best = r, x
				}
				center[j] = best
			}
		}
	}
	return center
}

// sharpestMean returns the mean of the first-side Gaussian that is narrowest, if its
// standard deviation is near the rounding of that mean, and otherwise 0.
func sharpestMean(space *geom.Space) float64 {
	measure := geom.Measure((*metric.Space)(space).Ruler())
	if geom.TraitsOf(measure.Divergence()).Domain != geom.Normals || measure.Side() != geom.First {
		return 0
	}
	points := space.Working()
	sharpest := points.At(0)
	for normal := range slices.Chunk(points.Coords(), 2) {
		if normal[1] < sharpest[1] {
			sharpest = normal
		}
	}
	if sharpest[1] > 1e-6*math.Abs(sharpest[0]) {
		return 0
	}
	return sharpest[0]
}

// minMaxAbout solves first-side Gaussians with their means measured from an origin. The
// centre can lie nearer to the sharpest mean than the next float does, and only there
// can a fit follow it.
func minMaxAbout(ctx context.Context, space *geom.Space, origin float64) (geom.Ball, error) {
	coords := slices.Clone(space.Working().Coords())
	for normal := range slices.Chunk(coords, 2) {
		normal[0] -= origin
	}
	points, err := geom.NewPoints(2, coords)
	if err != nil {
		return geom.Ball{}, geom.ErrOverflow
	}
	ball, err := Exact(ctx, points, Options{Divergence: space.Divergence()})
	if err != nil {
		return geom.Ball{}, err
	}
	ball.Center[0] += origin
	found, err := enclose(ctx, (*metric.Space)(space), nil, ball.Center, ball.LowerBound, ball.Support, nil)
	if err != nil {
		return geom.Ball{}, err
	}
	ball.Center, ball.Radius, ball.LowerBound = found.Center, found.Radius, found.LowerBound
	return ball, nil
}

package analysis

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/solver"
)

const (
	// suspicion is the chance that a Gaussian cloud has any point that is a suspect.
	suspicion = 0.01
	// gap is how many times farther than every inlier an outlier must be.
	gap = 1.1
	// fewDistances is the number below which their MAD is mostly luck.
	fewDistances = 30
	// mostFreedom is where Student's t is the normal distribution, to 0.3%. From about
	// 23,000 degrees of freedom, gonum's quantiles this far out are wrong.
	mostFreedom = 5000
	// recenterings bounds the times that the mean is taken again without new outliers.
	recenterings = 8
)

// score measures every point from the mean of the survivors, and sets the threshold.
// If there were more outliers than the peels could remove, those that are left have
// dragged the mean, so it is taken again without them.
func (p *Peeling) score(ctx context.Context, survivors []int) error {
	core := slices.Clone(survivors)
	for range recenterings {
		if err := p.scoreFrom(ctx, core); err != nil {
			return err
		}
		before := len(core)
		core = slices.DeleteFunc(core, func(i int) bool { return p.Scores[i] > p.Threshold })
		if len(core) == before || len(core) == 0 {
			break
		}
	}
	return nil
}

func (p *Peeling) scoreFrom(ctx context.Context, core []int) error {
	points, err := p.Points.Subset(core)
	if err != nil {
		return err
	}
	mean, err := meanBall(ctx, points, p.Options)
	if err != nil {
		return err
	}
	root := cubeRootOfSquare(mean, p.Options.Divergence)
	roots := make([]float64, p.Points.Len())
	if err := forRows(ctx, len(roots), func(i int) { roots[i] = root(p.Points.At(i)) }); err != nil {
		return err
	}
	// A point pulls the mean toward itself, which in a small set would make the peeled
	// points look far. So each is measured from the mean of the others.
	m := float64(len(core))
	pull := math.Pow(m/max(m-1, 1), 2.0/3)
	for _, i := range core {
		roots[i] *= pull
	}
	center, spread, limit := judge(roots, p.freedom())
	standardize := func(y float64) float64 { return clamp((y-center)/spread, math.MaxFloat64) }
	for i, y := range roots {
		roots[i] = standardize(y)
	}
	p.Center, p.Scores, p.Threshold = mean.Center, roots, standardize(limit)
	return nil
}

// freedom returns the number of columns that vary.
func (p *Peeling) freedom() int {
	low, high := p.Points.Bounds()
	return max(1, len(indicesWhere(len(low), func(j int) bool { return low[j] < high[j] })))
}

// meanBall returns a ball about the mean of the points, as their divergence defines it.
func meanBall(ctx context.Context, points geom.Points, options solver.Options) (geom.Ball, error) {
	space, err := geom.NewSpace(ctx, points, options.Divergence, options.Side)
	if err != nil {
		return geom.Ball{}, err
	}
	mean, err := space.Mean(ctx)
	if err != nil {
		return geom.Ball{}, err
	}
	return space.Ball(ctx, mean, 0, nil)
}

// cubeRootOfSquare returns the function y = distance^(2/3), from a ball's centre. In
// a Gaussian cloud y is very nearly normal (Wilson and Hilferty). A divergence is
// already a square. An infinite distance counts as the largest finite one.
func cubeRootOfSquare(ball geom.Ball, divergence geom.Divergence) func(point []float64) float64 {
	root := func(x float64) float64 { return math.Cbrt(min(x, math.MaxFloat64)) }
	square := func(x float64) float64 { return x * x }
	switch divergence.(type) {
	case nil, geom.Euclidean, geom.SquaredEuclidean:
		// A ball measures in a frame of its own size, which an outlier can overflow.
		return func(point []float64) float64 { return square(root(floats.Distance(ball.Center, point, 2))) }
	case geom.GreatCircle:
		return func(point []float64) float64 { return square(root(ball.Distance(point))) }
	}
	return func(point []float64) float64 { return root(ball.Distance(point)) }
}

// judge returns the median and the spread of the values y, and the limit above which
// a point is an outlier. A point is suspect if its y is improbable. Going outwards,
// each suspect is cleared if no gap parts it from the points before.
func judge(roots []float64, dim int) (center, spread, limit float64) {
	sorted := slices.Clone(roots)
	slices.Sort(sorted)
	center, spread = centerAndSpread(sorted, dim)
	limit = center + spread*suspectScore(float64(len(sorted)))
	step := math.Cbrt(gap * gap)
	for _, y := range sorted {
		if y > limit {
			break
		}
		limit = max(limit, y*step)
	}
	return center, spread, limit
}

// suspectScore returns the score that is improbable among n. Medians and MADs are noisy
// in a small set; Student's t allows for that, and tends to the normal distribution.
func suspectScore(n float64) float64 {
	return -distuv.StudentsT{Sigma: 1, Nu: min(n/2, mostFreedom)}.Quantile(suspicion / n)
}

// centerAndSpread returns the median of sorted values y, and a spread above 0 that is
// their MAD wherever that can be trusted.
func centerAndSpread(sorted []float64, dim int) (center, spread float64) {
	n, deviations := len(sorted), slices.Clone(sorted)
	center, mad := medianAndMAD(deviations)
	spread = madToSigma * mad
	if mad <= contactSlack*center {
		// Most points are at one distance. Use the root mean square, without the
		// farthest point, which would otherwise hide itself in a small set.
		slices.Sort(deviations)
		spread = max(floats.Norm(deviations[:n-1], 2)/math.Sqrt(float64(n)), deviations[n-1]/float64(2*n))
	}
	if distinct := len(slices.Compact(slices.Clone(sorted))); distinct < fewDistances || 4*distinct < 3*n {
		// Ratings, counts and small sets can have a tiny MAD by chance. Allow at least
		// the spread of a Gaussian cloud with this median.
		spread = max(spread, center*math.Sqrt(2/(9*float64(dim))))
	}
	if spread == 0 { // every point is at the centre
		return center, 1
	}
	return center, spread
}

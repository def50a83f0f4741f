package analysis

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/netsim/netsim/internal/stats"
)

const (
	// falseReportRate is the chance that a Gaussian cloud has any score above the threshold.
	falseReportRate = 0.01
	// mostFreedom is where Student's t is the normal distribution, to 0.3%. From about
	// 23,000 degrees of freedom, gonum's quantiles this far out are wrong.
	mostFreedom = 5000
	// The third quartile of a standard normal value, and of its size.
	quartile, quartileOfSize = 0.6745, 1.1503
)

// improbableScore returns the score that is improbable among n. Medians and spreads are noisy
// in a small set; Student's t allows for that, and tends to the normal distribution.
func improbableScore(n float64) float64 {
	return -distuv.StudentsT{Sigma: 1, Nu: min(n/2, mostFreedom)}.Quantile(falseReportRate / n)
}

// medianAndSpread overwrites the roots. The spread is the largest of three standard deviations,
// since skew shrinks one, and ties or luck another: by the upper quartile, by the median
// absolute deviation, and that of a Gaussian cloud with this median.
func medianAndSpread(roots []float64, dim int) (median, spread float64) {
	median = stats.Median(roots)
	upper := stats.Quantile(roots, 0.75) - median
	either := stats.Median(sizesAbout(median, roots))
	variance := 2 / (9 * float64(dim))
	return median, max(upper/quartile, either/quartile, median*math.Sqrt(variance)/(1-variance))
}

// spreadOfFew is the spread where three quarters of the points are at the centre. It measures
// the rest as [SpreadNonzero] does, without the farthest, which would hide itself in a small set.
func spreadOfFew(roots []float64) float64 {
	farthest := slices.Max(roots)
	if farthest == 0 {
		return 1
	}
	roots[slices.Index(roots, farthest)] = 0
	if typical, share := nonzero(roots); share > 0 {
		return typical * math.Cbrt(share)
	}
	return farthest / float64(2*len(roots))
}

package geom

import "github.com/netsim/netsim/internal/metric"

var (
	// ErrNoPoints reports an empty input.
	ErrNoPoints = metric.ErrNoPoints
	// ErrOverflow reports a distance or radius that a float64 cannot hold.
	ErrOverflow = metric.ErrOverflow
	// ErrUnderflow reports a radius that is not zero, but would round to it.
	ErrUnderflow = metric.ErrUnderflow
	// ErrNotANumber reports a divergence that returned NaN.
	ErrNotANumber = metric.ErrNotANumber
	// ErrNoCommonBin reports histograms that have no first-side Kullback-Leibler ball.
	ErrNoCommonBin = metric.ErrNoCommonBin
	// ErrNoHemisphere reports places that surround the Earth's centre.
	ErrNoHemisphere = metric.ErrNoHemisphere
	// ErrNoCone reports vectors that surround the origin, under [Cosine].
	ErrNoCone = metric.ErrNoCone
	// ErrSingular reports points whose covariance has no inverse.
	ErrSingular = metric.ErrSingular
)

// PointError reports a point that cannot be used. Its Row and Column count from 0, and
// its message counts from 1. Column is -1 if the fault is the whole row's. Reason is
// the message without them.
type PointError = metric.PointError

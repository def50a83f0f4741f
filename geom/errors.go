package geom

import (
	"errors"
	"fmt"

	"github.com/netsim/netsim/geom/internal/parallel"
)

var (
	// ErrNoPoints reports an empty input.
	ErrNoPoints = errors.New("there are no points")
	// ErrOverflow reports a distance or radius that a float64 cannot hold.
	ErrOverflow = errors.New("the result overflows: a distance is too large for a 64-bit float; rescale the points")
	// ErrUnderflow reports a radius that is not zero, but would round to it.
	ErrUnderflow = errors.New("the result underflows: the radius is too small for a 64-bit float; rescale the points")
	// ErrNotANumber reports a divergence that returned NaN.
	ErrNotANumber = errors.New("the divergence is not a number")
	// ErrNoCommonBin reports histograms that have no first-side Kullback-Leibler ball.
	ErrNoCommonBin = errors.New("every bin is empty in some row, so the first side has no bin left")
	// ErrNoHemisphere reports places that surround the Earth's centre.
	ErrNoHemisphere = errors.New("the places fit in no hemisphere, so no cap smaller than half the Earth holds them")
	// ErrSingular reports points whose covariance has no inverse.
	ErrSingular = errors.New("the points' covariance has no inverse: a column is constant or depends on the others, or there are too few rows")
)

// PointError reports a point that cannot be used.
type PointError struct {
	Row    int // from 0
	Column int // from 0, or -1 if the fault is the whole row's
	Reason string
}

// Error counts rows and columns from 1, as people do.
func (e *PointError) Error() string {
	if e.Column < 0 {
		return fmt.Sprintf("row %d: %s", e.Row+1, e.Reason)
	}
	return fmt.Sprintf("row %d, column %d: %s", e.Row+1, e.Column+1, e.Reason)
}

// Recover turns a panic into an error, when it is deferred. It guards the functions
// that run a caller's code: a [Generator] or an observer.
func Recover(err *error) {
	if cause := recover(); cause != nil {
		*err = parallel.Panic(cause)
	}
}

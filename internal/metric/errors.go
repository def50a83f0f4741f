package metric

import (
	"errors"
	"fmt"
)

// The errors that package geom documents.
var (
	ErrNoPoints     = errors.New("there are no points")
	ErrOverflow     = errors.New("the result overflows: a distance is too large for a 64-bit float; rescale the points")
	ErrUnderflow    = errors.New("the result underflows: the radius is too small for a 64-bit float; rescale the points")
	ErrNotANumber   = errors.New("the divergence is not a number")
	ErrNoCommonBin  = errors.New("every bin is empty in some row, so the first side has no bin left")
	ErrNoHemisphere = errors.New("the places surround the Earth's centre, so no cap smaller than half the Earth holds them")
	ErrNoCone       = errors.New("the vectors surround the origin, so no cone narrower than a half-space holds them")
	ErrSingular     = errors.New("the points' covariance has no inverse: a column is constant or depends on the others, or there are too few rows")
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

package analysis

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/guard"
	"github.com/netsim/netsim/solver"
)

// Method is the rule that decides which points are outliers.
type Method int

const (
	// MethodRobust reports the points that are improbably far from the middle of the
	// cloud. It peels a quarter of the points, but only to show the radii.
	MethodRobust Method = iota
	// MethodPaper is Datta and Parui's: peel until the radius is steady, and report
	// all that was peeled. It discards good points too, by the hundred in many dimensions.
	MethodPaper
)

// The defaults of [OutlierOptions].
const (
	DefaultMaxPeels = 50
	DefaultSteady   = 0.01
)

// OutlierOptions describes a search for outliers. Zero values are the defaults.
type OutlierOptions struct {
	Engine Engine
	// Divergence is Euclidean if nil. [geom.Mahalanobis] with no matrix takes the
	// covariance of the inliers, and needs 10 rows for each column.
	Divergence geom.Divergence
	Side       geom.Side
	Scale      Scale
	Method     Method
	MaxPeels   int
	// Steady is the relative fall of the radius below which [MethodPaper] stops.
	Steady float64
	// At most one of these changes which points [MethodRobust] reports: those with a score
	// above Threshold, the Top highest, or the highest TopShare of all, rounded up.
	Threshold float64
	Top       int
	TopShare  float64
	// OnPeel, if not nil, hears of each peel on the caller's goroutine.
	OnPeel func(Peel)
}

// Validate reports options that are out of range.
func (o OutlierOptions) Validate() error {
	switch {
	case o.Scale != ScaleRobust && o.Scale != ScaleNone:
		return errors.New("unknown scale")
	case o.Method != MethodRobust && o.Method != MethodPaper:
		return errors.New("unknown method")
	case o.MaxPeels < 0:
		return fmt.Errorf("the most peels is %d; it must be at least 1", o.MaxPeels)
	case !(o.Steady >= 0 && o.Steady < 1):
		return fmt.Errorf("the steady fall of the radius is %v; it must be between 0 and 1", o.Steady)
	}
	return o.validateChoice()
}

// Outliers finds the smallest ball, removes the points that touch it, repeats, and
// names the points that lie far outside the rest. It returns soon after ctx is
// cancelled, with the context's error.
func Outliers(ctx context.Context, points geom.Points, options OutlierOptions) (_ Peeling, err error) {
	defer guard.Recover(&err)
	if err := options.Validate(); err != nil {
		return Peeling{}, err
	}
	if err := checkPoints(ctx, points, options); err != nil {
		return Peeling{}, err
	}
	p := Peeling{Points: points, Options: solver.Options{Divergence: options.Divergence, Side: options.Side}}
	if err := p.score(ctx, options); err != nil {
		return Peeling{}, err
	}
	if err := p.peel(ctx, options); err != nil {
		return Peeling{}, err
	}
	p.choose(options)
	return p, nil
}

// checkPoints names a point that is outside the divergence's domain. It also refuses a
// zero under first-side KL, which would empty that bin of the centre too, and make its
// own row look the most ordinary of all.
func checkPoints(ctx context.Context, points geom.Points, options OutlierOptions) error {
	if points.Len() == 0 {
		return geom.ErrNoPoints
	}
	if Scalable(options.Divergence) {
		return nil
	}
	if geom.TraitsOf(options.Divergence).Histograms() && options.Side == geom.First {
		if at := slices.Index(points.Coords(), 0); at >= 0 {
			return &geom.PointError{
				Row: at / points.Dim(), Column: at % points.Dim(),
				Reason: "an empty bin hides outliers on the first side; use the second side",
			}
		}
	}
	_, err := geom.NewSpace(ctx, points, options.Divergence, options.Side)
	return err
}

package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/solver"
)

// Method is the rule that decides which points are outliers.
type Method int

const (
	// MethodRobust peels a quarter of the points, measures every point from the mean
	// of the rest, and reports those that are both improbably far and beyond a gap.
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
	return nil
}

// Peeling is what [Outliers] found. Every index is that of the caller's point, from 0.
type Peeling struct {
	// Points and Options are what was peeled, and how it was measured. The balls and
	// Center are in these coordinates, which are the caller's if Columns is nil.
	Points  geom.Points
	Options solver.Options
	Columns []ColumnScale

	// FarSide lists the places that were set aside before the first peel, because with
	// them the places fit in no hemisphere. They are scored like the rest.
	FarSide []int
	Peels   []Peel

	// Center is the mean of the points that were neither peeled nor far out.
	Center []float64
	// Scores says, for each point, by how many robust standard deviations it is farther
	// from Center than the median point is. Every score is finite.
	Scores []float64
	// Threshold is the score above which [MethodRobust] reports a point.
	Threshold float64
	// Outliers lists the points that the method reports, the highest score first.
	Outliers []Outlier
}

// Peel is one round: the smallest ball of the points that are left, and the contact
// points that were then removed. The last round may remove none.
type Peel struct {
	Ball    geom.Ball
	Removed []int // in rising order
}

// Outlier is a point that lies far out.
type Outlier struct {
	Index int
	Score float64
}

// Radii returns the successive radii, one a peel: the paper's Fig. 8.
func (p Peeling) Radii() []float64 {
	radii := make([]float64, len(p.Peels))
	for k, peel := range p.Peels {
		radii[k] = peel.Ball.Radius
	}
	return radii
}

// PeelOf returns, for each point, the peel that removed it, from 1, or 0 if none did.
func (p Peeling) PeelOf() []int {
	peelOf := make([]int, p.Points.Len())
	for k, peel := range p.Peels {
		for _, i := range peel.Removed {
			peelOf[i] = k + 1
		}
	}
	return peelOf
}

// Flags returns, for each point, whether it is an outlier.
func (p Peeling) Flags() []bool {
	flags := make([]bool, p.Points.Len())
	for _, outlier := range p.Outliers {
		flags[outlier.Index] = true
	}
	return flags
}

// Outliers finds the smallest ball, removes the points that touch it, repeats, and
// names the points that lie far outside the rest. It returns soon after ctx is
// cancelled, with the context's error.
func Outliers(ctx context.Context, points geom.Points, options OutlierOptions) (_ Peeling, err error) {
	defer geom.Recover(&err)
	if err := options.Validate(); err != nil {
		return Peeling{}, err
	}
	if points.Len() == 0 {
		return Peeling{}, geom.ErrNoPoints
	}
	if err := refuseEmptyBins(points, options); err != nil {
		return Peeling{}, err
	}
	p := Peeling{Points: points, Options: solver.Options{Divergence: options.Divergence, Side: options.Side}}
	if options.Scale == ScaleRobust && Scalable(options.Divergence) {
		if p.Points, p.Columns, err = scaleColumns(ctx, points); err != nil {
			return Peeling{}, err
		}
	}
	if m, ok := options.Divergence.(geom.Mahalanobis); ok && m.Matrix == nil {
		if p.Options.Divergence, err = inlierMetric(ctx, p.Points); err != nil {
			return Peeling{}, err
		}
	}
	survivors, err := p.peel(ctx, options)
	if err != nil {
		return Peeling{}, err
	}
	if err := p.score(ctx, survivors); err != nil {
		return Peeling{}, err
	}
	p.report(options.Method, survivors)
	return p, nil
}

// refuseEmptyBins reports a zero under first-side KL. It would empty that bin of the
// centre too, and make its own row look the most ordinary of all.
func refuseEmptyBins(points geom.Points, options OutlierOptions) error {
	switch options.Divergence.(type) {
	case geom.KL, geom.KLSimplex:
		if at := slices.Index(points.Coords(), 0); at >= 0 && options.Side == geom.First {
			return &geom.PointError{
				Row: at / points.Dim(), Column: at % points.Dim(),
				Reason: "an empty bin hides outliers on the first side; use the second side",
			}
		}
	}
	return nil
}

func (p *Peeling) report(method Method, survivors []int) {
	for i, score := range p.Scores {
		far := score > p.Threshold
		if method == MethodPaper {
			_, survived := slices.BinarySearch(survivors, i)
			far = !survived
		}
		if far {
			p.Outliers = append(p.Outliers, Outlier{i, score})
		}
	}
	slices.SortStableFunc(p.Outliers, func(a, b Outlier) int { return cmp.Compare(b.Score, a.Score) })
}

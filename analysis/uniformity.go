package analysis

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/kernel"
)

// FalseAlarmRate is the most often that a uniform sample is said not to look like one.
const FalseAlarmRate = 0.01

// Uniformity is the result of a test of whether a sample is from a uniform ball.
type Uniformity struct {
	// PValue bounds the chance that a uniform sample would look as odd as this one.
	PValue float64
	// Departure is empty unless PValue is at most [FalseAlarmRate].
	Departure Departure
}

// Plausible reports whether the sample looks like a uniform ball.
func (u Uniformity) Plausible() bool { return u.Departure == "" }

// Departure names the clearest way in which a sample is not uniform in its ball.
type Departure string

// The departures.
const (
	ThinRim   Departure = "thin-rim"  // too few points far out: a bell curve, corners or an outlier
	Hollow    Departure = "hollow"    // too many points far out
	Elongated Departure = "elongated" // more spread in some directions than in others
	Lopsided  Departure = "lopsided"  // the mean is too far from the centre
	Regular   Departure = "regular"   // more even than chance, as a grid is
)

// testUniformity joins two tests, by Bonferroni's rule. One looks closely at a few
// points, and the other at the distances of all. The rounding steps are shares of the radius.
func testUniformity(ctx context.Context, points geom.Points, fitted projection, steps []float64, seed uint64) (Uniformity, error) {
	result, err := testShape(ctx, points, fitted, steps, seed)
	if err != nil {
		return Uniformity{}, err
	}
	if radial := testDistances(points, fitted, floats.Norm(steps, 2)/2); radial.PValue < result.PValue {
		if result.PValue > FalseAlarmRate/2 { // otherwise the shape says more about the cause
			result.Departure = radial.Departure
		}
		result.PValue = radial.PValue
	}
	if result.PValue = min(2*result.PValue, 1); result.PValue > FalseAlarmRate {
		result.Departure = ""
	}
	return result, nil
}

// testDistances is Kolmogorov's test that the share of the ball's volume that is nearer
// the centre than a point is uniform. Fitting the ball puts up to dim+1 points on the
// rim, and takes in a sliver of empty space of less than their share, so that much is allowed.
// So is what rounding can do, which moves a point, the rim and the centre.
func testDistances(points geom.Points, fitted projection, rounding float64) Uniformity {
	n, dim := float64(points.Len()), float64(points.Dim())
	lengths, placed := make([]float64, points.Len()), make([]float64, points.Dim())
	for i := range lengths {
		fitted.place(placed, points.At(i))
		lengths[i] = math.Sqrt(kernel.Dot(placed, placed))
	}
	slices.Sort(lengths)
	crowded, sparse := 0.0, 0.0 // the most by which an inner ball holds too many, and too few
	for i, length := range lengths {
		least, most := math.Pow(max(length-3*rounding, 0), dim), math.Pow(length+3*rounding, dim)
		crowded, sparse = max(crowded, float64(i+1)/n-most), max(sparse, least-float64(i)/n)
	}
	excess := max(max(crowded, sparse)-(dim+1)/n, 0)
	result := Uniformity{2 * math.Exp(-2*n*excess*excess), ThinRim} // Massart's bound
	if sparse > crowded {
		result.Departure = Hollow
	}
	return result
}

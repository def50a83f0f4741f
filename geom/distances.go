package geom

import (
	"fmt"

	"github.com/netsim/netsim/internal/metric"
)

// Euclidean is the ordinary distance, |a - b|.
type Euclidean struct{}

func (Euclidean) String() string                  { return "euclidean" }
func (Euclidean) traits() Traits                  { return Traits{Symmetric: true, Separable: true} }
func (Euclidean) ruler(int) (metric.Ruler, error) { return metric.Ruler{}, nil }

// SquaredEuclidean is |a - b|², the Bregman divergence of F(x) = |x|².
type SquaredEuclidean struct{}

func (SquaredEuclidean) String() string { return "squared-euclidean" }
func (SquaredEuclidean) traits() Traits {
	return Traits{Unit: SquaredLength, Symmetric: true, Separable: true}
}
func (SquaredEuclidean) ruler(int) (metric.Ruler, error) { return metric.SquaredEuclidean(), nil }

// EarthRadius is the Earth's mean radius in metres (IUGG): 6,371,008.8.
const EarthRadius = metric.EarthRadius

// GreatCircle is the distance in metres over a spherical Earth, between places
// given as longitude and latitude in degrees. Its balls are caps. The places must
// fit in a hemisphere.
//
// The smallest cap is cut from the sphere by the smallest ball around the places'
// unit vectors, so it is found in Euclidean space, and measured by chords.
type GreatCircle struct{}

func (GreatCircle) String() string { return "great-circle" }
func (GreatCircle) traits() Traits {
	return Traits{Unit: Metres, Domain: Places, Dim: 2, Symmetric: true}
}

func (GreatCircle) ruler(dim int) (metric.Ruler, error) {
	if dim != 2 {
		return metric.Ruler{}, fmt.Errorf("places need 2 columns, longitude and latitude, and the points have %d", dim)
	}
	return metric.GreatCircle(), nil
}

// Cosine is 1 - cos θ, for the angle θ between two vectors of any lengths. Its ball is
// the narrowest cone around them, found as a cap of [GreatCircle] is, and its centre is
// a unit vector. The vectors must fit in a half-space.
type Cosine struct{}

func (Cosine) String() string                  { return "cosine" }
func (Cosine) traits() Traits                  { return Traits{Unit: Unitless, Domain: Directions, Symmetric: true} }
func (Cosine) ruler(int) (metric.Ruler, error) { return metric.Cosine(), nil }

package metric

import (
	"fmt"
	"math"
)

// MaxDim is the greatest number of coordinates that a point may have.
const MaxDim = 100_000

// Points is geom.Points, which converts to it.
type Points struct {
	dim    int
	coords []float64
	// halfExtent is half the distance from the first point to the farthest, to
	// within a factor of √dim. Halved, it cannot overflow.
	halfExtent float64
	remote     int // that farthest point, in data of an ordinary size
}

// NewPoints checks row-major coordinates and returns them as points. It does not
// copy them, so they must not change while the points are in use.
func NewPoints(dim int, coords []float64) (Points, error) {
	switch {
	case dim < 1 || dim > MaxDim:
		return Points{}, fmt.Errorf("the dimension is %d; it must be from 1 to %d", dim, MaxDim)
	case len(coords) == 0:
		return Points{}, ErrNoPoints
	case len(coords)%dim != 0:
		return Points{}, fmt.Errorf("%d coordinates do not make whole points of dimension %d", len(coords), dim)
	}
	p := Points{dim: dim, coords: coords}
	// One vector pass both finds the extent and proves every coordinate finite.
	far := FarthestRow(coords, coords[:dim])
	if p.halfExtent = math.Sqrt(far.Distance) / 2; isOrdinary(p.halfExtent) {
		p.remote = far.Index
		return p, nil
	}
	return p.measuredWithCare()
}

// isOrdinary reports whether lengths of this size can be squared with room to spare.
func isOrdinary(length float64) bool { return length > 1e-100 && length < 1e100 }

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

func isNotZero(x float64) bool { return x != 0 }

func isNotFinite(x float64) bool { return !isFinite(x) }

// measuredWithCare finds the extent without squaring, or names the coordinate at fault.
func (p Points) measuredWithCare() (Points, error) {
	p.halfExtent = 0
	first := p.At(0)
	for i := range p.Len() {
		for j, x := range p.At(i) {
			if x == first[j] && isFinite(x) {
				continue
			}
			if !isFinite(x) {
				return Points{}, &PointError{i, j, fmt.Sprintf("%v is not a finite number", x)}
			}
			if half := math.Abs(x/2-first[j]/2) + math.SmallestNonzeroFloat64; half > p.halfExtent {
				p.halfExtent = half
			}
		}
	}
	return p, nil
}

// Len returns the number of points.
func (p Points) Len() int { return len(p.coords) / max(p.dim, 1) }

// Dim returns the number of coordinates of a point.
func (p Points) Dim() int { return p.dim }

// RemotePoint returns a point that is far from the others, and so is a good one to start from.
func (p Points) RemotePoint() int { return p.remote }

// AllSame reports whether the points are all one.
func (p Points) AllSame() bool { return p.halfExtent == 0 }

// At returns point i, counting from 0. The caller must not change it.
func (p Points) At(i int) []float64 { return p.coords[i*p.dim : (i+1)*p.dim : (i+1)*p.dim] }

// Coords returns the coordinates, row after row. The caller must not change them.
func (p Points) Coords() []float64 { return p.coords }

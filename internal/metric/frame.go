package metric

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/internal/kernel"
)

// frame moves Euclidean data to the origin and scales it to about unit size.
// The scale is a power of two, so scaling rounds nothing.
type frame struct {
	origin []float64
	scale  float64
	// ordinary says that the data could also be squared as it is.
	ordinary bool
}

func newFrame(origin []float64, halfExtent float64) frame {
	_, exponent := math.Frexp(halfExtent)
	return frame{
		origin:   origin,
		scale:    math.Ldexp(1, min(max(-exponent-1, -1022), 1022)),
		ordinary: halfExtent == 0 || isOrdinary(halfExtent),
	}
}

// difference sets dst to (x - y) · scale, in the order that cannot overflow.
func (f *frame) difference(dst, x, y []float64) {
	x, y = x[:len(dst)], y[:len(dst)]
	if f.ordinary && len(dst) >= 16 {
		floats.Scale(f.scale, floats.SubTo(dst, x, y))
		return
	}
	if f.scale < 1 {
		for j := range dst {
			dst[j] = float64(x[j]*f.scale) - float64(y[j]*f.scale)
		}
		return
	}
	for j := range dst {
		dst[j] = (x[j] - y[j]) * f.scale
	}
}

func (f *frame) enter(dst, x []float64) { f.difference(dst, x, f.origin) }

func (f *frame) leave(dst, w []float64) {
	inverse := 1 / f.scale
	for j, origin := range f.origin {
		if dst[j] = origin + w[j]*inverse; !isFinite(dst[j]) {
			dst[j] = (origin*f.scale + w[j]) * inverse
		}
	}
}

// squaredDistance returns |(a - b) · scale|², for points that have not entered the frame.
func (f *frame) squaredDistance(a, b []float64) float64 {
	if f.ordinary {
		return kernel.Sum(kernel.Squares, b, a) * f.scale * f.scale
	}
	difference := make([]float64, len(a))
	f.difference(difference, b, a)
	return kernel.Dot(difference, difference)
}

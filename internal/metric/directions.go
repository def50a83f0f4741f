package metric

import (
	"math"
	"slices"

	"github.com/netsim/netsim/internal/kernel"
)

// Cosine returns the ruler of 1 - cos, which is half the squared chord between unit vectors.
func Cosine() Ruler { return Ruler{embedding: directions{}, unit: versine} }

// directions embeds vectors as unit vectors.
type directions struct{}

func (directions) check(vector []float64) *PointError {
	if slices.ContainsFunc(vector, isNotZero) {
		return nil
	}
	return &PointError{Column: -1, Reason: "a vector of zeros has no direction, so it is outside the domain of cosine"}
}

func (directions) dim(given int) int { return given }

func (directions) embed(dst, rows []float64, dim int) {
	for ; len(rows) > 0; dst, rows = dst[dim:], rows[dim:] {
		normalize(dst[:dim], rows[:dim])
	}
}

func (directions) restore(dst, embedded []float64) { normalize(dst, embedded) }

func (directions) squaredDistance(a, b []float64) float64 {
	var room [2][32]float64
	u, v := append(room[0][:0], a...), append(room[1][:0], b...)
	normalize(u, u)
	normalize(v, v)
	return kernel.Sum(kernel.Squares, u, v)
}

// normalize sets dst to v over its length. It leaves a unit vector as it is, so that
// a centre is its own image.
func normalize(dst, v []float64) {
	copy(dst, v)
	square := kernel.Dot(dst, dst)
	if !(square > 1e-200 && square < 1e200) {
		_, exponent := math.Frexp(max(slices.Max(dst), -slices.Min(dst)))
		for j, x := range dst {
			dst[j] = math.Ldexp(x, -exponent)
		}
		square = kernel.Dot(dst, dst)
	}
	if square == 0 || math.Abs(square-1) <= 0x1p-50 {
		return
	}
	length := math.Sqrt(square)
	for j := range dst {
		dst[j] /= length
	}
}

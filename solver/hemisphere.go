package solver

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/geom"
)

// onRim is how far from a great circle a unit vector may be, and count as on it: on the Earth, 6 mm.
const onRim = 1e-9

// hemisphere returns a cap of exactly half the sphere, for unit vectors whose smallest
// ball is the sphere itself, such as two opposite poles. It reports false if none holds them.
//
// The support balances about the origin, so it can only lie on the rim. That leaves the
// same problem for the other points, in the directions at right angles to it.
func (s *search) hemisphere(ctx context.Context) (geom.Ball, bool) {
	ids, weights := s.fit.support()
	support, shares := sortSupport(slices.Clone(ids), slices.Clone(weights))
	points, dim := geom.Points(s.space.Embedded()), s.space.Dim()
	var rim [][]float64 // an orthonormal basis of what must lie on it
	var pole []float64
	for ids, weights = support, shares; pole == nil; {
		before := len(rim)
		for k, i := range ids {
			if v := slices.Clone(points.At(i)); weights[k] > onRim && len(rim) < dim && standOff(v, rim) {
				rim = append(rim, v)
			}
		}
		if len(rim) == dim || len(rim) == before {
			return geom.Ball{}, false
		}
		var rest []float64
		for point := range slices.Chunk(points.Coords(), dim) {
			if rest = append(rest, point...); !standOff(rest[len(rest)-dim:], rim) {
				rest = rest[:len(rest)-dim]
			}
		}
		for j := 0; len(rest) == 0; j++ { // every point is on the rim, so any pole will do
			axis := make([]float64, dim)
			if axis[(dim-1+j)%dim] = 1; standOff(axis, rim) {
				rest = axis
			}
		}
		var err error
		if points, err = geom.NewPoints(dim, rest); err != nil {
			return geom.Ball{}, false
		}
		ball, err := Exact(ctx, points, Options{})
		if err != nil {
			return geom.Ball{}, false
		}
		if ids, weights = ball.Support, ball.Weights; standOff(ball.Center, rim) {
			pole = ball.Center
		}
	}
	s.space.Enter(pole, pole)
	ball, err := (*geom.Space)(s.space).Enclose(ctx, pole, s.fit.lowerBound())
	ball.Support, ball.Weights = support, shares
	return ball, err == nil && ball.Gap() < 1e-6
}

// standOff makes v the unit vector along its part that is at right angles to an
// orthonormal basis, and reports whether it has one.
func standOff(v []float64, basis [][]float64) bool {
	for range 2 { // the second round mends the first's rounding
		for _, axis := range basis {
			addScaled(v, -dot(v, axis), axis)
		}
	}
	length := floats.Norm(v, 2)
	floats.Scale(1/length, v)
	return length > onRim
}

package scene

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Wireframe returns the meridians and parallels of a ball among points of three
// coordinates, as closed paths in those coordinates. For other points, and in a
// Triangle, whose balls are flat, it is nil.
func (v *View) Wireframe(center []float64, radius float64) (wires [][][3]float64) {
	const meridians, parallels, steps = 6, 5, 48
	working, err := v.space.Import(center)
	if err != nil || len(center) != 3 || v.Kind != Radial {
		return nil
	}
	rim := func(x, y, z float64) [3]float64 { return [3]float64(v.flatRim(working, radius, x, y, z)) }
	if !v.space.Flat() || v.traits.Spherical() {
		rim = v.curvedRim(center, radius)
	}
	for i := range meridians {
		east, north := math.Sincos(math.Pi * float64(i) / meridians)
		wires = append(wires, ring(steps, func(cos, sin float64) [3]float64 { return rim(cos*east, cos*north, sin) }))
	}
	for i := range parallels {
		width, height := math.Sincos(math.Pi * float64(i+1) / (parallels + 1))
		wires = append(wires, ring(steps, func(cos, sin float64) [3]float64 { return rim(cos*width, sin*width, height) }))
	}
	return wires
}

// curvedRim returns the point of a 3-D Bregman ball's edge in each direction.
func (v *View) curvedRim(center []float64, radius float64) func(x, y, z float64) [3]float64 {
	holds, point := v.holds(center, radius), slices.Clone(center)
	low, size := v.subject.Points.Bounds()
	floats.Sub(size, low)
	return func(x, y, z float64) [3]float64 {
		direction := []float64{x * size[0], y * size[1], z * size[2]}
		along := func(t float64) []float64 { return floats.AddScaledTo(point, center, t, direction) }
		return [3]float64(along(lastInside(4, func(t float64) bool { return holds(along(t)) })))
	}
}

// SolidGeodesic is [View.Geodesic] in the coordinates of a [View.Wireframe].
func (v *View) SolidGeodesic(from, to []float64) [][3]float64 {
	const steps = 24
	along := v.geodesic(from, to)
	if along == nil || len(from) != 3 {
		return nil
	}
	path := [][3]float64{[3]float64(from)}
	for i := 1; i < steps && (!v.space.Flat() || v.traits.Spherical()); i++ {
		path = append(path, [3]float64(along(float64(i)/steps)))
	}
	return append(path, [3]float64(to))
}

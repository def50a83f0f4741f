package scene

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/kernel"
)

// radial is the projection for more than two dimensions. A shadow on a plane would
// pull contact points off the rim, and in many dimensions crush everything into the
// middle. So a point takes only its direction from the shadow, and keeps its distance
// from the centre: the ball is a circle, and exactly the contact points lie on it.
type radial struct {
	axes   [2][]float64 // orthonormal, among the steps from the centre
	metric func(step []float64)
	step   []float64 // scratch
}

// axisCandidates is how many points are tried, when contact points do not span a plane.
const axisCandidates = 1000

func (v *View) chooseRadial(support []int) (err error) {
	dim := v.space.Dim()
	v.EqualAspect = true
	measure := "√divergence"
	if v.traits.Unit == geom.Length {
		measure = "distance"
	} else if v.traits.Spherical() {
		measure = "degrees"
	}
	v.XLabel, v.YLabel = measure+", first direction", measure+", second direction"
	v.Caption = fmt.Sprintf("Projection of %d dimensions, true in %s from the centre", dim, measure)
	v.radial.step = make([]float64, dim)
	if v.radial.metric, err = v.space.Metric(v.center); err != nil {
		return err
	}
	if axis := v.ball.Center; v.traits.Spherical() {
		// Only the part of a step that is square to the cone's axis says which way it turns.
		unit := floats.ScaleTo(make([]float64, dim), 1/floats.Norm(axis, 2), axis)
		v.radial.metric = func(step []float64) { floats.AddScaled(step, -kernel.Dot(step, unit), unit) }
	}
	var spread []int
	for i := 0; i < v.space.Len(); i += 1 + v.space.Len()/axisCandidates {
		spread = append(spread, i)
	}
	v.radial.axes = [2][]float64{make([]float64, dim), make([]float64, dim)}
	for _, axis := range v.radial.axes {
		if !v.aim(axis, support) {
			v.aim(axis, spread)
		}
	}
	return nil
}

// aim points an axis at the candidate that stands out most from the axis before it.
func (v *View) aim(axis []float64, candidates []int) (found bool) {
	first := slices.Clone(v.radial.axes[0])
	point := make([]float64, len(axis))
	longest := 0.0
	for _, i := range candidates {
		v.space.Point(point, i)
		step := v.stepTo(point)
		whole := floats.Norm(step, 2)
		floats.AddScaled(step, -kernel.Dot(step, first), first)
		// The factor lets the first of equals win, whatever the rounding.
		if rest := floats.Norm(step, 2); rest > max(longest*1.000001, whole*1e-3) {
			longest, found = rest, true
			floats.ScaleTo(axis, 1/rest, step)
		}
	}
	return found
}

// stepTo returns the step from the centre to a working point, until the next call.
func (v *View) stepTo(working []float64) []float64 {
	v.space.Offset(v.radial.step, v.center, working)
	v.radial.metric(v.radial.step)
	return v.radial.step
}

func (v *View) shadow(working []float64) Point {
	step := v.stepTo(working)
	return Point{kernel.Dot(step, v.radial.axes[0]), kernel.Dot(step, v.radial.axes[1])}
}

func (v *View) radialPoint(working []float64) Point {
	distance := v.length(v.space.ReportedDistance(v.center, v.space.Distance(v.center, working)))
	shadow := v.shadow(working)
	size := math.Hypot(shadow[0], shadow[1])
	if !(size > 0 && size <= math.MaxFloat64) {
		return Point{0, distance}
	}
	return Point{shadow[0] / size * distance, shadow[1] / size * distance}
}

// length turns a radius into something that grows as a length does.
func (v *View) length(radius float64) float64 {
	switch {
	case v.traits.Unit == geom.Length:
		return radius
	case v.traits.Domain == geom.Directions:
		return 2 * math.Asin(math.Sqrt(min(radius/2, 1))) / degree
	}
	return math.Sqrt(radius)
}

// radialOutline returns, for each direction in the picture, the farthest that a
// point of the ball can be drawn. That is known in closed form only in a flat space.
func (v *View) radialOutline(center []float64, radius float64) Path {
	if slices.Equal(center, v.ball.Center) {
		return Circle(Point{}, v.length(radius))
	}
	working, err := v.space.Import(center)
	if err != nil || !v.space.Flat() {
		return nil
	}
	if v.traits.Spherical() {
		return v.coneOutline(v.space.Export(nil, working), radius)
	}
	unit := v.length(v.space.ReportedRadius(1))
	reach, apart, shadow := v.length(radius)/unit, v.space.Distance(v.center, working), v.shadow(working)
	if reach*reach < apart {
		return nil
	}
	hidden := max(apart-shadow[0]*shadow[0]-shadow[1]*shadow[1], 0)
	return ring(circleSteps, func(cos, sin float64) Point {
		along := max(shadow[0]*cos+shadow[1]*sin, 0)
		toward := math.Sqrt(along*along + hidden)
		farthest := unit * (toward + math.Sqrt(reach*reach-apart+toward*toward))
		return Point{farthest * cos, farthest * sin}
	})
}

// coneOutline is radialOutline for the cone about a unit vector, by the spherical law of cosines.
func (v *View) coneOutline(axis []float64, radius float64) Path {
	up := kernel.Dot(axis, v.ball.Center) / floats.Norm(v.ball.Center, 2)
	if 1-up > radius {
		return nil
	}
	x, y := kernel.Dot(axis, v.radial.axes[0]), kernel.Dot(axis, v.radial.axes[1])
	return ring(circleSteps, func(cos, sin float64) Point {
		toward := x*cos + y*sin
		if len(axis) > 3 {
			toward = math.Sqrt(max(toward, 0)*toward + max(1-up*up-x*x-y*y, 0))
		}
		farthest := (math.Atan2(toward, up) + math.Acos(max(min((1-radius)/math.Hypot(toward, up), 1), -1))) / degree
		return Point{farthest * cos, farthest * sin}
	})
}

package scene

import (
	"context"
	"fmt"
	"math"

	"github.com/netsim/netsim/geom"
)

// Kind says how a view puts points in the plane.
type Kind string

// The kinds of view.
const (
	Line     Kind = "line"     // one coordinate, or two shares of a whole; y is 0
	Plane    Kind = "plane"    // two coordinates, as they are
	Triangle Kind = "triangle" // the first two of three shares of a whole
	Map      Kind = "map"      // places, at their true distance and bearing from the centre
	Radial   Kind = "radial"   // more coordinates, at their true distance from the centre
)

// View puts a subject in the plane. Its methods take points, centres and radii as
// balls and events give them. Only one goroutine may use it at a time.
type View struct {
	Kind           Kind
	XLabel, YLabel string
	Caption        string // how to read a projection; "" if there is none
	EqualAspect    bool   // the axes must share a scale, or round balls would not look round
	Points         []Point
	Unit           string  // "m" or "km" on a Map, and otherwise ""
	UnitSize       float64 // what to divide a radius by, to have it in that unit

	subject Subject
	space   *geom.Space
	ball    geom.Ball // that the view is about; it knows how to measure
	center  []float64 // of that ball, in working coordinates
	extent  Box       // of the points and the core of a bent ball; never empty
	atlas   atlas     // of a Map
	radial  radial    // of a Radial view
}

// NewView returns the view of a subject about a ball, which is best the exact one.
// Given a ball with no Center, it takes the one at the points' mean.
func NewView(ctx context.Context, subject Subject, about geom.Ball) (*View, error) {
	space, err := subject.space(ctx)
	if err != nil {
		return nil, err
	}
	v := &View{Kind: kindOf(subject), UnitSize: 1, subject: subject, space: space}
	if about.Center == nil {
		v.center, err = space.Mean(ctx)
	} else if v.center, err = space.Import(about.Center); err != nil {
		err = fmt.Errorf("the centre cannot be drawn: %w", err)
	}
	if err != nil {
		return nil, err
	}
	if v.ball, err = space.Ball(ctx, v.center, 0, nil); err != nil {
		return nil, err
	}
	if about.Center != nil {
		v.ball.Center, v.ball.Radius = about.Center, about.Radius
	}
	switch v.Kind {
	case Map:
		v.chooseMap()
	case Radial:
		if err := v.chooseRadial(about.Support); err != nil {
			return nil, err
		}
	case Line:
		v.XLabel = subject.column(0)
	default:
		v.XLabel, v.YLabel = subject.column(0), subject.column(1)
		v.EqualAspect = v.Kind == Triangle || v.round()
	}
	return v, v.projectPoints(ctx)
}

func kindOf(subject Subject) Kind {
	kinds := []Kind{1: Line, 2: Plane}
	switch subject.Options.Divergence.(type) {
	case geom.GreatCircle:
		return Map
	case geom.KLSimplex:
		kinds = []Kind{1: Line, 2: Line, 3: Triangle}
	}
	if dim := subject.Points.Dim(); dim < len(kinds) {
		return kinds[dim]
	}
	return Radial
}

// round reports whether balls are round in the caller's coordinates.
func (v *View) round() bool {
	_, squared := v.space.Divergence().(geom.SquaredEuclidean)
	return squared || v.euclidean()
}

// bent reports whether balls are drawn in shapes that have no formula.
func (v *View) bent() bool { return !v.space.Flat() && v.Kind != Radial }

func (v *View) euclidean() bool {
	_, ok := v.space.Divergence().(geom.Euclidean)
	return ok
}

func (v *View) projectPoints(ctx context.Context) error {
	v.Points = make([]Point, v.space.Len())
	working := make([]float64, v.space.Dim())
	for i := range v.Points {
		if i%256 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if v.Kind == Radial {
			v.space.Point(working, i)
			v.Points[i] = v.radialPoint(working)
		} else {
			v.Points[i] = v.Project(v.subject.Points.At(i))
		}
	}
	v.extent = Bounds(v.Points).Grow(0)
	if v.bent() {
		v.extent = Bounds(v.Points, v.core().Corners()).Grow(0)
	}
	return nil
}

// Project returns where a point or a centre is drawn. In a Radial view, one that
// cannot be measured is not [Finite].
func (v *View) Project(point []float64) Point {
	switch v.Kind {
	case Line:
		return Point{point[0], 0}
	case Map:
		return v.atlas.project(point)
	case Radial:
		working, err := v.space.Import(point)
		if err != nil {
			return Point{math.NaN(), math.NaN()}
		}
		return v.radialPoint(working)
	}
	return Point{point[0], point[1]}
}

// Lift returns the point that is drawn at p. It returns nil outside the divergence's
// domain, and in a Radial view, which draws many points at one place.
func (v *View) Lift(p Point) []float64 {
	if v.Kind == Radial {
		return nil
	}
	point := v.lift(nil, p)
	if _, err := v.space.Import(point); err != nil {
		return nil
	}
	return point
}

func (v *View) lift(dst []float64, p Point) []float64 {
	switch {
	case v.Kind == Map:
		place := v.atlas.place(p)
		return append(dst[:0], place[:]...)
	case v.Kind == Triangle:
		return append(dst[:0], p[0], p[1], 1-p[0]-p[1])
	case v.Kind == Plane:
		return append(dst[:0], p[0], p[1])
	case v.subject.Points.Dim() == 2:
		return append(dst[:0], p[0], 1-p[0])
	}
	return append(dst[:0], p[0])
}

// Frame returns a box, with a margin, that shows the points and the given paths. A
// Bregman ball can be vast or endless, so it is followed only so far from the points.
func (v *View) Frame(paths ...Path) Box {
	box := Bounds(append([]Path{v.Points}, paths...)...)
	if v.bent() {
		limit := v.extent.Grow(1)
		box = Box{limit.clamp(box.Min), limit.clamp(box.Max)}
	}
	box = box.Grow(0.06)
	if v.Kind == Line {
		box.Min[1], box.Max[1] = -1, 1
	}
	return box
}

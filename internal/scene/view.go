package scene

import (
	"context"
	"fmt"
	"math"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/metric"
)

// Kind says how a view puts points in the plane.
type Kind string

// The kinds of view.
const (
	Line     Kind = "line"     // one coordinate, or two shares of a whole; y is 0
	Plane    Kind = "plane"    // two coordinates, as they are
	Triangle Kind = "triangle" // the first two of three shares of a whole
	Map      Kind = "map"      // places, at their true distance and bearing from the centre
	Radial   Kind = "radial"   // more coordinates, or directions, at their true distance from the centre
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
	traits  geom.Traits
	space   *metric.Space
	ball    geom.Ball // the focus; it knows how to measure
	center  []float64 // of that ball, in working coordinates
	extent  Box       // of the points and the core of a bent ball; never empty
	earth   Azimuthal // of a Map
	radial  radial    // of a Radial view
}

// NewView returns the view of a subject, centred on a ball that is best the exact one.
// Given a focus with no Center, it takes the ball about the points' mean.
func NewView(ctx context.Context, subject Subject, focus geom.Ball) (*View, error) {
	space, err := subject.space(ctx)
	if err != nil {
		return nil, err
	}
	v := &View{Kind: subject.Kind(), UnitSize: 1, subject: subject, traits: subject.Traits(), space: space, ball: focus}
	v.ball.Measure = geom.Measure(space.Ruler())
	if focus.Center != nil {
		v.center, err = space.Import(focus.Center)
	} else if v.center, err = space.Mean(ctx); err == nil {
		v.ball, err = (*geom.Space)(space).Enclose(ctx, v.center, 0)
	}
	if err != nil {
		return nil, fmt.Errorf("the centre cannot be drawn: %w", err)
	}
	switch v.Kind {
	case Map:
		v.chooseMap()
	case Radial:
		if err := v.chooseRadial(focus.Support); err != nil {
			return nil, err
		}
	case Line:
		v.XLabel = subject.column(0)
	default:
		v.XLabel, v.YLabel = subject.column(0), subject.column(1)
		v.EqualAspect = v.Kind == Triangle || v.traits.Euclidean()
	}
	return v, v.projectPoints(ctx)
}

// Kind returns the kind of the subject's views.
func (s Subject) Kind() Kind {
	kinds := []Kind{1: Line, 2: Plane}
	switch s.Traits().Domain {
	case geom.Places:
		return Map
	case geom.Directions:
		return Radial
	case geom.Simplex:
		kinds = []Kind{1: Line, 2: Line, 3: Triangle}
	}
	if dim := s.Points.Dim(); dim < len(kinds) {
		return kinds[dim]
	}
	return Radial
}

// bent reports whether balls are drawn in shapes that have no formula.
func (v *View) bent() bool { return !v.space.Flat() && v.Kind != Radial }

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
		return v.earth.Project(point)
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
		place := v.earth.Place(p)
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

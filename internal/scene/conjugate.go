package scene

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/geom"
)

// This file maps a view's plane to the conjugate plane and back. There, every
// divergence's bisectors are straight: see [metric.Space.Conjugate].

// hasCells reports whether the centres fill a line or a plane of the view. On the
// first side, an empty bin pins every centre to the domain's edge.
func (v *View) hasCells() bool {
	pinned := !v.space.Interior() && v.subject.Options.Side == geom.First
	return v.Kind != Map && v.Kind != Radial && !pinned && !v.space.AllSame() && v.subject.Options.Radii == nil
}

// hasShares reports whether a point has one more coordinate than the view shows.
func (v *View) hasShares() bool { return v.traits.Domain == geom.Simplex }

// reduce drops the last coordinate of a step among shares. A step in their logarithms
// is the same when a constant is added, so its last coordinate is first made 0.
func (v *View) reduce(step []float64, logarithmic bool) (p Point) {
	if last := len(step) - 1; v.hasShares() {
		if logarithmic {
			floats.AddConst(-step[last], step)
		}
		step = step[:last]
	}
	copy(p[:], step)
	return p
}

func (v *View) toConjugate(p Point) (Point, bool) {
	step, err := v.space.Import(v.lift(nil, p))
	if err != nil {
		return Point{}, false
	}
	v.space.Conjugate(step, v.center, slices.Clone(step))
	conjugate := v.reduce(step, v.subject.Options.Side == geom.Second)
	if v.Kind == Line {
		conjugate[1] = p[1]
	}
	return conjugate, Finite(conjugate)
}

// fromConjugate returns where a centre is drawn. The conjugate domain is convex, so
// a centre between two good ones is good.
func (v *View) fromConjugate(p Point) Point {
	dim := v.space.Dim()
	step, center := make([]float64, dim), make([]float64, dim)
	if !v.hasShares() {
		copy(step, p[:])
	} else if copy(step[:dim-1], p[:]); v.subject.Options.Side == geom.First {
		step[dim-1] = -floats.Sum(step)
	}
	v.space.ConjugateShift(center, v.center, step)
	if v.hasShares() {
		floats.Scale(1/floats.Sum(center), center)
	}
	at := v.Project(v.space.Export(nil, center))
	if v.Kind == Line {
		at[1] = p[1]
	}
	return at
}

// site is a point's distance from a centre s of the conjugate plane, less a part that
// is the same for every point: height - slope·s.
type site struct{ height, slopeX, slopeY float64 }

func (s site) at(p *Point) float64 { return s.height - s.slopeX*p[0] - s.slopeY*p[1] }

func (s site) minus(t site) site {
	return site{s.height - t.height, s.slopeX - t.slopeX, s.slopeY - t.slopeY}
}

func (v *View) site(i int) site {
	var buffer [6]float64
	point, step := buffer[:v.space.Dim()], buffer[3:][:v.space.Dim()]
	v.space.Point(point, i)
	v.space.Offset(step, v.center, point)
	slope := v.reduce(step, v.subject.Options.Side == geom.First)
	return site{v.space.Distance(v.center, point), slope[0], slope[1]}
}

func (v *View) sites() []site {
	sites := make([]site, v.space.Len())
	for i := range sites {
		sites[i] = v.site(i)
	}
	return sites
}

// conjugateRegion returns a convex polygon of the conjugate plane that covers the part
// of a box that is in the domain.
func (v *View) conjugateRegion(box Box) Path {
	origin := v.Project(v.ball.Center)
	// The domain's edge may be infinitely far away in the conjugate plane, so stop short of it.
	reach := func(to Point) Point {
		share := lastInside(1, func(t float64) bool { _, ok := v.toConjugate(between(origin, to, t)); return ok })
		if share < 1 {
			share *= 0.9999
		}
		return between(origin, to, share)
	}
	border := Box{
		Point{reach(Point{box.Min[0], origin[1]})[0], reach(Point{origin[0], box.Min[1]})[1]},
		Point{reach(Point{box.Max[0], origin[1]})[0], reach(Point{origin[0], box.Max[1]})[1]},
	}.Corners()
	if v.Kind == Triangle {
		const gap = 1e-6
		border = Path{{gap, gap}, {1 - 2*gap, gap}, {gap, 1 - 2*gap}, {gap, gap}}
	}
	// The border's sides stay straight, unless the divergence mixes the coordinates.
	samples := 1
	if !v.traits.Separable && !v.space.Flat() {
		samples = 160
	}
	var region Path
	for i, corner := range border[1:] {
		for k := range samples {
			if p, ok := v.toConjugate(between(border[i], corner, float64(k)/float64(samples))); ok {
				region = append(region, p)
			}
		}
	}
	return convexHull(region)
}

// unbend returns the picture of a straight line of the conjugate plane.
func (v *View) unbend(a, b Point, box Box) Path {
	from, to := v.fromConjugate(a), v.fromConjugate(b)
	if v.space.Flat() {
		return Path{from, to}
	}
	return refine(Path{from}, a, b, from, to, box.Half(), 1, v.fromConjugate)
}

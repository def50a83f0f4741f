package solver

import (
	"math"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/metric"
)

// circle is the fit of a small input in the plane, in closed form. Like the others it
// takes in the farthest point until none is outside, and its centre is the support's
// weighted mean, so its bound is a certificate whatever rounding does to the weights.
// Where rounding keeps the bounds apart, it leaves the input to the general fit.
type circle struct {
	center  [2]float64
	ids     [3]int
	weights [3]float64
}

const (
	// circleSlack covers the roundings in a squared distance and in the bound.
	circleSlack = 0x1p-48
	// A circle takes about five pivots; this many means that it is going round.
	maxPivots = 32
)

// edge is a support point, seen from the newest.
type edge struct {
	id           int
	x, y, square float64
}

// fit sets the ball of the points, and reports whether it could.
func (c *circle) fit(points metric.Points, ball *geom.Ball) bool {
	coords := points.Coords()
	c.ids[0] = points.RemotePoint()
	count := 1
	pivot := metric.FarthestRow(coords, coords[2*c.ids[0]:][:2]).Index
	for range maxPivots {
		px, py := coords[2*pivot], coords[2*pivot+1]
		var edges [3]edge
		for k, id := range c.ids[:count] {
			x, y := coords[2*id]-px, coords[2*id+1]-py
			edges[k] = edge{id, x, y, x*x + y*y}
		}
		var x, y, bound float64
		if count, x, y, bound = c.through(pivot, edges[:count]); !(bound > 1e-100 && bound < 1e100) {
			return false
		}
		c.center = [2]float64{px + x, py + y}
		farthest := metric.FarthestRow(coords, c.center[:])
		pivot = farthest.Index
		// The centre is rounded, so the test measures from the newest point, as the bound did.
		if dx, dy := coords[2*pivot]-px-x, coords[2*pivot+1]-py-y; dx*dx+dy*dy <= bound*(1+circleSlack) {
			ball.Center, ball.Radius = c.center[:], math.Sqrt(farthest.Distance)
			ball.LowerBound = min(math.Sqrt(bound), ball.Radius)
			ball.Support, ball.Weights = sortSupport(c.ids[:count], c.weights[:count])
			return true
		}
	}
	return false
}

// through sets the support of the smallest circle that has the pivot on it, and holds the
// old support. It returns its size, the centre less the pivot, and the squared radius.
// That circle is the largest of those on a diameter or through an acute triangle.
func (c *circle) through(pivot int, edges []edge) (count int, x, y, bound float64) {
	far := &edges[0]
	for k := range edges {
		if edges[k].square > far.square {
			far = &edges[k]
		}
	}
	count, x, y, bound = 2, far.x/2, far.y/2, far.square/4
	c.ids[0], c.ids[1], c.weights[0], c.weights[1] = pivot, far.id, 0.5, 0.5
	for i := 1; i < len(edges); i++ {
		for j := range i {
			a, b := &edges[i], &edges[j]
			// The cosines of the triangle's angles, each times the sides that meet there.
			atPivot, atA, atB := a.x*b.x+a.y*b.y, a.x*(a.x-b.x)+a.y*(a.y-b.y), b.x*(b.x-a.x)+b.y*(b.y-a.y)
			if !(atPivot > 0 && atA > 0 && atB > 0) {
				continue
			}
			wp, wa, wb := atPivot*(atA+atB), atA*b.square, atB*a.square
			share := 1 / (wp + wa + wb)
			wp, wa, wb = wp*share, wa*share, wb*share
			mx, my := wa*a.x+wb*b.x, wa*a.y+wb*b.y
			// Near a right angle the radii tie, and only the triangle holds all three.
			if square := wa*a.square + wb*b.square - (mx*mx + my*my); square > bound || count == 2 && square > bound*(1-circleSlack) {
				count, x, y, bound = 3, mx, my, square
				c.ids[1], c.ids[2], c.weights = a.id, b.id, [3]float64{wp, wa, wb}
			}
		}
	}
	return count, x, y, bound
}

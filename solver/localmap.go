package solver

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/metric"
)

// localMap is a Euclidean map of some points of a Bregman space, drawn at one centre,
// its anchor. Drawing a point takes logarithms; using it takes only dot products.
type localMap struct {
	space  *metric.Space
	points metric.Contacts
	anchor []float64
	metric func(offset []float64)
	unit   float64 // the distance that has length 1 on the map

	// A row or entry for each point:
	ids       []int
	distances []float64 // from the anchor
	offsets   []float64 // likewise
	images    []float64 // the offsets on the map

	point []float64
}

// redraw starts an empty map at the given centre.
func (c *localMap) redraw(anchor []float64, unit float64) (err error) {
	c.anchor, c.unit = append(c.anchor[:0], anchor...), unit
	c.ids, c.distances, c.offsets, c.images = c.ids[:0], c.distances[:0], c.offsets[:0], c.images[:0]
	c.metric, err = c.space.Metric(c.anchor)
	return err
}

// add draws a point, given its distance from the anchor.
func (c *localMap) add(id int, distance float64) error {
	dim, end := len(c.anchor), len(c.offsets)+len(c.anchor)
	if end > cap(c.offsets) {
		c.offsets, c.images = slices.Grow(c.offsets, 2*end), slices.Grow(c.images, 2*end)
	}
	c.ids, c.distances, c.offsets, c.images = append(c.ids, id), append(c.distances, distance), c.offsets[:end], c.images[:end]
	c.points.Contact(c.point, id, nil)
	c.space.Offset(c.offsets[end-dim:], c.anchor, c.point)
	image := c.project(c.images[end-dim:], c.offsets[end-dim:])
	if err := checkDistance(distance); err != nil {
		return err
	}
	if checkDistance(dot(image, image)) != nil {
		return geom.ErrOverflow
	}
	return nil
}

// project sets dst to an offset from the anchor as the map shows it, and returns dst.
func (c *localMap) project(dst, offset []float64) []float64 {
	copy(dst, offset)
	if c.unit > 1 { // shrink first, so that nothing overflows on the way
		floats.Scale(1/math.Sqrt(c.unit), dst)
	}
	if c.metric(dst); c.unit < 1 {
		floats.Scale(1/math.Sqrt(c.unit), dst)
	}
	return dst
}

func (c *localMap) image(k int) []float64 { return c.images[k*len(c.anchor):][:len(c.anchor)] }

// measure returns a point's distance from a centre, by the safe form.
func (c *localMap) measure(center []float64, id int) float64 {
	c.points.Contact(c.point, id, nil)
	return c.space.Distance(center, c.point)
}

// estimate sets dst to every point's distance from a centre, by the law of cosines.
// turn is the centre's conjugate step from the anchor.
func (c *localMap) estimate(dst, center, turn []float64) {
	dots(dst, c.offsets, turn)
	base := c.space.Distance(center, c.anchor)
	for k, distance := range c.distances {
		dst[k] = base + distance - dst[k]
	}
}

func checkDistance(distance float64) error {
	switch {
	case math.IsNaN(distance):
		return geom.ErrNotANumber
	case math.IsInf(distance, 0):
		return geom.ErrOverflow
	}
	return nil
}

package solver

import (
	"context"
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/kernel"
	"github.com/netsim/netsim/internal/metric"
	"github.com/netsim/netsim/neuron"
)

// world is the points of a run as they truly are. A death or an edit makes a new one.
type world struct {
	points geom.Points // the dead ones too, where they were when it was made
	dead   []int       // in rising order
	living []int       // likewise

	space    *metric.Space // of the living
	prepared *metric.Prepared
	drifted  float64   // since it was made, in the caller's unit
	homes    []float64 // each living point's first working coordinate, before that drift
	home     []float64 // the memory of beforeDrift
}

func newWorld(ctx context.Context, points geom.Points, dead []int, options Options) (*world, error) {
	w := &world{points: points, dead: dead, living: livingOf(points.Len(), dead)}
	if len(dead) > 0 && len(w.living) == 0 {
		return nil, ErrAllDead
	}
	var err error
	if len(dead) > 0 {
		if points, err = points.Subset(w.living); err != nil {
			return nil, err
		}
	}
	space, err := geom.NewSpace(ctx, points, options.Divergence, options.Side)
	if fault, ok := err.(*geom.PointError); ok { //nolint:errorlint // only its own names a living point
		fault.Row = w.living[fault.Row]
	}
	if err != nil {
		return nil, err
	}
	w.space = (*metric.Space)(space)
	w.prepared, err = w.space.Prepare(ctx)
	return w, err
}

// livingOf returns the points below n that are not in a rising list.
func livingOf(n int, dead []int) []int {
	living := make([]int, 0, n)
	for i := range n {
		if len(dead) > 0 && dead[0] == i {
			dead = dead[1:]
		} else {
			living = append(living, i)
		}
	}
	return living
}

func (w *world) public() *geom.Space { return (*geom.Space)(w.space) }

// Distance implements [neuron.Space], for a prepared centre and point.
func (w *world) Distance(center, point []float64) float64 { return w.prepared.Distance(center, point) }

// flatWorld is a world whose distance is the kernel's. A neuron's stack is then a few
// cache lines shallower, which counts when there are thousands.
type flatWorld struct{ *world }

func (flatWorld) Distance(center, point []float64) float64 {
	return kernel.Sum(kernel.Squares, point, center)
}

// InUnits implements [neuron.Space].
func (w *world) InUnits(center []float64, distance float64) float64 {
	return w.space.ReportedDistance(center, distance)
}

// point returns point i in working coordinates and prepared, or nil if it is dead.
func (w *world) point(i int) (coords, prepared []float64) {
	if len(w.dead) > 0 {
		var lives bool
		if i, lives = slices.BinarySearch(w.living, i); !lives {
			return nil, nil
		}
	}
	if prepared = w.prepared.Point(i); w.space.Flat() {
		return prepared, prepared
	}
	return w.space.Working().At(i), prepared
}

// prepare returns centres, row after row, in the form that neurons measure from.
func (w *world) prepare(dst, centers []float64) []float64 {
	dst = dst[:0]
	for center := range slices.Chunk(centers, w.space.Dim()) {
		dst = append(dst, w.prepared.Center(dst[len(dst):], center)...)
	}
	return dst
}

// drift moves Euclidean points along the first axis, in the memory that their neurons
// hold.
func (w *world) drift(step float64) {
	scale := 1 / w.space.ReportedRadius(1)
	for k := len(w.homes); k < len(w.living); k++ {
		w.homes = append(w.homes, w.prepared.Point(k)[0])
	}
	w.drifted += step
	for k, home := range w.homes {
		w.prepared.Point(k)[0] = home + w.drifted*scale
	}
}

// beforeDrift returns a living point where it was when the world was made. The next call reuses it.
func (w *world) beforeDrift(point *neuron.Point) []float64 {
	if w.homes == nil {
		return point.Coords
	}
	k, _ := slices.BinarySearch(w.living, point.Index)
	w.home = append(append(w.home[:0], w.homes[k]), point.Coords[1:]...)
	return w.home
}

// now returns all the points, where they have drifted to.
func (w *world) now() (geom.Points, error) { return shifted(w.points, w.drifted) }

func shifted(points geom.Points, shift float64) (geom.Points, error) {
	if shift == 0 {
		return points, nil
	}
	coords := slices.Clone(points.Coords())
	for i := range points.Len() {
		coords[i*points.Dim()] += shift
	}
	return geom.NewPoints(points.Dim(), coords)
}

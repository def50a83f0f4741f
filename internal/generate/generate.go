// Package generate makes seeded random points.
package generate

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/kernel"
	"github.com/netsim/netsim/internal/text"
)

// maxNumbers is the most coordinates in one input.
const maxNumbers = 1 << 30

// Spec describes a set of points. The same Spec always gives the same points.
type Spec struct {
	N, Dim int
	Shape  string // one of Shapes
	Seed   uint64
	// Divergence, if not nil, has the shape bent into its domain.
	Divergence geom.Divergence
}

// Shapes lists the shapes. Each lies about the origin, and has a size of about 1.
func Shapes() []string { return []string{"ball", "sphere", "gaussian", "box", "clusters", "lattice"} }

// Validate reports a Spec that is out of range, without allocating.
func (s Spec) Validate() error {
	isGaussian := geom.TraitsOf(s.Divergence).Domain == geom.Normals
	switch {
	case s.N < 1:
		return fmt.Errorf("the number of points is %d; it must be at least 1", s.N)
	case s.Dim < 1 || s.Dim > geom.MaxDim:
		return fmt.Errorf("the dimension is %d; it must be from 1 to %d", s.Dim, geom.MaxDim)
	case s.N > maxNumbers/s.Dim:
		return fmt.Errorf("%s of dimension %d pass the limit of %s in one input; use fewer", text.Count(s.N, "point"), s.Dim, text.Count(maxNumbers, "number"))
	case !slices.Contains(Shapes(), s.Shape):
		return fmt.Errorf("unknown shape %q; choose from %s", s.Shape, strings.Join(Shapes(), ", "))
	case isGaussian && s.Dim != 2:
		return fmt.Errorf("gaussian points have dimension 2, a mean and a standard deviation, not %d", s.Dim)
	}
	return nil
}

// Points returns all the points.
func (s Spec) Points() (geom.Points, error) { return s.PointsContext(context.Background()) }

// PointsContext is [Spec.Points], and stops when ctx is cancelled.
func (s Spec) PointsContext(ctx context.Context) (geom.Points, error) {
	next, err := s.Source()
	if err != nil {
		return geom.Points{}, err
	}
	coords := make([]float64, s.N*s.Dim)
	for point := range slices.Chunk(coords, s.Dim) {
		if err := ctx.Err(); err != nil {
			return geom.Points{}, err
		}
		next(point)
	}
	return geom.NewPoints(s.Dim, coords)
}

// Source returns a function that fills in the next point each time it is called.
func (s Spec) Source() (func(point []float64), error) {
	if err := s.Validate(); err != nil {
		return nil, err
	}
	draw, bend := s.drawer(rand.New(rand.NewPCG(s.Seed, 0))), bender(s.Divergence)
	return func(point []float64) {
		draw(point)
		bend(point)
	}, nil
}

func (s Spec) drawer(random *rand.Rand) func(point []float64) {
	gaussian := func(point []float64) {
		for j := range point {
			point[j] = random.NormFloat64()
		}
	}
	onSphere := func(point []float64, radius float64) {
		length := 0.0
		for length == 0 {
			gaussian(point)
			length = math.Sqrt(kernel.Dot(point, point))
		}
		for j := range point {
			point[j] = point[j] / length * radius
		}
	}
	box := func(point []float64) {
		for j := range point {
			point[j] = 2*random.Float64() - 1
		}
	}
	switch s.Shape {
	case "ball":
		return func(point []float64) { onSphere(point, math.Pow(random.Float64(), 1/float64(s.Dim))) }
	case "sphere":
		return func(point []float64) { onSphere(point, 1) }
	case "gaussian":
		return gaussian
	case "box":
		return box
	case "clusters":
		const clusters, spread = 5, 0.1
		centers := make([]float64, clusters*s.Dim)
		box(centers)
		return func(point []float64) {
			gaussian(point)
			floats.AddScaledTo(point, centers[random.IntN(clusters)*s.Dim:][:s.Dim], spread, point)
		}
	}
	return s.lattice()
}

// lattice counts through the smallest cubic grid in [-1, 1] that has N points. Its
// spacing is a power of two, so distances that should tie do so exactly.
func (s Spec) lattice() func(point []float64) {
	side := max(2, int(math.Pow(float64(s.N), 1/float64(s.Dim))))
	for math.Pow(float64(side), float64(s.Dim)) < float64(s.N) {
		side++
	}
	spacing, count := 2/math.Exp2(math.Ceil(math.Log2(float64(side-1)))), 0
	return func(point []float64) {
		digits := count
		for j := range point {
			point[j] = (float64(digits%side) - float64(side-1)/2) * spacing
			digits /= side
		}
		count++
	}
}

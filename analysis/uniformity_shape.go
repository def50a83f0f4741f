package analysis

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/kernel"
	"github.com/netsim/netsim/internal/parallel"
	"github.com/netsim/netsim/solver"
)

// shapeTrials is the number of uniform samples that a shape is ranked among. The most
// extreme two ranks of 400 make up half of the false-alarm rate.
const shapeTrials = 399

// testShape ranks a random subsample among simulated ones, rounded alike and each in its own
// smallest ball, by its most unusual trait. Without rounding that is exact at any size and dimension.
func testShape(ctx context.Context, points geom.Points, fitted projection, steps []float64, seed uint64) (Uniformity, error) {
	size := min(points.Len(), max(64, min(512, 8192/points.Dim())))
	own, err := subsample(points, size, fitted, seed)
	if err != nil {
		return Uniformity{}, err
	}
	// Coarse rounding swells the fitted ball. The mean square has only Sheppard's known excess.
	dim := float64(points.Dim())
	square := (kernel.Dot(own.Coords(), own.Coords())/float64(size) - kernel.Dot(steps, steps)/12) * (dim + 2) / dim
	steps = floats.ScaleTo(make([]float64, len(steps)), 1/math.Sqrt(min(max(square, 0.25), 1)), steps)
	shapes := make([]shape, 1+shapeTrials)
	err = parallel.Each(ctx, len(shapes), func(t int) (err error) {
		some := own
		if t > 0 {
			some, err = newSample(stream(seed, forShape, t), size, points.Dim()).rounded(steps)
		}
		if err == nil {
			shapes[t], err = shapeOf(ctx, some)
		}
		return err
	})
	if err != nil {
		return Uniformity{}, err
	}
	oddities, departure := oddities(shapes)
	asOdd := floats.Count(func(oddity float64) bool { return oddity >= oddities[0]-1e-3 }, oddities)
	return Uniformity{float64(asOdd) / float64(len(shapes)), departure}, nil
}

// subsample returns size of the points, chosen at random, projected.
func subsample(points geom.Points, size int, fitted projection, seed uint64) (geom.Points, error) {
	random, dim := stream(seed, forSubsample, 0), points.Dim()
	coords := make([]float64, size*dim)
	for i, taken := 0, 0; taken < size; i++ {
		if random.IntN(points.Len()-i) < size-taken {
			fitted.place(coords[taken*dim:][:dim], points.At(i))
			taken++
		}
	}
	return geom.NewPoints(dim, coords)
}

// A shape is the traits of a sample that no shift, turn or change of unit alters.
type shape [3]float64

const (
	depth      = iota // the mean distance from the centre, over the radius
	elongation        // the log of the sum of the squared shares of the principal axes in the variance
	offset            // the distance from the centre to the mean, over the radius
)

func shapeOf(ctx context.Context, points geom.Points) (s shape, err error) {
	ball, err := solver.Exact(ctx, points, solver.Options{})
	if err != nil || ball.Radius == 0 {
		return s, err
	}
	n, dim := points.Len(), points.Dim()
	rows, mean := make([]float64, n*dim), make([]float64, dim)
	for i := range n {
		row := rows[i*dim:][:dim]
		flatProjection{ball.Center, ball.Radius}.place(row, points.At(i))
		s[depth] += math.Sqrt(kernel.Dot(row, row)) / float64(n)
		floats.AddScaled(mean, 1/float64(n), row)
	}
	s[offset] = floats.Norm(mean, 2)

	for row := range slices.Chunk(rows, dim) {
		floats.Sub(row, mean)
	}
	var centered mat.Matrix = mat.NewDense(n, dim, rows)
	if dim < n { // either product has the same eigenvalues, so take the smaller
		centered = centered.T()
	}
	var scatter mat.SymDense
	scatter.SymOuterK(1, centered)
	s[elongation] = 2 * math.Log(scatter.Norm(2)/scatter.Trace())
	return s, nil
}

// oddities returns each shape's largest standard score, and what is oddest in the first.
func oddities(shapes []shape) (oddities []float64, departure Departure) {
	departures := [len(shape{})][2]Departure{depth: {ThinRim, Hollow}, elongation: {Regular, Elongated}, offset: {Regular, Lopsided}}
	oddities = make([]float64, len(shapes))
	values := make([]float64, len(shapes))
	for trait := range departures {
		for t, s := range shapes {
			values[t] = s[trait]
		}
		mean, sd := stat.MeanStdDev(values, nil)
		sd = max(sd, 1e-9) // in tiny samples some traits vary only by rounding
		if z := (values[0] - mean) / sd; -z > oddities[0] {
			departure = departures[trait][0]
		} else if z > oddities[0] {
			departure = departures[trait][1]
		}
		for t, x := range values {
			oddities[t] = max(oddities[t], math.Abs(x-mean)/sd)
		}
	}
	return oddities, departure
}

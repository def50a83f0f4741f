package analysis

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/solver"
)

// FalseAlarmRate is the most often that a uniform sample is said not to look like one.
const FalseAlarmRate = 0.01

// Uniformity is the result of a test of whether a sample is from a uniform ball.
type Uniformity struct {
	// PValue bounds the chance that a uniform sample would look as odd as this one.
	PValue float64
	// Departure is empty unless PValue is at most [FalseAlarmRate].
	Departure Departure
}

// Plausible reports whether the sample looks like a uniform ball.
func (u Uniformity) Plausible() bool { return u.Departure == "" }

// Departure names the clearest way in which a sample is not uniform in its ball.
type Departure string

// The departures.
const (
	ThinRim   Departure = "thin-rim"  // too few points far out: a bell curve, corners or an outlier
	Hollow    Departure = "hollow"    // too many points far out
	Elongated Departure = "elongated" // more spread in some directions than in others
	Lopsided  Departure = "lopsided"  // the mean is too far from the centre
	Regular   Departure = "regular"   // more even than chance, as a grid is
)

// testUniformity joins two tests, by Bonferroni's rule. One looks closely at a few
// points, and the other at the distances of all.
func testUniformity(ctx context.Context, points geom.Points, fitted chart, seed uint64) (Uniformity, error) {
	result, err := testShape(ctx, points, fitted, seed)
	if err != nil {
		return Uniformity{}, err
	}
	if radial := testDistances(points, fitted); radial.PValue < result.PValue {
		if result.PValue > FalseAlarmRate/2 { // otherwise the shape says more about the cause
			result.Departure = radial.Departure
		}
		result.PValue = radial.PValue
	}
	if result.PValue = min(2*result.PValue, 1); result.PValue > FalseAlarmRate {
		result.Departure = ""
	}
	return result, nil
}

// testDistances is Kolmogorov's test that the share of the ball's volume that is nearer
// the centre than a point is uniform. Fitting the ball puts up to dim+1 points on the
// rim, and takes in a sliver of empty space of less than their share, so that much is allowed.
func testDistances(points geom.Points, fitted chart) Uniformity {
	n, dim := float64(points.Len()), float64(points.Dim())
	volumes, placed := make([]float64, points.Len()), make([]float64, points.Dim())
	for i := range volumes {
		fitted.place(placed, points.At(i))
		volumes[i] = math.Pow(geom.Dot(placed, placed), dim/2)
	}
	slices.Sort(volumes)
	crowded, sparse := 0.0, 0.0 // the most by which an inner ball holds too many, and too few
	for i, volume := range volumes {
		crowded, sparse = max(crowded, float64(i+1)/n-volume), max(sparse, volume-float64(i)/n)
	}
	excess := max(max(crowded, sparse)-(dim+1)/n, 0)
	result := Uniformity{2 * math.Exp(-2*n*excess*excess), ThinRim} // Massart's bound
	if sparse > crowded {
		result.Departure = Hollow
	}
	return result
}

// shapeTrials is the number of uniform samples that a shape is ranked among. The most
// extreme two ranks of 400 make up half of the false-alarm rate.
const shapeTrials = 399

// testShape ranks a random subsample among simulated ones, each in its own smallest
// ball, by its most unusual trait. That is exact at any size and dimension.
func testShape(ctx context.Context, points geom.Points, fitted chart, seed uint64) (Uniformity, error) {
	size := min(points.Len(), max(64, min(512, 8192/points.Dim())))
	shapes := make([]shape, 1+shapeTrials)
	err := forEach(ctx, len(shapes), func(t int) (err error) {
		var some geom.Points
		if t == 0 {
			some, err = subsample(points, size, fitted, seed)
		} else {
			some, err = newSample(stream(seed, forShape, t), size, points.Dim()).first(size)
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

// subsample returns size of the points, chosen at random, on the chart.
func subsample(points geom.Points, size int, fitted chart, seed uint64) (geom.Points, error) {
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
		flatChart{ball}.place(row, points.At(i))
		s[depth] += math.Sqrt(geom.Dot(row, row)) / float64(n)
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

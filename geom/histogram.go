package geom

import (
	"context"
	"fmt"
	"math"
	"slices"
)

// KL is the generalised Kullback-Leibler divergence Σ a·ln(a/b) - a + b, from
// F(x) = Σ x·ln x - x, for x ≥ 0. On the first side, a bin that is empty in any
// point is empty in the centre.
type KL struct{}

func (KL) String() string { return "kl" }

func (d KL) bind(_ context.Context, s *Space) error { return s.curveHistograms(d.String()) }

// KLSimplex is [KL] with points and centres that each sum to 1.
type KLSimplex struct{}

func (KLSimplex) String() string { return "kl-simplex" }

func (d KLSimplex) bind(_ context.Context, s *Space) error {
	if err := s.curveHistograms(d.String()); err != nil {
		return err
	}
	// A second-side centre is a mixture of the points, so it sums to 1 unaided.
	s.curved.bins.sumToOne, s.curved.bins.normalize = true, s.side == First && !s.Single()
	return s.checkEvery(checkSum)
}

// sumTolerance admits probabilities that were saved with six digits or as float32.
const sumTolerance = 1e-5

func checkSum(point []float64) *PointError {
	if sum := total(point); !(math.Abs(sum-1) <= sumTolerance) {
		return &PointError{Column: -1, Reason: fmt.Sprintf(
			"the sum is %.9g, outside the domain of kl-simplex (x ≥ 0, sum 1); divide each row by its sum, or use kl", sum)}
	}
	return nil
}

func total(values []float64) (sum float64) {
	for _, x := range values {
		sum += x
	}
	return sum
}

func (s *Space) curveHistograms(name string) error {
	err := s.curve(&separable{
		name: name, domain: "x ≥ 0", low: 0, high: math.MaxFloat64,
		term: func(a, b float64) float64 { return relativeEntropy(a, b, a-b) },
		charts: [2]chart{
			pointCoordinates: straightChart(),
			gradientCoordinates: {
				offset: func(from, to float64) float64 {
					if from == 0 {
						return 0 // a bin that every centre leaves empty
					}
					return logRatio(to, from, to-from)
				},
				shift: timesExp,
			},
		},
		steepness: func(x float64) float64 { return 1 / math.Sqrt(math.Abs(x)) },
	})
	if err != nil {
		return err
	}
	low, high := s.input.Bounds()
	if s.side == First && slices.Max(low) == 0 && !s.Single() {
		return ErrNoCommonBin
	}
	s.curved.bins = newBins(low, high, s.side)
	return nil
}

// bins holds the constraints on the centre of histograms. The zero value has none.
type bins struct {
	geometric bool // first side: a centre is a geometric mean
	hasEmpty  bool
	sumToOne  bool      // every point does
	normalize bool      // a centre must be made to
	empty     []int     // first side: bins that are empty in some point
	floor     []float64 // second side: the least that a centre holds in each bin
}

func newBins(low, high []float64, side Side) bins {
	b := bins{geometric: side == First, hasEmpty: slices.Contains(low, 0)}
	for j := range low {
		switch {
		case side == Second:
			// An empty bin in the centre would put some point infinitely far away.
			// This much keeps it in reach, and adds less than a rounding to the rest.
			b.floor = append(b.floor, high[j]*0x1p-56)
		case low[j] == 0:
			b.empty = append(b.empty, j)
		}
	}
	return b
}

// isStuck reports whether a centre has an empty bin that it needs, and can never fill.
func (b *bins) isStuck(center []float64) bool {
	for j, x := range center {
		if _, isEmpty := slices.BinarySearch(b.empty, j); b.geometric && x == 0 && !isEmpty {
			return true
		}
	}
	return false
}

func (b *bins) settle(center []float64) {
	for _, j := range b.empty {
		center[j] = 0
	}
	for j, floor := range b.floor {
		center[j] = max(center[j], floor)
	}
	if b.normalize {
		sum := total(center)
		for j := range center {
			center[j] /= sum
		}
	}
}

package metric

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// KL returns the ruler of the generalised Kullback-Leibler divergence.
func KL() Ruler { return curved(histograms("kl")) }

// KLSimplex returns that of histograms that sum to 1.
func KLSimplex() Ruler {
	r := curved(histograms("kl-simplex"))
	r.curved.bins.sumToOne = true
	return r
}

func histograms(name string) form {
	return &separable{
		name: name, domain: "x ≥ 0", low: 0, high: math.MaxFloat64,
		term: func(a, b float64) float64 { return relativeEntropy(a, b, a-b) },
		steppers: [2]stepper{
			pointCoordinates: straightStepper(),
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
	}
}

// findBins sets the constraints that the points put on a centre.
func (s *Space) findBins() error {
	b := &s.curved.bins
	low, high := s.low, s.high
	b.geometric, b.hasEmpty = s.curved.geodesic == gradientCoordinates, slices.Contains(low, 0)
	if b.geometric && slices.Max(low) == 0 && !s.AllSame() {
		return ErrNoCommonBin
	}
	// A second-side centre is a mixture of the points, so it sums to 1 unaided.
	b.normalize = b.sumToOne && b.geometric && !s.AllSame()
	if b.sumToOne && b.geometric && s.AllSame() {
		b.loneTotal = total(low)
	}
	for j := range low {
		switch {
		case !b.geometric:
			// An empty bin in the centre would put some point infinitely far away.
			// This much keeps it in reach, and adds less than a rounding to the rest.
			b.floor = append(b.floor, max(high[j]*0x1p-56, min(high[j], math.SmallestNonzeroFloat64)))
		case low[j] == 0:
			b.empty = append(b.empty, j)
		}
	}
	return nil
}

// bins holds the constraints on the centre of histograms. The zero value has none.
type bins struct {
	geometric bool // first side: a centre is a geometric mean
	hasEmpty  bool
	sumToOne  bool      // every point does
	normalize bool      // a centre must be made to
	loneTotal float64   // first side: the sum of the only point, which a centre must share to reach it exactly
	empty     []int     // first side: bins that are empty in some point
	floor     []float64 // second side: the least that a centre holds in each bin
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

func (b *bins) constrain(center []float64) {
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
	} else if b.loneTotal > 0 {
		floats.Scale(b.loneTotal/total(center), center)
	}
}

package geom

import (
	"context"
	"math"
)

// separable is a form that sums one function of a single number over the coordinates.
type separable struct {
	name, domain string
	low, high    float64 // the ends of the domain, which belong to it
	term         func(a, b float64) float64
	charts       [2]chart // by coordinates
	// steepness is the square root of F'', in the basis of the charts.
	steepness func(x float64) float64
}

// chart measures and makes steps along one coordinate.
type chart struct {
	offset func(from, to float64) float64
	shift  func(from, step float64) float64
}

func straightChart() chart {
	return chart{
		offset: func(from, to float64) float64 { return to - from },
		shift:  func(from, step float64) float64 { return from + step },
	}
}

func (f *separable) check(point []float64) *PointError {
	for j, x := range point {
		if !(x >= f.low && x <= f.high) {
			return outside(j, x, f.name, f.domain)
		}
	}
	return nil
}

func (f *separable) divergence(a, b []float64) (sum float64) {
	for j, x := range a {
		sum += f.term(x, b[j])
	}
	return sum
}

func (f *separable) offset(in coordinates, dst, from, to []float64) {
	offset := f.charts[in].offset
	for j := range dst {
		dst[j] = offset(from[j], to[j])
	}
}

func (f *separable) shift(in coordinates, dst, from, step []float64) {
	shift := f.charts[in].shift
	for j := range dst {
		dst[j] = shift(from[j], step[j])
	}
}

func (f *separable) metric(in coordinates, at []float64) (func(step []float64), error) {
	roots := make([]float64, len(at))
	for j, x := range at {
		roots[j] = f.steepness(x)
	}
	return diagonalMetric(in, roots), nil
}

// ItakuraSaito is Σ a/b - ln(a/b) - 1, from F(x) = -Σ ln x, for x > 0. It compares
// power spectra, and does not depend on the unit of any column.
type ItakuraSaito struct{}

func (ItakuraSaito) String() string { return "itakura-saito" }

func (d ItakuraSaito) bind(_ context.Context, s *Space) error {
	return s.curve(&separable{
		name: d.String(), domain: "x > 0", low: math.SmallestNonzeroFloat64, high: math.MaxFloat64,
		term: func(a, b float64) float64 { return excess(logRatio(a, b, a-b), (a-b)/b) },
		// Steps are in units of the point they start from.
		charts: [2]chart{
			pointCoordinates: {
				offset: func(from, to float64) float64 { return (to - from) / from },
				shift:  func(from, step float64) float64 { return from + from*step },
			},
			gradientCoordinates: {
				offset: func(from, to float64) float64 { return (to - from) / to },
				shift:  func(from, step float64) float64 { return from / (1 - step) },
			},
		},
		steepness: func(float64) float64 { return 1 },
	})
}

// Exponential is Σ e^a - e^b - (a - b)·e^b, from F(x) = Σ e^x. Coordinates must be
// within ±700, where a float64 can hold e^x.
type Exponential struct{}

func (Exponential) String() string { return "exponential" }

func (d Exponential) bind(_ context.Context, s *Space) error {
	grown := func(from, to float64) float64 {
		if math.Abs(to-from) < 1 {
			return math.Exp(from) * math.Expm1(to-from)
		}
		return math.Exp(to) - math.Exp(from)
	}
	return s.curve(&separable{
		name: d.String(), domain: "-700 ≤ x ≤ 700, beyond which e^x overflows", low: -700, high: 700,
		term: func(a, b float64) float64 {
			if math.Abs(a-b) < nearLimit {
				return math.Exp(b) * excessSeries(a-b)
			}
			return math.Exp(a) - math.Exp(b)*(1+(a-b))
		},
		charts: [2]chart{
			pointCoordinates: straightChart(),
			gradientCoordinates: {
				offset: grown,
				shift: func(from, step float64) float64 {
					base := math.Exp(from)
					if step < base {
						return from + math.Log1p(step/base)
					}
					return math.Log(base + step)
				},
			},
		},
		steepness: func(x float64) float64 { return math.Exp(x / 2) },
	})
}

// Logistic is Σ a·ln(a/b) + (1-a)·ln((1-a)/(1-b)), for 0 < x < 1: the
// Kullback-Leibler divergence between rows of independent probabilities.
type Logistic struct{}

func (Logistic) String() string { return "logistic" }

func (d Logistic) bind(_ context.Context, s *Space) error {
	const belowOne = 1 - 0x1p-53
	return s.curve(&separable{
		name: d.String(), domain: "0 < x < 1", low: math.SmallestNonzeroFloat64, high: belowOne,
		term: func(a, b float64) float64 { return relativeEntropy(a, b, a-b) + relativeEntropy(1-a, 1-b, b-a) },
		charts: [2]chart{
			pointCoordinates: straightChart(),
			gradientCoordinates: {
				offset: func(from, to float64) float64 {
					return logRatio(to, from, to-from) - logRatio(1-to, 1-from, from-to)
				},
				shift: func(from, step float64) float64 {
					odds := timesExp(from, step)
					return min(odds/(odds+(1-from)), belowOne)
				},
			},
		},
		steepness: func(x float64) float64 { return 1 / math.Sqrt(x*(1-x)) },
	})
}

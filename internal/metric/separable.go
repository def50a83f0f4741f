package metric

import "math"

// separable is a form that sums one function of a single number over the coordinates.
type separable struct {
	name, domain string
	low, high    float64 // the ends of the domain, which belong to it
	term         func(a, b float64) float64
	steppers     [2]stepper // by coordinates
	// steepness is the square root of F'', in the basis of the steppers.
	steepness func(x float64) float64
}

// stepper measures and makes steps along one coordinate.
type stepper struct {
	offset func(from, to float64) float64
	shift  func(from, step float64) float64
	mix    func(from, to, share float64) float64 // if nil, a share of the offset
}

func straightStepper() stepper {
	return stepper{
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
	offset := f.steppers[in].offset
	for j := range dst {
		dst[j] = offset(from[j], to[j])
	}
}

func (f *separable) shift(in coordinates, dst, from, step []float64) {
	shift := f.steppers[in].shift
	for j := range dst {
		dst[j] = shift(from[j], step[j])
	}
}

func (f *separable) mix(in coordinates, dst, from, to []float64, share float64) {
	s := &f.steppers[in]
	for j := range dst {
		switch {
		case from[j] == to[j] || share == 0:
			dst[j] = from[j]
		case s.mix != nil:
			dst[j] = s.mix(from[j], to[j], share)
		default:
			dst[j] = s.shift(from[j], share*s.offset(from[j], to[j]))
		}
	}
}

func (f *separable) metric(in coordinates, at []float64) (func(step []float64), error) {
	roots := make([]float64, len(at))
	for j, x := range at {
		roots[j] = f.steepness(x)
	}
	return diagonalMetric(in, roots), nil
}

// ItakuraSaito returns the ruler of F(x) = -Σ ln x.
func ItakuraSaito() Ruler {
	return curved(&separable{
		name: "itakura-saito", domain: "x > 0", low: math.SmallestNonzeroFloat64, high: math.MaxFloat64,
		term: func(a, b float64) float64 { return excess(logRatio(a, b, a-b), (a-b)/b) },
		// Steps are in units of the point they start from.
		steppers: [2]stepper{
			pointCoordinates: {
				offset: func(from, to float64) float64 { return (to - from) / from },
				shift:  func(from, step float64) float64 { return from + from*step },
				mix:    func(from, to, share float64) float64 { return from + share*(to-from) },
			},
			gradientCoordinates: {
				offset: func(from, to float64) float64 { return (to - from) / to },
				shift:  func(from, step float64) float64 { return from / (1 - step) },
				mix: func(from, to, share float64) float64 {
					if from > 1e100*to {
						return to / (share + (1-share)*(to/from))
					}
					return from / (1 - share*((to-from)/to))
				},
			},
		},
		steepness: func(float64) float64 { return 1 },
	})
}

// Exponential returns the ruler of F(x) = Σ e^x.
func Exponential() Ruler {
	grown := func(from, to float64) float64 {
		if math.Abs(to-from) < 1 {
			return math.Exp(from) * math.Expm1(to-from)
		}
		return math.Exp(to) - math.Exp(from)
	}
	return curved(&separable{
		name: "exponential", domain: "-700 ≤ x ≤ 700, beyond which e^x overflows", low: -700, high: 700,
		term: func(a, b float64) float64 {
			if math.Abs(a-b) < nearLimit {
				return math.Exp(b) * excessSeries(a-b)
			}
			return math.Exp(a) - math.Exp(b)*(1+(a-b))
		},
		steppers: [2]stepper{
			pointCoordinates: straightStepper(),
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

// Logistic returns the ruler of independent probabilities.
func Logistic() Ruler {
	const belowOne = 1 - 0x1p-53
	return curved(&separable{
		name: "logistic", domain: "0 < x < 1", low: math.SmallestNonzeroFloat64, high: belowOne,
		term: func(a, b float64) float64 { return relativeEntropy(a, b, a-b) + relativeEntropy(1-a, 1-b, b-a) },
		steppers: [2]stepper{
			pointCoordinates: straightStepper(),
			gradientCoordinates: {
				offset: func(from, to float64) float64 {
					return logRatio(to, from, to-from) - logRatio(1-to, 1-from, from-to)
				},
				shift: func(from, step float64) float64 {
					odds := timesExp(from, step)
					if math.IsInf(odds, 1) {
						return belowOne
					}
					return min(max(odds/(odds+(1-from)), math.SmallestNonzeroFloat64), belowOne)
				},
			},
		},
		steepness: func(x float64) float64 { return 1 / math.Sqrt(x*(1-x)) },
	})
}

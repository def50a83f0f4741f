package metric

import "math"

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

package metric

import "math"

// The textbook forms of the divergences subtract nearly equal numbers, and lose
// every digit for nearby points. These keep a relative error under 2e-14.

// nearLimit is the size of t below which e^t - 1 - t needs its series.
const nearLimit = 0.25

// excess returns e^t - 1 - t, given t and e^t - 1.
func excess(t, grown float64) float64 {
	if math.Abs(t) < nearLimit {
		return excessSeries(t)
	}
	return grown - t
}

// excessSeries is the Taylor series of e^t - 1 - t. Below nearLimit, the first term
// left out is under 2e-18 of the sum. Even and odd terms are apart, to run in parallel.
func excessSeries(t float64) float64 {
	s := t * t
	even := 1.0/2 + s*(1.0/24+s*(1.0/720+s*(1.0/40320+s*(1.0/3628800+s*(1.0/479001600)))))
	odd := 1.0/6 + s*(1.0/120+s*(1.0/5040+s*(1.0/362880+s*(1.0/39916800+s*(1.0/6227020800)))))
	return s * (even + t*odd)
}

// logRatio returns ln(a/b), given also a - b, which the caller may know more exactly.
func logRatio(a, b, difference float64) float64 {
	if math.Abs(difference) < b*nearLimit {
		return logNearOne(difference / b)
	}
	if ratio := a / b; ratio > 1e-300 && ratio < 1e300 {
		return math.Log(ratio)
	}
	return wideLog(a) - wideLog(b)
}

// logNearOne returns ln(1 + x) for |x| < nearLimit, several times faster than
// math.Log1p. It is the series of 2·atanh(u), whose first term left out is under 2e-18.
func logNearOne(x float64) float64 {
	u := x / (2 + x)
	s := u * u
	q := s * s
	even := 1.0/3 + q*(1.0/7+q*(1.0/11+q*(1.0/15+q*(1.0/19))))
	odd := 1.0/5 + q*(1.0/9+q*(1.0/13+q*(1.0/17)))
	return 2 * (u + u*s*(even+s*odd))
}

// wideLog is the logarithm, also of subnormal numbers, which math.Log gets wrong on amd64.
func wideLog(x float64) float64 {
	fraction, exponent := math.Frexp(x)
	return math.Log(fraction) + float64(exponent)*math.Ln2
}

// relativeEntropy returns a·ln(a/b) - a + b, given also a - b.
func relativeEntropy(a, b, difference float64) float64 {
	if a == 0 {
		return b
	}
	t := logRatio(a, b, difference)
	if math.Abs(t) < nearLimit {
		return a * excessSeries(-t)
	}
	return a*t - difference
}

// timesExp returns x·e^t, also where e^t alone would overflow or underflow.
func timesExp(x, t float64) float64 {
	if math.Abs(t) < 700 {
		return x * math.Exp(t)
	}
	return math.Exp(wideLog(x) + t)
}

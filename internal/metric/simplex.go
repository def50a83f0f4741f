package metric

import (
	"fmt"
	"math"
	"slices"
)

const (
	// sumTolerance admits, as they are, probabilities that were saved with six digits or as float32.
	sumTolerance = 1e-5
	// mostRounding is the most that a sum may be off, however coarse its terms are.
	mostRounding = 0.05
)

func checkSum(point []float64) *PointError {
	sum := total(point)
	if off := math.Abs(sum - 1); off <= sumTolerance || off <= mostRounding && roundingExplains(point, off*(1-1e-4)) {
		return nil
	}
	return &PointError{Column: -1, Reason: fmt.Sprintf(
		"the sum is %.9g, outside the domain of kl-simplex (x ≥ 0, sum 1); divide each row by its sum, or use kl", sum)}
}

// roundingExplains reports whether the values are so coarse that rounding them could have
// moved their sum by so much: to at least two decimals or three digits, or to a 16-bit float.
func roundingExplains(values []float64, off float64) bool {
	count := float64(len(values))
	allWhole := func(tolerance float64, scaled func(x float64) float64) bool {
		return !slices.ContainsFunc(values, func(x float64) bool {
			y := scaled(x)
			return x != 0 && !(math.Abs(y-math.Round(y)) <= tolerance*y)
		})
	}
	const float32Error = 0x1p-23 // a decimal may have been stored in one
	// The most decimals, and the most digits, whose half units add up to so much.
	decimals, digits := math.Floor(math.Log10(count/2/off)), math.Floor(math.Log10(5/off))
	scale := math.Pow(10, min(decimals, 6))
	bits := func(n int) func(float64) float64 {
		return func(x float64) float64 { fraction, _ := math.Frexp(x); return math.Ldexp(fraction, n) }
	}
	// A row that was computed in 16 bits has been rounded twice: its sum, and each quotient.
	return decimals >= 2 && allWhole(float32Error, func(x float64) float64 { return x * scale }) ||
		off <= 0x1p-10+count*0x1p-25 && allWhole(0, bits(11)) ||
		off <= 0x1p-7 && allWhole(0, bits(8)) ||
		digits >= 3 && allWhole(float32Error, func(x float64) float64 { return x * math.Pow(10, digits-1-math.Floor(math.Log10(x))) })
}

func total(values []float64) (sum float64) {
	for _, x := range values {
		sum += x
	}
	return sum
}

// firstOffSimplex returns where the first row starts whose sum is not within sumTolerance of 1, or -1.
func firstOffSimplex(rows []float64, dim int) int {
	for at := 0; at < len(rows); at += dim {
		if !(math.Abs(total(rows[at:at+dim])-1) <= sumTolerance) {
			return at
		}
	}
	return -1
}

// onSimplex returns the rows, or a copy in which those that are off the simplex are divided by their sums.
func onSimplex(rows []float64, dim int) []float64 {
	first := firstOffSimplex(rows, dim)
	if first < 0 {
		return rows
	}
	rows = slices.Clone(rows)
	for row := range slices.Chunk(rows[first:], dim) {
		if sum := total(row); math.Abs(sum-1) > sumTolerance {
			for j := range row {
				row[j] /= sum
			}
		}
	}
	return rows
}

// Package kernel holds the loops over coordinates that everything else stands on.
//
// The portable, AVX2 and AVX-512 versions add their terms in the same order and
// never fuse a multiply with an add, so they agree to the last bit. That is why
// a trace does not depend on the kernel, and why the radius that a pass measures
// is the radius that Ball.Contains tests against.
package kernel

import "math"

// Term is what is summed over the coordinates of a row x and a vector v.
type Term int

// The terms that have kernels.
const (
	Squares  Term = iota // (x - v)²
	Products             // x · v
)

// Sum returns the sum of the term over row and v, which have the same length.
func Sum(term Term, row, v []float64) float64 {
	if len(v) > 3 {
		return longSum(term, row[:len(v)], v)
	}
	// For three terms or fewer, the order of portableSum is left to right.
	sum := 0.0
	for j, y := range v {
		sum += term.of(row[j], y)
	}
	return sum
}

// of converts its result, which forbids the compiler to fuse it with the next addition.
func (t Term) of(x, v float64) float64 {
	if t == Squares {
		return float64((x - v) * (x - v))
	}
	return float64(x * v)
}

// portableSum defines the order of summation.
func portableSum(term Term, row, v []float64) float64 {
	var lane [8]float64
	for j, y := range v {
		lane[j&7] += term.of(row[j], y)
	}
	return ((lane[0] + lane[4]) + (lane[1] + lane[5])) + ((lane[2] + lane[6]) + (lane[3] + lane[7]))
}

// Sums sets dst[i] to the Sum of row i and v, and returns the largest. It returns
// NaN instead if a sum is not finite, and may do so if they add up to an overflow.
func Sums(term Term, dst, rows, v []float64) float64 {
	dim := len(v)
	rows = rows[:len(dst)*dim]
	done, largest := vectorSums(term, dst, rows, v)
	for i := done; i < len(dst); i++ {
		sum := Sum(term, rows[i*dim:], v)
		dst[i] = sum
		if sum > largest {
			largest = sum
		}
		if !(math.Abs(sum) <= math.MaxFloat64) {
			largest = math.NaN()
		}
	}
	return largest
}

// Dot returns the dot product of two vectors of one length.
func Dot(a, b []float64) float64 { return Sum(Products, a, b) }

// Dots sets dst[i] to the Dot of v with row i of rows.
func Dots(dst, rows, v []float64) { Sums(Products, dst, rows, v) }

// FewRows is the most rows in the plane that a plain loop measures faster than a kernel.
const FewRows = 24

// FarthestInPlane returns the first of a few rows of two numbers that are farthest from
// (x, y), and its Sum of squares. That is NaN if any is not finite.
func FarthestInPlane(rows []float64, x, y float64) (index int, largest float64) {
	var most uint64 // the bits of floats that are not negative are in order, with NaN last
	for i := 0; i+1 < len(rows); i += 2 {
		dx, dy := rows[i]-x, rows[i+1]-y
		if bits := math.Float64bits(float64(dx*dx) + float64(dy*dy)); bits > most {
			index, most = i, bits
		}
	}
	if largest = math.Float64frombits(most); largest > math.MaxFloat64 {
		return 0, math.NaN()
	}
	return index / 2, largest
}

// FirstAbove returns the index of the first value that is above floor or is NaN,
// or len(values) if there is none.
func FirstAbove(values []float64, floor float64) int {
	i := vectorSkip(values, floor)
	for i < len(values) && values[i] <= floor {
		i++
	}
	return i
}

// MarkAbove sets bit i%64 of marks[i/64] for each value i that is above floor. The
// marks must be clear. It has no branch to mispredict, however many there are.
func MarkAbove(marks []uint64, values []float64, floor float64) {
	marks = marks[:(len(values)+63)/64]
	for i := vectorMark(marks, values, floor); i < len(values); i++ {
		if values[i] > floor {
			marks[i/64] |= 1 << (i % 64)
		}
	}
}

// AddScaled adds factor·v to dst, which is at least as long.
func AddScaled(dst []float64, factor float64, v []float64) {
	dst = dst[:len(v)]
	for j := vectorAddScaled(dst, factor, v); j < len(v); j++ {
		dst[j] += float64(factor * v[j])
	}
}

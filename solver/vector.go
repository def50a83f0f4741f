package solver

import "github.com/netsim/netsim/internal/kernel"

// Below this length a call costs more than the arithmetic, which decides the time
// of a small problem.
const shortVector = 8

func dot(a, b []float64) (sum float64) {
	if len(a) >= shortVector {
		return kernel.Dot(a, b[:len(a)])
	}
	for j, x := range a {
		sum += x * b[j]
	}
	return sum
}

// dots sets dst[i] to the product of row i and v.
func dots(dst, rows, v []float64) {
	if len(v) >= shortVector {
		kernel.Dots(dst, rows, v)
		return
	}
	for i := range dst {
		sum := 0.0
		for j, x := range v {
			sum += x * rows[i*len(v)+j]
		}
		dst[i] = sum
	}
}

// addScaled adds factor·v to dst.
func addScaled(dst []float64, factor float64, v []float64) {
	if len(v) >= shortVector {
		kernel.AddScaled(dst, factor, v)
		return
	}
	for j, x := range v {
		dst[j] += factor * x
	}
}

// combine sets dst to the sum of the rows, each times its weight.
func combine(dst, rows, weights []float64) {
	clear(dst)
	for i, weight := range weights {
		if weight != 0 {
			addScaled(dst, weight, rows[i*len(dst):][:len(dst)])
		}
	}
}

func resized(values []float64, length int) []float64 {
	if length <= cap(values) {
		return values[:length]
	}
	return make([]float64, length, 2*length)
}

// without removes count values from the given place.
func without[T any](values []T, at, count int) []T { return append(values[:at], values[at+count:]...) }

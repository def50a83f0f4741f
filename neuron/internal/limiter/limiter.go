// Package limiter applies a bank of hard limiters to many values at once, in
// AVX-512 or AVX2 where the machine has them.
package limiter

// CountBelow returns how many values are less than threshold.
func CountBelow(values []float64, threshold float64) int {
	done, count := vectorCount(values, threshold, false)
	for _, value := range values[done:] {
		if value < threshold {
			count++
		}
	}
	return count
}

// CountAtMost returns how many values are less than or equal to threshold.
func CountAtMost(values []float64, threshold float64) int {
	done, count := vectorCount(values, threshold, true)
	for _, value := range values[done:] {
		if value <= threshold {
			count++
		}
	}
	return count
}

// Package limiter applies a bank of hard limiters to many values at once, in
// AVX-512 or AVX2 where the machine has them.
package limiter

// CountBelow returns how many values are less than threshold.
func CountBelow(values []float64, threshold float64) int {
	done, count := vectorCount(values, threshold, false)
	for _, value := range values[done:] {
		count += fired(value < threshold)
	}
	return count
}

// CountAtMost returns how many values are less than or equal to threshold. It takes
// the odd ones first, because its values run to the end of a frame: that end is
// aligned far more often than their start, and aligned vectors load faster.
func CountAtMost(values []float64, threshold float64) (count int) {
	odd := len(values) % 8
	done, count := vectorCount(values[odd:], threshold, true)
	for _, value := range values[:len(values)-done] {
		count += fired(value <= threshold)
	}
	return count
}

// fired compiles to no branch, which random distances would mispredict.
func fired(on bool) int {
	if on {
		return 1
	}
	return 0
}

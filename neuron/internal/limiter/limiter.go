// Package limiter applies a bank of hard limiters to many values at once, in
// AVX-512 or AVX2 where the machine has them.
package limiter

// Sum returns how many of the values before place i are below the threshold, plus how
// many of the rest are at most the threshold.
func Sum(values []float64, i int, threshold float64) int {
	whole, before := len(values)&^7, i&^7 // in vectors of eight
	count := vectorSum(values[:whole], before, threshold)
	for _, value := range values[whole:] {
		count += fired(value <= threshold)
	}
	for _, value := range values[before:i] {
		count -= fired(value == threshold)
	}
	return count
}

func portableSum(values []float64, i int, threshold float64) (count int) {
	for _, value := range values[:i] {
		count += fired(value < threshold)
	}
	for _, value := range values[i:] {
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

package analysis

import (
	"math"
	"math/rand/v2"
	"slices"
)

// madToSigma makes the median absolute deviation of a Gaussian its standard deviation.
const madToSigma = 1.4826

// medianAndMAD returns the median of the values and their median absolute deviation
// from it. It leaves the signed deviations in values, in no order.
func medianAndMAD(values []float64) (center, mad float64) {
	center = median(values)
	sizes := make([]float64, len(values))
	for i, x := range values {
		values[i] = clamp(x-center, math.MaxFloat64)
		sizes[i] = math.Abs(values[i])
	}
	return center, median(sizes)
}

// median reorders the values, in linear time.
func median(values []float64) float64 {
	half := len(values) / 2
	placeKth(values, half)
	if len(values)%2 == 1 {
		return values[half]
	}
	below, above := slices.Max(values[:half]), values[half]
	if below == above {
		return above // halving the least float would lose it
	}
	return below/2 + above/2
}

// placeKth moves the k-th smallest value to index k, and the smaller ones before it,
// by Hoare's selection. Random pivots keep any order of the rows from slowing it.
func placeKth(values []float64, k int) {
	random := rand.NewPCG(1, 1)
	for low, high := 0, len(values)-1; low < high; {
		pivot := values[low+int(random.Uint64()%uint64(high-low+1))]
		i, j := low, high
		for i <= j {
			for values[i] < pivot {
				i++
			}
			for values[j] > pivot {
				j--
			}
			if i <= j {
				values[i], values[j] = values[j], values[i]
				i, j = i+1, j-1
			}
		}
		if j < k {
			low = i
		}
		if k < i {
			high = j
		}
	}
}

func clamp(x, limit float64) float64 { return max(-limit, min(x, limit)) }

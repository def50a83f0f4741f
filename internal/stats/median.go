// Package stats holds the statistics that several packages need.
package stats

import (
	"math"
	"math/rand/v2"
	"slices"
)

// Median returns the median of at least one value, in linear time. It reorders them.
func Median(values []float64) float64 { return Quantile(values, 0.5) }

// Quantile returns the value that a share of the others lie below, interpolated between
// its neighbours as NumPy's is. It takes linear time, and reorders the values.
func Quantile(values []float64, share float64) float64 {
	at := share * float64(len(values)-1)
	k := int(math.Ceil(at))
	PlaceKth(values, k)
	weight := float64(k) - at
	if weight == 0 {
		return values[k]
	}
	below, above := slices.Max(values[:k]), values[k]
	if below == above {
		return above // scaling the least float would lose it
	}
	return weight*below + (1-weight)*above
}

// PlaceKth moves the k-th smallest value to index k, and the smaller ones before it,
// by Hoare's selection. Random pivots keep any order of the rows from slowing it.
func PlaceKth(values []float64, k int) {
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

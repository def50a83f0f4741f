package kernel

import (
	"fmt"
	"testing"
)

// BenchmarkSums times one block of a pass, in the cache.
func BenchmarkSums(b *testing.B) {
	for _, dim := range []int{2, 3, 10, 153} {
		dst, rows, v := make([]float64, 512), make([]float64, 512*dim), make([]float64, dim)
		b.Run(fmt.Sprint(dim), func(b *testing.B) {
			for b.Loop() {
				Sums(Squares, dst, rows, v)
			}
		})
	}
}

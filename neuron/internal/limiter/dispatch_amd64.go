//go:build !purego

package limiter

import "golang.org/x/sys/cpu"

// vectorCount counts among the values that fill whole vectors, and returns how many those are.
func vectorCount(values []float64, threshold float64, orEqual bool) (done, count int) {
	done = len(values) &^ 7
	if done == 0 || !cpu.X86.HasAVX2 {
		return 0, 0
	}
	avx512 := cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VL
	switch {
	case avx512 && orEqual:
		return done, atMostAVX512(&values[0], done, threshold)
	case avx512:
		return done, belowAVX512(&values[0], done, threshold)
	case orEqual:
		return done, atMostAVX2(&values[0], done, threshold)
	}
	return done, belowAVX2(&values[0], done, threshold)
}

//go:build !purego

package limiter

import "golang.org/x/sys/cpu"

// vectorSum is Sum where the length and i are multiples of eight.
func vectorSum(values []float64, i int, threshold float64) int {
	switch {
	case len(values) == 0 || !cpu.X86.HasAVX2:
		return portableSum(values, i, threshold)
	case cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VL:
		return sumAVX512(&values[0], i, len(values)-i, threshold)
	}
	return sumAVX2(&values[0], i, len(values)-i, threshold)
}

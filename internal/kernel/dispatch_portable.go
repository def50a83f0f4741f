//go:build !amd64 || purego

package kernel

import "math"

// Name names the instructions in use.
func Name() string { return "portable" }

func longSum(term Term, row, v []float64) float64 { return portableSum(term, row, v) }

func vectorSums(Term, []float64, []float64, []float64) (done int, largest float64) {
	return 0, math.Inf(-1)
}

func vectorSkip([]float64, float64) int { return 0 }

func vectorAddScaled([]float64, float64, []float64) (done int) { return 0 }

func vectorMark([]uint64, []float64, float64) (done int) { return 0 }

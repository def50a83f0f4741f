//go:build !purego

package kernel

import (
	"math"

	"golang.org/x/sys/cpu"
)

func hasAVX512() bool {
	return cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VL && cpu.X86.HasAVX2
}

// Name names the instructions in use.
func Name() string {
	switch {
	case hasAVX512():
		return "avx512"
	case cpu.X86.HasAVX2:
		return "avx2"
	}
	return "portable"
}

func longSum(term Term, row, v []float64) float64 {
	switch {
	case !cpu.X86.HasAVX2:
		return portableSum(term, row, v)
	case term == Squares:
		return squaresOneRowAVX2(&row[0], &v[0], len(v))
	}
	return productsOneRowAVX2(&row[0], &v[0], len(v))
}

// vectorSums does the rows that fill whole vectors, and returns how many that is.
func vectorSums(term Term, dst, rows, v []float64) (done int, largest float64) {
	switch {
	case len(dst) >= 8 && hasAVX512():
		done = len(dst) &^ 7
		return done, sumsAVX512(term, &dst[0], done, &rows[0], &v[0], len(v))
	case len(dst) >= 4 && cpu.X86.HasAVX2:
		done = len(dst) &^ 3
		return done, sumsAVX2(term, &dst[0], done, &rows[0], &v[0], len(v))
	}
	return 0, math.Inf(-1)
}

// The calls below are direct, because a call through a function value would move
// the callers' buffers to the heap.

func sumsAVX512(term Term, dst *float64, count int, rows, v *float64, dim int) float64 {
	switch {
	case term == Squares && dim == 2:
		return squaresDim2AVX512(dst, count, rows, v, dim)
	case term == Squares && dim == 3:
		return squaresDim3AVX512(dst, count, rows, v, dim)
	case term == Squares:
		return squaresWideAVX512(dst, count, rows, v, dim)
	case dim == 2:
		return productsDim2AVX512(dst, count, rows, v, dim)
	case dim == 3:
		return productsDim3AVX512(dst, count, rows, v, dim)
	}
	return productsWideAVX512(dst, count, rows, v, dim)
}

func sumsAVX2(term Term, dst *float64, count int, rows, v *float64, dim int) float64 {
	switch {
	case term == Squares && dim == 2:
		return squaresDim2AVX2(dst, count, rows, v, dim)
	case term == Squares && dim == 3:
		return squaresDim3AVX2(dst, count, rows, v, dim)
	case term == Squares:
		return squaresWideAVX2(dst, count, rows, v, dim)
	case dim == 2:
		return productsDim2AVX2(dst, count, rows, v, dim)
	case dim == 3:
		return productsDim3AVX2(dst, count, rows, v, dim)
	}
	return productsWideAVX2(dst, count, rows, v, dim)
}

// vectorSkip returns a number of leading values that are all at most floor.
func vectorSkip(values []float64, floor float64) int {
	if len(values) < 16 || !cpu.X86.HasAVX2 {
		return 0
	}
	return firstAboveAVX2(&values[0], len(values)&^15, floor)
}

// vectorAddScaled does the numbers that fill whole vectors, and returns how many that is.
func vectorAddScaled(dst []float64, factor float64, v []float64) (done int) {
	if done = len(v) &^ 7; done == 0 || !cpu.X86.HasAVX2 {
		return 0
	}
	addScaledAVX2(&dst[0], &v[0], done, factor)
	return done
}

// vectorMark does the values that fill whole steps, and returns how many that is.
func vectorMark(marks []uint64, values []float64, floor float64) (done int) {
	if done = len(values) &^ 15; done == 0 || !cpu.X86.HasAVX2 {
		return 0
	}
	markAboveAVX2(&marks[0], &values[0], done, floor)
	return done
}

//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func vectorAddOuters(dst []float64, stride int, factor float64, a, b []float64) (done bool) {
	switch count := len(a) / Tile; {
	case hasAVX512():
		for i := 0; i < Tile; i += 8 {
			addOutersAVX512(&dst[i*stride], stride, factor, &a[i], &b[0], count)
		}
	case cpu.X86.HasAVX2:
		for i := 0; i < Tile; i += 4 {
			for j := 0; j < Tile; j += 8 {
				addOutersAVX2(&dst[i*stride+j], stride, factor, &a[i], &b[j], count)
			}
		}
	default:
		return false
	}
	return true
}

// vectorInverseRoots does the values that fill whole vectors, and returns how many that is.
func vectorInverseRoots(dst, values []float64) (done int) {
	if done = len(values) &^ 3; done == 0 || !cpu.X86.HasAVX2 {
		return 0
	}
	inverseRootsAVX2(&dst[0], &values[0], done)
	return done
}

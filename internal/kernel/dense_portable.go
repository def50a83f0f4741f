//go:build !amd64 || purego

package kernel

func vectorAddOuters([]float64, int, float64, []float64, []float64) (done bool) { return false }

func vectorInverseRoots([]float64, []float64) (done int) { return 0 }

//go:build !amd64 || purego

package limiter

func vectorSum(values []float64, i int, threshold float64) int {
	return portableSum(values, i, threshold)
}

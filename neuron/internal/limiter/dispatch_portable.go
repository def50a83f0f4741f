//go:build !amd64 || purego

package limiter

func vectorCount([]float64, float64, bool) (done, count int) { return 0, 0 }

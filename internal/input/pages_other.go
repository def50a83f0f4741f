//go:build !linux

package input

func preferHugePages([]float64) {}

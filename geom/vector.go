package geom

import "github.com/netsim/netsim/geom/internal/kernel"

// Dot returns the dot product of two vectors of one length.
func Dot(a, b []float64) float64 { return kernel.Sum(kernel.Products, a, b) }

// Dots sets dst[i] to the [Dot] of v with row i of rows.
func Dots(dst, rows, v []float64) { kernel.Sums(kernel.Products, dst, rows, v) }

// AddScaled adds factor·v to dst, which is at least as long.
func AddScaled(dst []float64, factor float64, v []float64) { kernel.AddScaled(dst, factor, v) }

// Kernel names the vector instructions in use: "avx512", "avx2" or "portable".
// Results are the same, bit for bit, with each.
func Kernel() string { return kernel.Name() }

package main

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/internal/generate"
)

// row is one input of the table.
type row struct {
	name, shape string
	dim, n      int
	reshape     func(point []float64) // may be nil
}

func (r row) String() string { return r.name }

func rows() []row {
	return []row{
		{"disk, 10", "ball", 2, 10, nil},
		{"disk, 1e3", "ball", 2, 1e3, nil},
		{"disk, 1e5", "ball", 2, 1e5, nil},
		{"disk, 1e6", "ball", 2, 1e6, nil},
		{"disk, 1e7", "ball", 2, 1e7, nil},
		{"on a circle, 1e6", "sphere", 2, 1e6, nil},
		{"3-D ball, 1e6", "ball", 3, 1e6, nil},
		{"Gaussian, d = 10, 1e5", "gaussian", 10, 1e5, nil},
		{"Gaussian, d = 30, 1e5", "gaussian", 30, 1e5, nil},
		{"Gaussian, d = 153, 1e4", "gaussian", 153, 1e4, nil},
		{"embedding-like, d = 768, 1e4", "gaussian", 768, 1e4, embed},
		{"Gaussian, d = 1000, 2e3", "gaussian", 1000, 2e3, nil},
	}
}

// embed makes a Gaussian point look like a text embedding: the variance falls as 1/j
// along the axes, all points tilt the same way, and each has length 1.
func embed(point []float64) {
	tilt := 2 / math.Sqrt(float64(len(point)))
	for j := range point {
		point[j] = point[j]/math.Sqrt(float64(j+1)) + tilt
	}
	floats.Scale(1/floats.Norm(point, 2), point)
}

func (r row) coords(seed uint64) ([]float64, error) {
	next, err := generate.Spec{N: r.n, Dim: r.dim, Shape: r.shape, Seed: seed}.Source()
	if err != nil {
		return nil, err
	}
	coords := make([]float64, r.n*r.dim)
	for point := range slices.Chunk(coords, r.dim) {
		next(point)
		if r.reshape != nil {
			r.reshape(point)
		}
	}
	return coords, nil
}

package geom

import (
	"context"
	"math"
	"slices"

	"github.com/netsim/netsim/internal/kernel"
	"github.com/netsim/netsim/internal/metric"
)

// Mahalanobis is (a - b)'A(a - b), the Bregman divergence of F(x) = x'Ax. With no
// fields set, A is the inverse of the points' sample covariance, and a ball's
// [Measure] has the fields that were fitted.
type Mahalanobis struct {
	// Matrix is A, row after row: symmetric and positive definite.
	Matrix []float64
	// Root, if set, is used in place of Matrix: a triangular R with R'R = A, row after
	// row. It holds digits that the A of strongly correlated columns cannot.
	Root []float64
}

// FitMahalanobis returns the divergence of the points' sample covariance, or [ErrSingular].
func FitMahalanobis(ctx context.Context, points Points) (Mahalanobis, error) {
	if points.Len() == 0 {
		return Mahalanobis{}, ErrNoPoints
	}
	root, err := metric.RootOfInverseCovariance(ctx, metric.Points(points))
	if err != nil {
		return Mahalanobis{}, err
	}
	dim := points.Dim()
	matrix := make([]float64, dim*dim)
	for row := range slices.Chunk(root.Data, dim) {
		for i, x := range row {
			if x != 0 {
				kernel.AddScaled(matrix[i*dim:], x, row)
			}
		}
	}
	if !(slices.Max(matrix) <= math.MaxFloat64) {
		matrix = nil // the columns are so narrow that only the root fits in a float64
	}
	return Mahalanobis{Matrix: matrix, Root: root.Data}, nil
}

func (Mahalanobis) String() string { return "mahalanobis" }

func (m Mahalanobis) traits() Traits {
	return Traits{Unit: Unitless, Symmetric: true, Whitens: true, NeedsFit: m.Matrix == nil && m.Root == nil}
}

func (m Mahalanobis) ruler(dim int) (ruler metric.Ruler, err error) {
	switch {
	case m.Root != nil:
	case m.Matrix == nil:
		return metric.SquaredEuclidean(), nil // for points that are all the same, any matrix will do
	default:
		if m.Root, err = metric.Root(m.Matrix, dim); err != nil {
			return metric.Ruler{}, err
		}
	}
	return metric.Whitened(m.Root, dim)
}

package metric

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/netsim/netsim/internal/stats"
)

// Root returns the triangular R whose R'R is a symmetric, positive definite matrix.
func Root(matrix []float64, dim int) ([]float64, error) {
	if len(matrix) != dim*dim {
		return nil, fmt.Errorf("the matrix has %d entries; points of dimension %d need %d by %d", len(matrix), dim, dim, dim)
	}
	symmetric := mat.NewSymDense(dim, nil)
	for i := range dim {
		for j := i; j < dim; j++ {
			upper, lower := matrix[i*dim+j], matrix[j*dim+i]
			// An inverse that another program computed is symmetric only to rounding.
			size := math.Sqrt(math.Abs(matrix[i*dim+i])) * math.Sqrt(math.Abs(matrix[j*dim+j]))
			if !(math.Abs(upper-lower) <= 1e-6*size) {
				return nil, fmt.Errorf("the matrix is not finite and symmetric: row %d, column %d is %v, and row %d, column %d is %v",
					i+1, j+1, upper, j+1, i+1, lower)
			}
			symmetric.SetSym(i, j, upper/2+lower/2)
		}
	}
	var cholesky mat.Cholesky
	if !cholesky.Factorize(symmetric) {
		return nil, errors.New("the matrix is not positive definite")
	}
	var root mat.TriDense
	cholesky.UTo(&root)
	return root.RawTriangular().Data, nil
}

// RootOfInverseCovariance returns the triangular R that whitens the points.
func RootOfInverseCovariance(ctx context.Context, points Points) (blas64.Triangular, error) {
	// Each column is measured in units of its own range, so that the test for a
	// singular matrix does not depend on the caller's units.
	low, ranges := points.Bounds()
	floats.Sub(ranges, low)
	if points.Len() <= points.dim || slices.Contains(ranges, 0) {
		return blas64.Triangular{}, ErrSingular
	}
	if !isFinite(slices.Max(ranges)) || !isFinite(1/slices.Min(ranges)) {
		return blas64.Triangular{}, ErrOverflow
	}
	covariance, err := stats.Covariance(ctx, points.coords, low, ranges)
	if err != nil {
		return blas64.Triangular{}, err
	}
	var cholesky mat.Cholesky
	var lower, root mat.TriDense
	if !cholesky.Factorize(covariance) || cholesky.Cond() > 1e14 {
		return blas64.Triangular{}, ErrSingular
	}
	cholesky.LTo(&lower)
	if root.InverseTri(&lower) != nil {
		return blas64.Triangular{}, ErrSingular
	}
	raw := root.RawTriangular()
	for row := range slices.Chunk(raw.Data, points.dim) {
		floats.Div(row, ranges)
	}
	if cholesky.Cond() > 1e5 {
		return refineRoot(ctx, points, raw)
	}
	return raw, nil
}

// refineRoot mends the digits that the covariance of strongly correlated columns has
// lost, by whitening the whitened points, whose covariance is nearly the identity.
func refineRoot(ctx context.Context, points Points, root blas64.Triangular) (blas64.Triangular, error) {
	images := Points{dim: points.dim, coords: make([]float64, len(points.coords))}
	(&whitening{points.At(0), root}).embed(images.coords, points.coords, points.dim)
	correction, err := RootOfInverseCovariance(ctx, images)
	if err == nil {
		blas64.Trmm(blas.Left, blas.NoTrans, 1, correction, blas64.General{Rows: root.N, Cols: root.N, Stride: root.Stride, Data: root.Data})
	}
	return root, err
}

package geom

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
)

// Mahalanobis is (a - b)'A(a - b), the Bregman divergence of F(x) = x'Ax.
type Mahalanobis struct {
	// Matrix is A, row after row: symmetric and positive definite. Nil means the
	// inverse of the points' sample covariance.
	Matrix []float64
}

func (Mahalanobis) String() string { return "mahalanobis" }

func (m Mahalanobis) bind(ctx context.Context, s *Space) (err error) {
	w := &whitening{origin: slices.Clone(s.input.At(0))}
	switch {
	case m.Matrix != nil:
		w.root, err = rootOf(m.Matrix, s.input.dim)
	case s.Single():
		return s.flatten(s.input, squaredLength) // every matrix gives radius 0
	default:
		w.root, err = rootOfInverseCovariance(ctx, s.input)
	}
	if err != nil {
		return err
	}
	return s.embed(ctx, w, squaredLength)
}

// whitening embeds x as R(x - origin), where R is triangular and R'R = A.
type whitening struct {
	origin []float64
	root   blas64.Triangular
}

func (w *whitening) dim() int { return len(w.origin) }

func (w *whitening) embed(dst, rows []float64) {
	dim := w.dim()
	// A coordinate at a time, for all the rows, fills the vectors in any dimension.
	differences, column := make([]float64, len(rows)), make([]float64, len(rows)/dim)
	for i := range column {
		for j, origin := range w.origin {
			differences[i*dim+j] = rows[i*dim+j] - origin
		}
	}
	for j := range dim {
		Dots(column, differences, w.root.Data[j*dim:][:dim])
		for i, x := range column {
			dst[i*dim+j] = x
		}
	}
}

func (w *whitening) restore(dst, embedded []float64) {
	copy(dst, embedded)
	blas64.Trsv(blas.NoTrans, w.root, blas64.Vector{N: len(dst), Inc: 1, Data: dst})
	floats.Add(dst, w.origin)
}

func rootOf(matrix []float64, dim int) (blas64.Triangular, error) {
	if len(matrix) != dim*dim {
		return blas64.Triangular{}, fmt.Errorf("the matrix has %d entries; points of dimension %d need %d by %d", len(matrix), dim, dim, dim)
	}
	symmetric := mat.NewSymDense(dim, nil)
	for i := range dim {
		for j := i; j < dim; j++ {
			upper, lower := matrix[i*dim+j], matrix[j*dim+i]
			// An inverse that another program computed is symmetric only to rounding.
			size := math.Sqrt(math.Abs(matrix[i*dim+i])) * math.Sqrt(math.Abs(matrix[j*dim+j]))
			if !(math.Abs(upper-lower) <= 1e-6*size) {
				return blas64.Triangular{}, fmt.Errorf("the matrix is not finite and symmetric: row %d, column %d is %v, and row %d, column %d is %v",
					i+1, j+1, upper, j+1, i+1, lower)
			}
			symmetric.SetSym(i, j, upper/2+lower/2)
		}
	}
	var cholesky mat.Cholesky
	if !cholesky.Factorize(symmetric) {
		return blas64.Triangular{}, errors.New("the matrix is not positive definite")
	}
	var root mat.TriDense
	cholesky.UTo(&root)
	return root.RawTriangular(), nil
}

func rootOfInverseCovariance(ctx context.Context, points Points) (blas64.Triangular, error) {
	// Each column is measured in units of its own range, so that the test for a
	// singular matrix does not depend on the caller's units.
	low, ranges := points.Bounds()
	floats.Sub(ranges, low)
	if points.Len() <= points.dim || slices.Contains(ranges, 0) {
		return blas64.Triangular{}, ErrSingular
	}
	if !isFinite(slices.Max(ranges)) {
		return blas64.Triangular{}, ErrOverflow
	}
	covariance, err := scaledCovariance(ctx, points, low, ranges)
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
	(&whitening{points.At(0), root}).embed(images.coords, points.coords)
	correction, err := rootOfInverseCovariance(ctx, images)
	if err == nil {
		blas64.Trmm(blas.Left, blas.NoTrans, 1, correction, blas64.General{Rows: root.N, Cols: root.N, Stride: root.Stride, Data: root.Data})
	}
	return root, err
}

// scaledCovariance returns the sample covariance of (x - low) / ranges. It takes a
// block of points at a time, turned so that each entry is one dot product.
func scaledCovariance(ctx context.Context, points Points, low, ranges []float64) (*mat.SymDense, error) {
	count, dim := points.Len(), points.dim
	mean := make([]float64, dim)
	for i := range count {
		for j, x := range points.At(i) {
			mean[j] += (x - low[j]) / ranges[j]
		}
	}
	floats.Scale(1/float64(count), mean)
	sums, columns, products := make([]float64, dim*dim), make([]float64, dim*blockRows), make([]float64, dim)
	for from := 0; from < count; from += blockRows {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		size := min(blockRows, count-from)
		for i := range size {
			for j, x := range points.At(from + i) {
				columns[j*size+i] = (x-low[j])/ranges[j] - mean[j]
			}
		}
		for j := range dim {
			Dots(products[j:], columns[j*size:], columns[j*size:][:size])
			floats.AddScaled(sums[j*dim+j:(j+1)*dim], 1/float64(count-1), products[j:])
		}
	}
	return mat.NewSymDense(dim, sums), nil
}

package metric

import (
	"errors"
	"fmt"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/internal/kernel"
)

// Whitened returns the ruler of |R(a - b)|², for a triangular R given row after row.
func Whitened(root []float64, dim int) (Ruler, error) {
	if len(root) != dim*dim {
		return Ruler{}, fmt.Errorf("the matrix's root has %d entries; points of dimension %d need %d by %d", len(root), dim, dim, dim)
	}
	upper, lower, invertible := true, true, true
	for k, x := range root {
		i, j := k/dim, k%dim
		upper, lower = upper && (i <= j || x == 0), lower && (i >= j || x == 0)
		invertible = invertible && isFinite(x) && (i != j || x != 0)
	}
	if !invertible || !upper && !lower {
		return Ruler{}, errors.New("the matrix's root is not a finite triangular matrix with an inverse")
	}
	triangle := blas64.Triangular{Uplo: blas.Lower, Diag: blas.NonUnit, N: dim, Stride: dim, Data: root}
	if upper {
		triangle.Uplo = blas.Upper
	}
	return Ruler{embedding: &whitening{root: triangle}, unit: squaredLength, dim: dim}, nil
}

// whitening embeds x as R(x - origin), where R is triangular and R'R = A.
type whitening struct {
	origin []float64
	root   blas64.Triangular
}

func (w *whitening) check([]float64) *PointError { return nil }

func (w *whitening) dim(given int) int { return given }

// squaredDistance subtracts first, so it does not depend on the origin.
func (w *whitening) squaredDistance(a, b []float64) float64 {
	var room [2][32]float64
	difference, image := append(room[0][:0], a...), append(room[1][:0], a...)
	for j := range difference {
		difference[j] -= b[j]
	}
	kernel.Dots(image, w.root.Data, difference)
	return kernel.Dot(image, image)
}

func (w *whitening) embed(dst, rows []float64, dim int) {
	if root := w.root.Data; dim == 2 {
		for at := 0; at+1 < len(rows); at += 2 {
			x, y := rows[at]-w.origin[0], rows[at+1]-w.origin[1]
			dst[at], dst[at+1] = float64(x*root[0])+float64(y*root[1]), float64(x*root[2])+float64(y*root[3])
		}
		return
	}
	// A coordinate at a time, for all the rows, fills the vectors in any dimension.
	differences, column := make([]float64, len(rows)), make([]float64, len(rows)/dim)
	for i := range column {
		for j, origin := range w.origin {
			differences[i*dim+j] = rows[i*dim+j] - origin
		}
	}
	for j := range dim {
		kernel.Dots(column, differences, w.root.Data[j*dim:][:dim])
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

// Package dense builds and solves large symmetric systems of equations. Unlike a
// BLAS, it gives the same bits on every kernel and at any number of cores.
package dense

import (
	"context"
	"math"

	"github.com/netsim/netsim/internal/kernel"
	"github.com/netsim/netsim/internal/parallel"
)

const (
	tile = kernel.Tile
	// A tile of the matrix is fetched once for this many rows of a sum.
	panelRows = 256
	// Factor eliminates this many rows one by one, and then the rest by tiles.
	factorRows = 2 * tile
)

// Symmetric is a positive definite matrix, or its factors.
type Symmetric struct {
	order, stride int
	upper         []float64 // row after row; what is left of the diagonal means nothing
	panel         []float64 // some rows, cut into strips one tile wide
	scales        []float64
}

// NewSymmetric returns a matrix with the given number of rows and columns.
func NewSymmetric(order int) *Symmetric {
	stride := (order + tile - 1) / tile * tile
	return &Symmetric{order, stride, make([]float64, stride*stride), make([]float64, panelRows*stride), make([]float64, panelRows)}
}

// row returns row i, from the diagonal on.
func (m *Symmetric) row(i int) []float64 { return m.upper[i*m.stride:][i:m.order] }

// SetGram sets the matrix to a diagonal one plus the sum of weight·row·row'. No weight may be negative.
func (m *Symmetric) SetGram(ctx context.Context, diagonal, rows, weights []float64) error {
	clear(m.upper)
	for i, x := range diagonal {
		m.row(i)[0] = x
	}
	for first := 0; first < len(weights); first += panelRows {
		scales := m.scales[:min(panelRows, len(weights)-first)]
		for k := range scales {
			scales[k] = math.Sqrt(weights[first+k])
		}
		if err := m.addOuters(ctx, 0, 1, rows[first*m.order:], m.order, scales); err != nil {
			return err
		}
	}
	return nil
}

// addOuters adds sign·row·row' for each of some rows, which are stride apart and are
// first scaled, to the part of the matrix that is right of and below a corner.
func (m *Symmetric) addOuters(ctx context.Context, corner int, sign float64, rows []float64, stride int, scales []float64) error {
	strips := (m.stride - corner) / tile
	strip := func(i int) []float64 { return m.panel[i*tile*len(scales):][:tile*len(scales)] }
	err := parallel.Rows(ctx, parallel.Workers(len(scales), 8*m.order), len(scales), m.order, func(_, first, end int) {
		for i := range strips {
			left, packed := corner+i*tile, strip(i)
			for k := first; k < end; k++ {
				for j, x := range rows[k*stride:][left:min(left+tile, m.order)] {
					packed[k*tile+j] = scales[k] * x
				}
			}
		}
	})
	if err != nil {
		return err
	}
	return parallel.Each(ctx, strips, func(i int) error {
		band := m.upper[(corner+i*tile)*m.stride+corner:]
		for j := i; j < strips; j++ {
			kernel.AddOuters(band[j*tile:], m.stride, sign, strip(i), strip(j))
		}
		return nil
	})
}

// Factor replaces the matrix with U, where it is U'·D⁻¹·U and D is the diagonal of U.
// An unknown whose pivot is lost in rounding gets an infinite one, so Solve sets it to 0.
func (m *Symmetric) Factor(ctx context.Context) error {
	noise := make([]float64, m.order)
	for i := range noise {
		noise[i] = m.row(i)[0] * 0x1p-48
	}
	for first := 0; ; first += factorRows {
		end := min(first+factorRows, m.order)
		for i := first; i < end; i++ {
			row := m.row(i)
			for k := first; k < i; k++ {
				above := m.row(k)
				kernel.AddScaled(row, -above[i-k]/above[0], above[i-k:])
			}
			if !(row[0] > noise[i]) {
				row[0] = math.Inf(1)
			}
			m.scales[i-first] = 1 / math.Sqrt(row[0])
		}
		if end == m.order {
			return nil
		}
		if err := m.addOuters(ctx, end, -1, m.upper[first*m.stride:], m.stride, m.scales[:factorRows]); err != nil {
			return err
		}
	}
}

// Solve replaces v with the solution for that right-hand side. Factor must come first.
func (m *Symmetric) Solve(v []float64) {
	for i := range v {
		row := m.row(i)
		kernel.AddScaled(v[i+1:], -v[i]/row[0], row[1:])
	}
	for i := len(v) - 1; i >= 0; i-- {
		row := m.row(i)
		v[i] = (v[i] - kernel.Dot(row[1:], v[i+1:])) / row[0]
	}
}

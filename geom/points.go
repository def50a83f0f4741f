package geom

import (
	"fmt"

	"github.com/netsim/netsim/internal/metric"
)

// MaxDim is the greatest number of coordinates that a point may have: 100,000.
const MaxDim = metric.MaxDim

// Points is a set of at least one point, all with finite coordinates.
type Points metric.Points

// NewPoints checks row-major coordinates and returns them as points. It does not
// copy them, so they must not change while the points are in use.
func NewPoints(dim int, coords []float64) (Points, error) {
	points, err := metric.NewPoints(dim, coords)
	return Points(points), err
}

// Len returns the number of points.
func (p Points) Len() int { return metric.Points(p).Len() }

// Dim returns the number of coordinates of a point.
func (p Points) Dim() int { return metric.Points(p).Dim() }

// At returns point i, counting from 0. The caller must not change it.
func (p Points) At(i int) []float64 { return metric.Points(p).At(i) }

// Coords returns the coordinates, row after row. The caller must not change them.
func (p Points) Coords() []float64 { return metric.Points(p).Coords() }

// Bounds returns the least and the greatest value in each column.
func (p Points) Bounds() (low, high []float64) { return metric.Points(p).Bounds() }

// Subset returns a copy of the chosen points, in the order given.
func (p Points) Subset(chosen []int) (Points, error) {
	count, coords := p.Len(), make([]float64, 0, len(chosen)*p.Dim())
	for _, i := range chosen {
		if i < 0 || i >= count {
			return Points{}, fmt.Errorf("there is no point %d among %d, counting from 0", i, count)
		}
		coords = append(coords, p.At(i)...)
	}
	return NewPoints(p.Dim(), coords)
}

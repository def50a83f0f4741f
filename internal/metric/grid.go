package metric

import (
	"context"
	"math"
	"math/bits"
	"slices"
)

// grid spares a pass over many curved points nearly all their logarithms. A coordinate's
// term of the distance only grows away from the centre, so over a short range of values
// it is largest at one end. A table of those ends bounds each point's distance in a few
// additions, and only the points whose bound reaches the floor take the safe form.
type grid struct {
	columns []gridColumn
	// extent has no rows. It bounds how far a move of the centre can take any point.
	extent screen
}

// gridColumn cuts a column's range into cells by the bits of x + lift, which are in
// order. Unlifted, the cells of positive numbers are even on a logarithmic scale.
type gridColumn struct {
	lift   float64
	first  int64
	shift  uint
	bounds [gridCells]float64
}

const (
	gridCells = 1024
	// With fewer points or more columns, filling the tables for each pass costs what they save.
	leastGridPoints, mostGridDim = 32 * gridCells, 16
)

// newGrid returns nil if the space is better served by a screen.
func newGrid(ctx context.Context, s *Space) (*grid, error) {
	dim := s.Dim()
	if s.Len() < leastGridPoints || dim > mostGridDim || s.curved.generated != nil {
		return nil, nil
	}
	reference, err := s.roughMean(ctx)
	g := &grid{make([]gridColumn, dim), screen{reference, make([]float64, dim+1)}}
	for j, high := range s.high {
		c, low := &g.columns[j], s.low[j]
		switch {
		case low < 0:
			c.lift = (high - low) - low
		case low == 0:
			c.lift = high * 0x1p-12
		}
		if !isFinite(high + c.lift) {
			return nil, err
		}
		c.first = int64(math.Float64bits(low + c.lift))
		c.shift = uint(bits.Len64((math.Float64bits(high+c.lift) - uint64(c.first)) / gridCells))
	}
	// Each offset is largest at one of these.
	corners := [][]float64{s.low, s.high}
	if _, ok := s.curved.form.(normals); ok {
		corners = append(corners, []float64{s.low[0], s.high[1]}, []float64{s.high[0], s.low[1]}, []float64{reference[0], s.low[1]})
	}
	row := make([]float64, dim+1)
	for _, corner := range corners {
		s.curved.form.offset(s.curved.geodesic, row[:dim], reference, corner)
		row[dim] += s.Distance(reference, corner)
		raise(g.extent.largest, row)
	}
	return g, err
}

// aim fills the tables for a centre.
func (g *grid) aim(s *Space, center []float64) {
	_, whole := s.curved.form.(normals) // whose term for one coordinate needs the other
	point := slices.Clone(center)
	for j := range g.columns {
		c := &g.columns[j]
		term := func(x float64) float64 {
			if point[j] = min(max(x, s.low[j]), s.high[j]); whole {
				return s.Distance(center, point)
			}
			return s.Distance(center[j:j+1], point[j:j+1])
		}
		for cell := range c.cell(s.high[j]) + 1 {
			from := math.Float64frombits(uint64(c.first) + uint64(cell)<<c.shift)
			to := math.Float64frombits(min(uint64(c.first)+uint64(cell+1)<<c.shift, math.Float64bits(math.MaxFloat64)))
			slack := 0.0
			if c.lift != 0 {
				slack = max(to, math.Abs(c.lift)) * 0x1p-50 // for its rounding
			}
			c.bounds[cell] = max(term(from-c.lift-slack), term(to-c.lift+slack)) * (1 + 1e-12)
		}
		point[j] = center[j]
	}
}

func (c *gridColumn) cell(x float64) int {
	return int((int64(math.Float64bits(x+c.lift))-c.first)>>(c.shift&63)) & (gridCells - 1)
}

// bound sets dst to a distance that each of the rows is within, or to NaN.
func (g *grid) bound(s *Space, dst, rows, center []float64) {
	dim, next := len(g.columns), 0
	clear(dst)
	if _, ok := s.curved.form.(normals); ok && s.curved.geodesic == gradientCoordinates {
		for i := range dst { // the means are apart in units of the point's own deviation
			apart := (center[0] - rows[2*i]) / rows[2*i+1]
			dst[i] = apart * apart * (0.5 + 1e-12)
		}
		next++
	}
	for j := next; j < dim; j++ {
		g.columns[j].add(dst, rows[j:], dim)
	}
}

func (c *gridColumn) add(dst, values []float64, stride int) {
	lift, first, shift, bounds := c.lift, c.first, c.shift&63, &c.bounds
	at := 0
	for i := range dst {
		dst[i] += bounds[(int64(math.Float64bits(values[at]+lift))-first)>>shift&(gridCells-1)]
		at += stride
	}
}

// rulesOutMost reports whether a sample of the points has few bounds above the floor.
func (g *grid) rulesOutMost(s *Space, center []float64, floor float64) bool {
	const sample = 256
	var bound [1]float64
	above := 0
	for k := range sample {
		if g.bound(s, bound[:], s.source.At(k*(s.Len()/sample)), center); !(bound[0] <= floor) {
			above++
		}
	}
	return above <= sample/4
}

package metric

import (
	"context"
	"math"
	"slices"

	"github.com/netsim/netsim/internal/kernel"
	"github.com/netsim/netsim/internal/parallel"
)

// Prepared holds the points of a space in the form that is quickest to measure from one
// centre after another, as the network's cycles do. It never changes.
//
// In a flat space that form is the working coordinates. In a curved one it is the law
// of cosines of [Space.Conjugate] about a reference centre r, so that a distance is one
// dot product, and only the centre takes logarithms:
//
//	point   Offset(r, p)      Distance(r, p)   its size   p
//	centre  -Conjugate(r, c)  Distance(c, r)   its size   c
//
// The product of the two sizes bounds the terms of the dot product. Where they could
// cancel, the distance takes the safe form, so its relative error stays under 1e-12.
type Prepared struct {
	space     *Space
	rows      []float64
	width     int
	reference []float64 // nil if the rows are just the working points
	units     []float64 // of each column of the offsets, for their size
}

const (
	// mostCancellation is how many times larger than a distance its terms may be.
	mostCancellation = 32
	// leastPrepared is the number of points below which a centre costs about as much to prepare as it saves.
	leastPrepared = 16
)

// Prepare returns the prepared points.
func (s *Space) Prepare(ctx context.Context) (*Prepared, error) {
	dim := s.Dim()
	if s.Flat() || s.Len() < leastPrepared {
		return &Prepared{space: s, rows: s.Working().coords, width: dim}, nil
	}
	reference, err := s.roughMean(ctx)
	if err != nil {
		return nil, err
	}
	p := &Prepared{s, make([]float64, s.Len()*(2*dim+2)), 2*dim + 2, reference, make([]float64, dim)}
	cost := dim * scalarCost
	err = parallel.Rows(ctx, parallel.Workers(s.Len(), cost), s.Len(), cost, func(_, from, to int) {
		for i := from; i < to; i++ {
			row, point := p.Point(i), s.source.At(i)
			s.Offset(row[:dim], reference, point)
			row[dim] = s.Distance(reference, point)
			copy(row[dim+2:], point)
		}
	})
	for i := range s.Len() {
		raise(p.units, p.Point(i)[:dim])
	}
	for i := range s.Len() {
		row := p.Point(i)
		for j, unit := range p.units {
			if unit > 0 {
				row[dim+1] += (row[j] / unit) * (row[j] / unit)
			}
		}
		row[dim+1] = math.Sqrt(row[dim+1])
	}
	return p, err
}

// Point returns prepared point i. The caller must not change it.
func (p *Prepared) Point(i int) []float64 { return p.rows[i*p.width : (i+1)*p.width : (i+1)*p.width] }

// Center returns the prepared form of the centre w, in dst if that has room.
func (p *Prepared) Center(dst, w []float64) []float64 {
	if p.reference == nil {
		return append(dst[:0], w...)
	}
	dim := len(w)
	dst = slices.Grow(dst[:0], p.width)[:p.width]
	copy(dst[dim+2:], w)
	p.space.Conjugate(dst[:dim], p.reference, w)
	square := 0.0
	for j, unit := range p.units {
		dst[j] = -dst[j]
		square += (dst[j] * unit) * (dst[j] * unit)
	}
	dst[dim], dst[dim+1] = p.space.Distance(w, p.reference), math.Sqrt(square)
	return dst
}

// Distance returns the working distance of a prepared point from a prepared centre.
func (p *Prepared) Distance(center, point []float64) float64 {
	if p.reference == nil {
		return p.space.Distance(center, point)
	}
	dim := len(p.reference)
	ends := center[dim] + point[dim]
	distance := ends + kernel.Dot(point[:dim], center[:dim])
	if terms := ends + float64(center[dim+1]*point[dim+1]); terms <= mostCancellation*distance && isOrdinary(distance) {
		return distance
	}
	return p.space.Distance(center[dim+2:], point[dim+2:])
}

// Farthest sets distances[i] to the Distance of point i from a prepared centre, on the
// caller's goroutine. It returns the first of the farthest, or of those whose distance is NaN.
func (p *Prepared) Farthest(distances, center []float64) int {
	if p.reference == nil {
		return p.space.Farthest(distances, center, Points{dim: p.width, coords: p.rows})
	}
	largest := math.Inf(-1)
	for i := range distances {
		distances[i] = p.Distance(center, p.Point(i))
		largest = max(largest, distances[i])
	}
	return firstOf(distances, largest)
}

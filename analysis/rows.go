package analysis

import (
	"context"
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/parallel"
)

// indicesWhere returns the indices below n that pass a test.
func indicesWhere(n int, test func(i int) bool) (indices []int) {
	for i := range n {
		if test(i) {
			indices = append(indices, i)
		}
	}
	return indices
}

// aboutSoMany returns about count of the indices below n, at random, or all if they are fewer.
func aboutSoMany(n, count int) []int {
	random := stream(1, forThinning, 0)
	return indicesWhere(n, func(int) bool { return random.IntN(n) < count })
}

// union returns the indices that are in either list, in rising order.
func union(a, b []int) []int {
	both := slices.Concat(a, b)
	slices.Sort(both)
	return slices.Compact(both)
}

// without returns the indices that are not in a rising list.
func without(indices, unwanted []int) []int {
	return slices.DeleteFunc(slices.Clone(indices), func(i int) bool {
		_, found := slices.BinarySearch(unwanted, i)
		return found
	})
}

// pick returns a copy of the chosen values.
func pick[T any](values []T, chosen []int) []T {
	picked := make([]T, len(chosen))
	for k, i := range chosen {
		picked[k] = values[i]
	}
	return picked
}

// column returns a copy of coordinate j of the chosen points.
func column(points geom.Points, j int, chosen []int) []float64 {
	values, coords, dim := make([]float64, len(chosen)), points.Coords(), points.Dim()
	for k, i := range chosen {
		values[k] = coords[i*dim+j]
	}
	return values
}

// mapRows returns the points' images, of dim coordinates each.
func mapRows(ctx context.Context, points geom.Points, dim int, image func(dst, point []float64)) (geom.Points, error) {
	coords := make([]float64, points.Len()*dim)
	if err := forRows(ctx, points, func(i int) { image(coords[i*dim:][:dim], points.At(i)) }); err != nil {
		return geom.Points{}, err
	}
	return geom.NewPoints(dim, coords)
}

// varying lists the columns that are not constant.
func varying(points geom.Points) []int {
	low, high := points.Bounds()
	return indicesWhere(len(low), func(j int) bool { return low[j] < high[j] })
}

// forRows calls do for every point, on as many cores as the work deserves.
func forRows(ctx context.Context, points geom.Points, do func(i int)) error {
	n, cost := points.Len(), 16+4*points.Dim()
	return parallel.Rows(ctx, parallel.Workers(n, cost), n, cost, func(_, from, to int) {
		for i := from; i < to; i++ {
			do(i)
		}
	})
}

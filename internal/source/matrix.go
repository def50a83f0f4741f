package source

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/pointio"
)

// UseMatrix measures the points by the Mahalanobis matrix in a file, and returns the
// reader's notes. If its header names the points' columns, it may have them in any order.
func (d *Dataset) UseMatrix(ctx context.Context, path string) (notes []string, err error) {
	dim := len(d.Columns)
	table, err := pointio.ReadFile(ctx, path, pointio.Options{Columns: "1-", Geo: "off"})
	if fault, ok := errors.AsType[*pointio.Error](err); ok {
		fault.Skippable = false // a matrix needs every row
	}
	if err != nil || table.Dim == dim+1 {
		// pandas and R write the rows' names first.
		if named, err2 := pointio.ReadFile(ctx, path, pointio.Options{Columns: "2-", Geo: "off"}); err2 == nil && named.Dim == dim {
			table, err = named, nil
		}
	}
	if err != nil {
		return nil, err
	}
	if table.Len() != dim || table.Dim != dim {
		return nil, fmt.Errorf("%s: the matrix is %d by %d, and the points need %d by %d", path, table.Len(), table.Dim, dim, dim)
	}
	// Bind it to one point now, so that a fault in the matrix is blamed on its own file.
	origin, err := geom.NewPoints(dim, make([]float64, dim))
	if err == nil {
		_, err = geom.NewSpace(ctx, origin, geom.Mahalanobis{Matrix: table.Coords}, geom.First)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	d.Options.Divergence = geom.Mahalanobis{Matrix: inOrderOf(d.Columns, table)}
	return table.Notes, nil
}

func inOrderOf(columns []string, matrix *pointio.Table) (entries []float64) {
	var places []int
	for _, name := range columns {
		place := slices.Index(matrix.Columns, name)
		if place < 0 || slices.Contains(places, place) || name == fmt.Sprint(place+1) { // the last is no header
			return matrix.Coords
		}
		places = append(places, place)
	}
	for _, i := range places {
		for _, j := range places {
			entries = append(entries, matrix.Coords[i*matrix.Dim+j])
		}
	}
	return entries
}

package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/input"
)

// readMatrix reads the Mahalanobis matrix for points with the given columns. If its
// header names those, it may have them in any order.
func readMatrix(cmd *cobra.Command, path string, columns []string) (geom.Divergence, error) {
	ctx, dim := cmd.Context(), len(columns)
	table, err := input.ReadFile(ctx, path, input.Options{Columns: "1-", Geo: "off", NeedsAllRows: true})
	if err != nil || table.Dim == dim+1 {
		// pandas and R write the rows' names first.
		if named, err2 := input.ReadFile(ctx, path, input.Options{Columns: "2-", Geo: "off"}); err2 == nil && named.Dim == dim {
			table, err = named, nil
		}
	}
	if err != nil {
		return nil, err
	}
	for _, remark := range table.Notes {
		note(cmd, "%s: %s", path, remark)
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
	return geom.Mahalanobis{Matrix: inOrderOf(columns, table)}, nil
}

func inOrderOf(columns []string, matrix *input.Table) (entries []float64) {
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

package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/source"
)

// geometryFlags choose what distance means.
type geometryFlags struct {
	divergence geom.Divergence
	side       geom.Side
	matrix     string
}

func addDivergenceFlag(cmd *cobra.Command, target *geom.Divergence) {
	*target = geom.Euclidean{}
	names := namesOf(geom.Divergences())
	addParsedFlag(cmd, target, "divergence", "how distance is measured: "+strings.Join(names, ", "), geom.ParseDivergence, names...)
}

func addSideFlag(cmd *cobra.Command, target *geom.Side) {
	addParsedFlag(cmd, target, "side", "first minimises the largest D(centre, point), second D(point, centre)",
		geom.ParseSide, "first", "second")
}

func (f *geometryFlags) add(cmd *cobra.Command) {
	addDivergenceFlag(cmd, &f.divergence)
	addSideFlag(cmd, &f.side)
	addTextFlag(cmd, &f.matrix, "matrix", "`file` with the matrix of mahalanobis (default: the points' inverse covariance)")
}

func (f *geometryFlags) check(cmd *cobra.Command) error {
	if !geom.TraitsOf(f.divergence).Whitens {
		return refuseFlags(cmd, "needs --divergence mahalanobis", "matrix")
	}
	return nil
}

// apply sets the divergence and side of the data.
func (f *geometryFlags) apply(cmd *cobra.Command, data *source.Dataset) error {
	data.Options.Side = f.side
	switch {
	case data.OnEarth() && geom.TraitsOf(f.divergence).Unit != geom.Length:
		return usagef("%s has longitude and latitude, which are measured on the sphere; add --geo off to use --divergence %s", data.Name, f.divergence)
	case f.matrix != "":
		notes, err := data.UseMatrix(cmd.Context(), f.matrix)
		for _, remark := range notes {
			note(cmd, "%s: %s", f.matrix, remark)
		}
		return err
	case !data.OnEarth():
		data.Options.Divergence = f.divergence
	}
	return data.CheckGaussianColumns()
}

package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/netsim/netsim/geom"
)

// geometryFlags choose what distance means.
type geometryFlags struct {
	divergence geom.Divergence
	side       geom.Side
	matrix     string
}

func addDivergenceFlag(cmd *cobra.Command, target *geom.Divergence) {
	var names []string
	for _, divergence := range geom.Divergences() {
		names = append(names, divergence.String())
	}
	*target = geom.Euclidean{}
	addParsedFlag(cmd, target, "divergence",
		"euclidean, squared-euclidean, mahalanobis, kl, kl-simplex,\nitakura-saito, exponential, logistic or gaussian",
		geom.ParseDivergence, names...)
}

func addSideFlag(cmd *cobra.Command, target *geom.Side) {
	addParsedFlag(cmd, target, "side", "first minimises the largest D(centre, point), second D(point, centre)",
		geom.ParseSide, "first", "second")
}

func (f *geometryFlags) add(cmd *cobra.Command) {
	addDivergenceFlag(cmd, &f.divergence)
	addSideFlag(cmd, &f.side)
	cmd.Flags().StringVar(&f.matrix, "matrix", "", "`file` with the matrix of mahalanobis (default: the points' inverse covariance)")
}

func (f *geometryFlags) check(cmd *cobra.Command) error {
	if _, ok := f.divergence.(geom.Mahalanobis); !ok {
		return refuseFlags(cmd, "needs --divergence mahalanobis", "matrix")
	}
	return nil
}

// apply sets the divergence and side of the data.
func (f *geometryFlags) apply(ctx context.Context, data *dataset) (err error) {
	data.Options.Side = f.side
	switch {
	case data.onEarth() && f.divergence != geom.Divergence(geom.Euclidean{}):
		return usagef("%s has longitude and latitude, which are measured on the sphere; add --geo off to use --divergence %s", data.Name, f.divergence)
	case data.onEarth():
	case f.matrix != "":
		data.Options.Divergence, err = readMatrix(ctx, f.matrix, data.Columns)
	default:
		data.Options.Divergence = f.divergence
	}
	return err
}

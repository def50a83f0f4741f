package main

import (
	"fmt"
	"slices"
	"strings"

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
	*target = geom.Euclidean{}
	addParsedFlag(cmd, target, "divergence",
		"euclidean, squared-euclidean, mahalanobis, kl, kl-simplex,\nitakura-saito, exponential, logistic or gaussian",
		geom.ParseDivergence, namesOf(geom.Divergences())...)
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
	if _, ok := f.divergence.(geom.Mahalanobis); !ok {
		return refuseFlags(cmd, "needs --divergence mahalanobis", "matrix")
	}
	return nil
}

// apply sets the divergence and side of the data.
func (f *geometryFlags) apply(cmd *cobra.Command, data *dataset) (err error) {
	data.Options.Side = f.side
	switch {
	case data.onEarth() && f.divergence != geom.Divergence(geom.Euclidean{}):
		return usagef("%s has longitude and latitude, which are measured on the sphere; add --geo off to use --divergence %s", data.Name, f.divergence)
	case data.onEarth():
	case f.matrix != "":
		data.Options.Divergence, err = readMatrix(cmd, f.matrix, data.Columns)
	default:
		data.Options.Divergence = f.divergence
	}
	if _, ok := f.divergence.(geom.Gaussian); ok && len(data.Columns) == 2 {
		return checkGaussianColumns(data)
	}
	return err
}

// checkGaussianColumns refuses columns whose names say that they are not a mean and
// then a standard deviation.
func checkGaussianColumns(data *dataset) error {
	is := func(j int, names ...string) bool { return slices.Contains(names, strings.ToLower(data.Columns[j])) }
	const need = "gaussian takes a mean and then a standard deviation"
	for j, column := range data.Columns {
		if is(j, "var", "variance", "sigma2") {
			return fmt.Errorf("%s: %s, not %q; take its square root, and call it sd", data.Name, need, column)
		}
	}
	if is(0, "sd", "std", "stdev", "stddev", "sigma", "σ") || is(1, "mean", "mu", "μ") {
		return fmt.Errorf("%s: %s; give --columns %q", data.Name, need, data.Columns[1]+","+data.Columns[0])
	}
	return nil
}

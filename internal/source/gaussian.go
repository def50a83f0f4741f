package source

import (
	"fmt"
	"slices"
	"strings"

	"github.com/netsim/netsim/geom"
)

// CheckGaussianColumns refuses columns whose names say that they are not a mean and
// then a standard deviation.
func (d *Dataset) CheckGaussianColumns() error {
	if d.Traits().Domain != geom.Normals || len(d.Columns) != 2 {
		return nil
	}
	is := func(j int, names ...string) bool { return slices.Contains(names, strings.ToLower(d.Columns[j])) }
	const need = "gaussian takes a mean and then a standard deviation"
	for j, column := range d.Columns {
		if is(j, "var", "variance", "sigma2") {
			return fmt.Errorf("%s: %s, not %q; take its square root, and call it sd", d.Name, need, column)
		}
	}
	if is(0, "sd", "std", "stdev", "stddev", "sigma", "σ") || is(1, "mean", "mu", "μ") {
		return fmt.Errorf("%s: %s; give --columns %q", d.Name, need, d.Columns[1]+","+d.Columns[0])
	}
	return nil
}

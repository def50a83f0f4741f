package score

import (
	"fmt"
	"slices"
	"strings"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/source"
	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/pointio"
)

func (r *Result) traits() geom.Traits { return geom.TraitsOf(r.Balls[0].Measure.Divergence()) }

// prefer has the reader look for the columns that the balls were fitted to.
func (r *Result) prefer(options pointio.Options) pointio.Options {
	options.Names, options.NamesGeo = r.first.Columns, r.traits().OnEarth()
	options.NamesRadius = r.first.RadiusColumn
	return options
}

// checkColumns refuses points that are not in the balls' coordinates. Columns that the
// user chose are taken in their order, whatever their names.
func (r *Result) checkColumns(t *pointio.Table, chosen bool) error {
	fitted, onEarth := r.first, r.traits().OnEarth()
	var fault string
	switch byName := !chosen && !onEarth && isNamed(fitted.Columns) && isNamed(t.Columns); {
	case t.CRS != fitted.CRS && t.CRS != "" && (fitted.CRS != "" || onEarth):
		fault = fmt.Sprintf("is in %s, and the ball in %s; convert it first, as with ogr2ogr -t_srs", text.Plain(t.CRS), r.system())
	case t.Geo && !onEarth:
		fault = "has longitude and latitude, and the ball was fitted to plain coordinates; convert them, or give --geo off"
	case !t.Geo && onEarth:
		fault = "has no longitude and latitude, which the ball was fitted to; give --columns and --geo lonlat"
	case byName && !slices.EqualFunc(fitted.Columns, t.Columns, strings.EqualFold):
		missing := slices.DeleteFunc(slices.Clone(fitted.Columns), func(name string) bool { return slices.Contains(t.AllColumns, name) })
		fault = fmt.Sprintf("has no column %s; the ball was fitted to %s; name the ones to use, in that order, with --columns",
			source.ColumnList(missing), source.ColumnList(fitted.Columns))
	case t.Dim != fitted.Dim:
		fault = fmt.Sprintf("has %s, and the ball has %d; choose them with --columns", text.Count(t.Dim, "coordinate"), fitted.Dim)
	case !chosen && !isNamed(t.Columns) && len(t.Unused) > r.otherColumns():
		fault = fmt.Sprintf("has %d unnamed columns, and the ball has %d; choose them with --columns", t.Dim+len(t.Unused), fitted.Dim)
	case t.Radii != nil && !r.traits().TakesRadii():
		fault = fmt.Sprintf("cannot have radii: the ball's divergence is %s", fitted.Divergence)
	default:
		return nil
	}
	return fmt.Errorf("%s %s", t.Name, fault)
}

// otherColumns returns how many numeric columns the fitted input may have had besides the coordinates.
func (r *Result) otherColumns() int {
	count := len(r.first.Unused)
	if r.Groups != nil {
		count++
	}
	if r.first.RadiusColumn != "" {
		count++
	}
	return count
}

func (r *Result) system() string {
	if r.first.CRS == "" {
		return "longitude and latitude"
	}
	return text.Plain(r.first.CRS)
}

// isNamed reports whether columns have names, and not just the numbers of their places.
func isNamed(columns []string) bool {
	return slices.ContainsFunc(columns, func(name string) bool { return strings.Trim(name, "0123456789") != "" })
}

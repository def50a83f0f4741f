package source

import (
	"fmt"
	"math"
	"strings"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/text"
)

// Describe adds what the points are, and which columns were and were not used.
func (d *Dataset) Describe(s interface {
	Add(name, format string, args ...any)
}) {
	s.Add("points", "%s in %s (%s)", text.Count(d.Points.Len(), ""), text.Count(d.Points.Dim(), "dimension"), text.Plain(d.Name))
	if t := d.Table; t != nil {
		s.Add("columns", "%s", ColumnList(t.Columns))
		if t.CRS != "" {
			s.Add("crs", "%s", text.Plain(t.CRS))
		}
		if len(t.Unused) > 0 {
			s.Add("not used", "%s", ColumnList(t.Unused))
		}
		if t.Skipped > 0 {
			s.Add("skipped", "%s with a bad or empty cell", text.Count(t.Skipped, "row"))
		}
	}
	switch divergence, traits := d.Options.Divergence, d.Traits(); {
	case traits.Unit == geom.Length:
	case traits.OnEarth():
		s.Add("distance", "over the Earth's surface, taken as a sphere")
	case traits.Symmetric:
		s.Add("divergence", "%s", divergence)
	default:
		s.Add("divergence", "%s, %s side", divergence, d.Options.Side)
	}
}

// ColumnList writes the names of columns, shortened if they are many.
func ColumnList(names []string) string { return text.Plain(text.List(names, 12)) }

// Length writes a radius or a distance, with its unit if it has one.
func (d *Dataset) Length(x float64, digits int) string {
	switch {
	case !d.OnEarth():
		return text.Number(x, digits)
	case x < 1:
		return text.Number(x, 3) + " m"
	case x < 10_000:
		return fmt.Sprintf("%.3f m", x)
	}
	return fmt.Sprintf("%.3f m (%.1f km)", x, x/1000)
}

// MaxShownCoordinates is the longest centre that a summary prints whole.
const MaxShownCoordinates = 16

// Center writes a ball's centre, to the given number of digits of the ball's size.
func (d *Dataset) Center(ball geom.Ball, digits int) string {
	size := 0.0 // the radius as a length, where it is one
	switch traits := d.Traits(); {
	case traits.OnEarth():
		return fmt.Sprintf("longitude %.8f, latitude %.8f", ball.Center[0], ball.Center[1])
	case traits.Domain == geom.Normals:
		return fmt.Sprintf("mean %s, standard deviation %s",
			text.Number(ball.Center[0], text.Digits(ball.Center[0], ball.Center[1], digits)), text.Number(ball.Center[1], digits))
	case traits.Unit == geom.Length:
		size = ball.Radius
	case traits.Unit == geom.SquaredLength:
		size = math.Sqrt(ball.Radius)
	}
	var coordinates []string
	for _, x := range ball.Center {
		switch digits := text.Digits(x, size, digits); {
		case math.Abs(x) < size*1e-14:
			coordinates = append(coordinates, "0")
		case digits == 17 || ball.Radius == 0:
			coordinates = append(coordinates, text.Exact(x))
		default:
			coordinates = append(coordinates, text.Number(x, digits))
		}
	}
	if len(coordinates) > MaxShownCoordinates {
		return fmt.Sprintf("(%s, …); --json has all %d coordinates", strings.Join(coordinates[:4], ", "), len(coordinates))
	}
	return "(" + strings.Join(coordinates, ", ") + ")"
}

package main

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/input"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/internal/text"
)

// dataset is the points that a command works on, and how to speak of them. Its
// Label, Row and Options.Divergence are never nil.
type dataset struct {
	scene.Subject
	table *input.Table // nil for generated points
}

func (d *dataset) onEarth() bool {
	_, ok := d.Options.Divergence.(geom.GreatCircle)
	return ok
}

// explain puts a library's error in the user's terms: the file, its line and
// column, and the flag that would help.
func (d *dataset) explain(err error) error {
	var fault *geom.PointError
	switch {
	case err == nil:
		return nil
	case errors.As(err, &fault) && d.table != nil:
		return fmt.Errorf("%s: %s", d.table.Where(fault.Row, fault.Column), fault.Reason)
	case errors.Is(err, geom.ErrNoCommonBin):
		return fmt.Errorf("%s: %w; use --side second", d.Name, err)
	case errors.Is(err, geom.ErrSingular) && d.table == nil:
		return fmt.Errorf("%s: %w; raise --n, or give --matrix", d.Name, err)
	case errors.Is(err, geom.ErrSingular):
		return fmt.Errorf("%s: %w; leave columns out with --columns, or give --matrix", d.Name, err)
	}
	return fmt.Errorf("%s: %w", d.Name, err)
}

// describe adds what the points are, and which columns were and were not used.
func (d *dataset) describe(s *summary) {
	s.add("points", "%s in %s (%s)", text.Count(d.Points.Len(), ""), text.Count(d.Points.Dim(), "dimension"), text.Plain(d.Name))
	if t := d.table; t != nil {
		s.add("columns", "%s", columnList(t.Columns))
		if len(t.Unused) > 0 {
			s.add("not used", "%s", columnList(t.Unused))
		}
		if t.Skipped > 0 {
			s.add("skipped", "%s with a bad or empty cell", text.Count(t.Skipped, "row"))
		}
	}
	switch divergence := d.Options.Divergence; divergence.(type) {
	case geom.Euclidean:
	case geom.GreatCircle:
		s.add("distance", "over the Earth's surface, taken as a sphere")
	case geom.SquaredEuclidean, geom.Mahalanobis:
		s.add("divergence", "%s", divergence)
	default:
		s.add("divergence", "%s, %s side", divergence, d.Options.Side)
	}
}

func columnList(names []string) string { return text.Plain(text.List(names, 12)) }

// length writes a radius or a distance, with its unit if it has one.
func (d *dataset) length(x float64, digits int) string {
	switch {
	case !d.onEarth():
		return text.Number(x, digits)
	case x < 1:
		return text.Number(x, 3) + " m"
	case x < 10_000:
		return fmt.Sprintf("%.3f m", x)
	}
	return fmt.Sprintf("%.3f m (%.1f km)", x, x/1000)
}

// maxShownCoordinates is the longest centre that a summary prints whole.
const maxShownCoordinates = 16

// center writes a ball's centre, to the given number of digits of the ball's size.
func (d *dataset) center(ball geom.Ball, digits int) string {
	size := 0.0 // the radius as a length, where it is one
	switch d.Options.Divergence.(type) {
	case geom.GreatCircle:
		return fmt.Sprintf("longitude %.8f, latitude %.8f", ball.Center[0], ball.Center[1])
	case geom.Gaussian:
		return fmt.Sprintf("mean %s, standard deviation %s",
			text.Number(ball.Center[0], text.Digits(ball.Center[0], ball.Center[1], digits)), text.Number(ball.Center[1], digits))
	case geom.Euclidean:
		size = ball.Radius
	case geom.SquaredEuclidean:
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
	if len(coordinates) > maxShownCoordinates {
		return fmt.Sprintf("(%s, …); --json has all %d coordinates", strings.Join(coordinates[:4], ", "), len(coordinates))
	}
	return "(" + strings.Join(coordinates, ", ") + ")"
}

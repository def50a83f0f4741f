// Package source gives a command its points, from a file or a generator, and the
// words in which to speak of them.
package source

import (
	"context"
	"errors"
	"fmt"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/pointio"
)

// A Dataset is the points that a command works on. Its Label, Row and
// Options.Divergence are never nil.
type Dataset struct {
	scene.Subject
	Table *pointio.Table // nil for generated points
}

// FromTable returns a file's points. Their divergence is Euclidean, or
// GreatCircle for places.
func FromTable(table *pointio.Table) (d *Dataset, err error) {
	d = &Dataset{Table: table, Subject: scene.Subject{Name: table.Name, Columns: table.Columns, Label: table.Label, Row: table.Row}}
	d.Options.Radii, d.Options.Divergence = table.Radii, geom.Euclidean{}
	if table.Geo {
		d.Options.Divergence = geom.GreatCircle{}
	}
	d.Points, err = geom.NewPoints(table.Dim, table.Coords)
	return d, d.Explain(err)
}

// Generate returns the points of a spec. Their divergence is Euclidean.
func Generate(ctx context.Context, spec generate.Spec) (d *Dataset, err error) {
	d = &Dataset{Subject: scene.Subject{
		Name: fmt.Sprintf("generated %s, seed %d", spec.Shape, spec.Seed), Columns: GeneratedColumns(spec),
		Label: func(int) string { return "" }, Row: func(i int) int { return i + 1 },
	}}
	d.Options.Divergence = geom.Euclidean{}
	d.Points, err = spec.PointsContext(ctx)
	return d, err
}

// GeneratedColumns names the coordinates of generated points.
func GeneratedColumns(spec generate.Spec) (names []string) {
	if geom.TraitsOf(spec.Divergence).Domain == geom.Normals {
		return []string{"mean", "sd"}
	}
	if spec.Dim <= 3 {
		return []string{"x", "y", "z"}[:spec.Dim]
	}
	for j := range spec.Dim {
		names = append(names, fmt.Sprint("x", j+1))
	}
	return names
}

// Traits returns those of the divergence.
func (d *Dataset) Traits() geom.Traits { return geom.TraitsOf(d.Options.Divergence) }

// OnEarth reports whether the points are places.
func (d *Dataset) OnEarth() bool { return d.Traits().OnEarth() }

// Grouped reports whether the points are divided into groups.
func (d *Dataset) Grouped() bool { return d.Table != nil && d.Table.GroupNames != nil }

// Explain puts a library's error in the user's terms: the file, its line and
// column, and the flag that would help.
func (d *Dataset) Explain(err error) error {
	var fault *geom.PointError
	switch {
	case err == nil:
		return nil
	case errors.As(err, &fault) && d.Table != nil:
		return fmt.Errorf("%s: %s", d.Table.Where(fault.Row, fault.Column), fault.Reason)
	case errors.Is(err, geom.ErrNoCommonBin):
		return fmt.Errorf("%s: %w; use --side second", d.Name, err)
	case errors.Is(err, geom.ErrSingular) && d.Table == nil:
		return fmt.Errorf("%s: %w; raise --n, or give --matrix", d.Name, err)
	case errors.Is(err, geom.ErrSingular):
		return fmt.Errorf("%s: %w; leave columns out with --columns, or give --matrix", d.Name, err)
	}
	return fmt.Errorf("%s: %w", d.Name, err)
}

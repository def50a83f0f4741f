package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/input"
	"github.com/netsim/netsim/internal/scene"
)

// fileFlags say how to read points from a file.
type fileFlags struct{ input.Options }

func (f *fileFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.Columns, "columns", "", "the coordinates: a `list` of names, numbers from 1 and ranges (default: x,y,z,\nor longitude and latitude, or the numeric columns)")
	flags.StringVar(&f.Label, "label", "", "the `column` that names each point")
	flags.BoolVar(&f.SkipInvalid, "skip-invalid", false, "drop rows with a bad or empty cell, and count them")
	addChoiceFlag(cmd, &f.Geo, "geo", "two columns are lonlat or latlon, or are not places: off (default: by their names)", "lonlat", "latlon", "off")
}

// read reads a file, or standard input for "-". Its divergence is Euclidean, or
// GreatCircle for places.
func (f *fileFlags) read(cmd *cobra.Command, path string) (*dataset, error) {
	if err := f.Validate(); err != nil {
		return nil, asUsage(err)
	}
	// A read from a terminal or a pipe cannot be interrupted, so wait beside it.
	var table *input.Table
	ctx, done := cmd.Context(), make(chan error, 1)
	go func() {
		var err error
		if path == "-" {
			table, err = input.Read(ctx, "standard input", cmd.InOrStdin(), f.Options)
		} else {
			table, err = input.ReadFile(ctx, path, f.Options)
		}
		done <- err
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-done:
		if errors.As(err, new(*input.OptionError)) {
			err = asUsage(err)
		}
		if err != nil {
			return nil, err
		}
	}
	for _, remark := range table.Notes {
		note(cmd, "%s", remark)
	}
	data := &dataset{table: table, Subject: scene.Subject{Name: table.Name, Columns: table.Columns, Label: table.Label, Row: table.Row}}
	data.Options.Radii, data.Options.Divergence = table.Radii, geom.Euclidean{}
	if table.Geo {
		data.Options.Divergence = geom.GreatCircle{}
	}
	var err error
	data.Points, err = geom.NewPoints(table.Dim, table.Coords)
	return data, data.explain(err)
}

// generatorFlags say which points to generate.
type generatorFlags struct{ generate.Spec }

func addShapeFlag(cmd *cobra.Command, target *string) {
	*target = "ball"
	addChoiceFlag(cmd, target, "shape", "of generated points: ball, sphere, gaussian, box, clusters or lattice", generate.Shapes()...)
}

func addSeedFlag(cmd *cobra.Command, target *uint64) {
	cmd.Flags().Uint64Var(target, "seed", 1, "of everything random")
}

func (f *generatorFlags) add(cmd *cobra.Command) {
	f.N, f.Dim = 1000, 2
	addCountFlag(cmd, &f.N, "n", "generate this many points")
	addCountFlag(cmd, &f.Dim, "dim", "of generated points")
	addShapeFlag(cmd, &f.Shape)
	addSeedFlag(cmd, &f.Seed)
}

// columns names the coordinates of generated points.
func (f *generatorFlags) columns() (names []string) {
	if _, ok := f.Divergence.(geom.Gaussian); ok {
		return []string{"mean", "sd"}
	}
	if f.Dim <= 3 {
		return []string{"x", "y", "z"}[:f.Dim]
	}
	for j := range f.Dim {
		names = append(names, fmt.Sprint("x", j+1))
	}
	return names
}

func (f *generatorFlags) generate() (*dataset, error) {
	points, err := f.Points()
	if err != nil {
		return nil, asUsage(err)
	}
	return &dataset{Subject: scene.Subject{
		Name: fmt.Sprintf("generated %s, seed %d", f.Shape, f.Seed), Points: points, Columns: f.columns(),
		Label: func(int) string { return "" }, Row: func(i int) int { return i + 1 },
	}}, nil
}

// sourceFlags are those of a command that takes a file or generates its points.
type sourceFlags struct {
	generator generatorFlags
	file      fileFlags
	geometry  geometryFlags
}

func (f *sourceFlags) add(cmd *cobra.Command) {
	f.generator.add(cmd)
	f.file.add(cmd)
	f.geometry.add(cmd)
}

// check refuses flags that are for the other source.
func (f *sourceFlags) check(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return cmp.Or(refuseFlags(cmd, "is for generated points, and cannot go with a FILE", "n", "dim", "shape"), f.geometry.check(cmd))
	}
	return cmp.Or(refuseFlags(cmd, "needs a FILE", "columns", "label", "skip-invalid", "geo", "group-by", "radius-column"), f.geometry.check(cmd))
}

func (f *sourceFlags) load(cmd *cobra.Command, args []string) (data *dataset, err error) {
	if len(args) > 0 {
		data, err = f.file.read(cmd, args[0])
	} else {
		f.generator.Divergence = f.geometry.divergence
		data, err = f.generator.generate()
	}
	if err != nil {
		return nil, err
	}
	return data, f.geometry.apply(cmd.Context(), data)
}

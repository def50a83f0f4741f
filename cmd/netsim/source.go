package main

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/flags"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/progress"
	"github.com/netsim/netsim/internal/source"
	"github.com/netsim/netsim/pointio"
)

// fileFlags say how to read points from a file.
type fileFlags struct{ pointio.Options }

func (f *fileFlags) add(cmd *cobra.Command) {
	flags.Text(cmd, &f.Columns, "columns", "the coordinates: a `list` of names, numbers from 1 and ranges (default: longitude and latitude, or x,y,z, or the numeric columns)")
	flags.Text(cmd, &f.Label, "label", "the `column` that names each point")
	flags.Text(cmd, &f.Sheet, "sheet", "the `sheet` of an Excel workbook, by name or number")
	cmd.Flags().BoolVar(&f.SkipInvalid, "skip-invalid", false, "drop rows with a bad or empty cell, and count them")
	flags.Choice(cmd, &f.Geo, "geo", "lonlat or latlon: the two columns are degrees; off: they are plain numbers (default: by their names)", "lonlat", "latlon", "off")
}

// read reads a file, or standard input for "-".
func (f *fileFlags) read(cmd *cobra.Command, path string) (*source.Dataset, error) {
	table, err := f.readTable(cmd, path)
	if errors.As(err, new(*pointio.OptionError)) {
		err = asUsage(err)
	}
	if err != nil {
		return nil, err
	}
	for _, remark := range table.Notes {
		note(cmd, "%s", remark)
	}
	return source.FromTable(table)
}

func (f *fileFlags) readTable(cmd *cobra.Command, path string) (*pointio.Table, error) {
	if path == "-" { // with no progress, which would overwrite what is being typed
		return pointio.Read(cmd.Context(), inputName(path), cmd.InOrStdin(), f.Options)
	}
	defer progress.Wait(cmd.ErrOrStderr(), "reading the points")()
	return pointio.ReadFile(cmd.Context(), path, f.Options)
}

// inputName is what messages call a FILE.
func inputName(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}

// generatorFlags say which points to generate.
type generatorFlags struct{ generate.Spec }

func addShapeFlag(cmd *cobra.Command, target *string) {
	*target = "ball"
	flags.Choice(cmd, target, "shape", "shape of the generated points: ball, sphere, gaussian, box, clusters or lattice", generate.Shapes()...)
}

func parseSeed(text string) (uint64, error) {
	seed, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0, errors.New("it must be a whole number, at least 0")
	}
	return seed, nil
}

func addSeedFlag(cmd *cobra.Command, target *uint64) {
	*target = 1
	cmd.Flags().Var(flags.Value(target, parseSeed, "int", "1"), "seed", "seed of the random numbers")
}

func (f *generatorFlags) add(cmd *cobra.Command) {
	f.N, f.Dim = 1000, 2
	flags.Count(cmd, &f.N, "n", "generate this many points")
	flags.Count(cmd, &f.Dim, "dim", "dimension of the generated points")
	addShapeFlag(cmd, &f.Shape)
	addSeedFlag(cmd, &f.Seed)
}

func (f *generatorFlags) generate(ctx context.Context) (*source.Dataset, error) {
	if err := f.Validate(); err != nil {
		return nil, asUsage(err)
	}
	return source.Generate(ctx, f.Spec)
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
	return cmp.Or(refuseFlags(cmd, "needs a FILE", "columns", "label", "sheet", "skip-invalid", "geo", "group-by", "radius-column"), f.geometry.check(cmd))
}

func (f *sourceFlags) load(cmd *cobra.Command, args []string) (data *source.Dataset, err error) {
	if len(args) > 0 {
		data, err = f.file.read(cmd, args[0])
	} else {
		f.generator.Divergence = f.geometry.divergence
		done := progress.Wait(cmd.ErrOrStderr(), "generating the points")
		data, err = f.generator.generate(cmd.Context())
		done()
	}
	if err != nil {
		return nil, err
	}
	return data, f.geometry.apply(cmd, data)
}

// geometryFlags choose what distance means.
type geometryFlags struct {
	divergence geom.Divergence
	side       geom.Side
	matrix     string
}

func addDivergenceFlag(cmd *cobra.Command, target *geom.Divergence) {
	*target = geom.Euclidean{}
	names := flags.NamesOf(geom.Divergences())
	flags.Parsed(cmd, target, "divergence", "how distance is measured: "+strings.Join(names, ", "), geom.ParseDivergence, names...)
}

func addSideFlag(cmd *cobra.Command, target *geom.Side) {
	flags.Parsed(cmd, target, "side", "first minimises the largest D(centre, point), second D(point, centre)",
		geom.ParseSide, "first", "second")
}

func (f *geometryFlags) add(cmd *cobra.Command) {
	addDivergenceFlag(cmd, &f.divergence)
	addSideFlag(cmd, &f.side)
	flags.Text(cmd, &f.matrix, "matrix", "`file` with the matrix of mahalanobis (default: the points' inverse covariance)")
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

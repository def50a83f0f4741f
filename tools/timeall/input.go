package main

import (
	"bytes"
	"context"
	"os"
	"path/filepath"

	"codeberg.org/sbinet/npyio"
	"gonum.org/v1/gonum/mat"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/metric"
	"github.com/netsim/netsim/solver"
)

// input is what a task is given to prepare one size.
type input struct {
	ctx  context.Context
	dir  string
	n    int
	seed uint64

	points  geom.Points
	options solver.Options
	path    string // of the file last written
}

// generate makes the points, for a divergence that may be nil, and writes them in
// the format that is quickest to read.
func (in *input) generate(shape string, dim int, options solver.Options) (err error) {
	in.options = options
	if in.points, err = (generate.Spec{N: in.n, Dim: dim, Shape: shape, Seed: in.seed, Divergence: options.Divergence}).Points(); err != nil {
		return err
	}
	var file bytes.Buffer
	if err := npyio.Write(&file, mat.NewDense(in.n, dim, in.points.Coords())); err != nil {
		return err
	}
	return in.write("points.npy", file.Bytes())
}

func (in *input) write(name string, data []byte) error {
	in.path = in.file(name)
	return os.WriteFile(in.path, data, 0o644)
}

func (in *input) file(name string) string { return filepath.Join(in.dir, name) }

// args returns a command line for the points, under their divergence.
func (in *input) args(command string, more ...string) []string {
	args := []string{command, in.path}
	if in.options.Divergence != nil {
		args = append(args, "--divergence", in.options.Divergence.String(), "--side", in.options.Side.String())
	}
	return append(args, more...)
}

// onPoints makes a task that begins with generated points.
func onPoints(name string, usual int, shape string, dim int, options solver.Options, prepare func(*input) (trial, error)) task {
	return task{name: name, usual: usual, prepare: func(in *input) (trial, error) {
		if err := in.generate(shape, dim, options); err != nil {
			return trial{}, err
		}
		return prepare(in)
	}}
}

// inPlane makes a task that begins with the usual number of points in a disk.
func inPlane(name string, prepare func(*input) (trial, error)) task {
	return onPoints(name, usualSize, "ball", 2, solver.Options{}, prepare)
}

// passes is the floor of measuring every point from a centre, the given number of times.
func (in *input) passes(name string, times int) (floor, error) {
	space, err := geom.NewSpace(in.ctx, in.points, in.options.Divergence, in.options.Side)
	if err != nil {
		return floor{}, err
	}
	center, err := (*metric.Space)(space).Mean(in.ctx)
	working, distances := space.Working(), make([]float64, space.Len())
	return floor{name, func() error { (*metric.Space)(space).Farthest(distances, center, metric.Points(working)); return nil }, times}, err
}

func readBytes(path string) floor {
	return floor{name: "os.ReadFile", work: func() error { return ignoreResult(os.ReadFile(path)) }}
}

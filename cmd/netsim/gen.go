package main

import (
	"bufio"
	"context"
	"io"
	"strings"

	"codeberg.org/sbinet/npyio"
	"github.com/spf13/cobra"
	"gonum.org/v1/gonum/mat"

	"github.com/netsim/netsim/internal/flags"
	"github.com/netsim/netsim/internal/source"
	"github.com/netsim/netsim/internal/text"
)

type genFlags struct {
	generatorFlags
	output string
}

func newGenCommand() *cobra.Command {
	var f genFlags
	cmd := &cobra.Command{
		Use:   "gen",
		Short: "Write generated points as CSV, or as NumPy .npy",
		Long:  "Write the points that run and solve would generate from the same flags.",
		Example: `  netsim gen --n 5
  netsim gen --n 1e6 --dim 3 --shape gaussian -o points.npy
  netsim gen --divergence kl --dim 16 | netsim solve - --divergence kl`,
		Args: noFile,
		RunE: f.run,
	}
	f.add(cmd)
	addDivergenceFlag(cmd, &f.Divergence)
	flags.File(cmd, &f.output, "output", "o", "write to this file", "csv", "npy")
	return cmd
}

func (f *genFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.Validate(); err != nil {
		return asUsage(err)
	}
	files, err := createOutputs(cmd, args, "output")
	if err != nil {
		return err
	}
	defer files.Discard()
	switch flags.Extension(f.output) {
	case "npy":
		err = f.writeNumPy(cmd.Context(), files.Writer("output"))
	case "csv":
		err = f.writeCSV(cmd.Context(), files.Writer("output"))
	default:
		err = f.writeCSV(cmd.Context(), cmd.OutOrStdout())
	}
	if err != nil {
		return err
	}
	return files.Commit()
}

func (f *genFlags) writeNumPy(ctx context.Context, w io.Writer) error {
	points, err := f.PointsContext(ctx)
	if err != nil {
		return err
	}
	return npyio.Write(interruptibleWriter{ctx.Err, w}, mat.NewDense(f.N, f.Dim, points.Coords()))
}

// writeCSV holds one point at a time.
func (f *genFlags) writeCSV(ctx context.Context, w io.Writer) error {
	next, err := f.Source()
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(interruptibleWriter{ctx.Err, w}, 64<<10)
	point, line := make([]float64, f.Dim), []byte(strings.Join(source.GeneratedColumns(f.Spec), ",")+"\n")
	for range f.N {
		next(point)
		for _, x := range point {
			line = append(text.AppendExact(line, x), ',')
		}
		line[len(line)-1] = '\n'
		if _, err := out.Write(line); err != nil {
			return err
		}
		line = line[:0]
	}
	return out.Flush()
}

// interruptibleWriter fails once stopped returns an error.
type interruptibleWriter struct {
	stopped func() error
	w       io.Writer
}

func (w interruptibleWriter) Write(data []byte) (int, error) {
	if err := w.stopped(); err != nil {
		return 0, err
	}
	return w.w.Write(data)
}

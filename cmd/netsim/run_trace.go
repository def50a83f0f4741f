package main

import (
	"bufio"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/netsim/netsim/internal/trace"
	"github.com/netsim/netsim/solver"
)

type traceFlags struct {
	stdout  bool
	file    string
	every   int
	neurons bool
}

func (f *traceFlags) add(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.stdout, "trace", false, "print a line for each cycle")
	addFileFlag(cmd, &f.file, "trace-file", "", "write a line for each cycle to this file", "jsonl", "csv")
	addCountFlag(cmd, &f.every, "trace-every", "trace only the cycles that are multiples of this")
	cmd.Flags().BoolVar(&f.neurons, "trace-neurons", false, "trace every neuron's distance and rank too")
}

// isPrinted reports whether there is a trace on stdout. Asking for a trace's
// details, with no file for it, asks for that.
func (f *traceFlags) isPrinted() bool { return f.stdout || f.file == "" && (f.neurons || f.every > 0) }

func (f *traceFlags) observer(stdout, file io.Writer, asJSON bool, data *dataset) (observer solver.Observer) {
	options := trace.Options{Points: data.Points, Row: data.Row, Every: f.every, Neurons: f.neurons}
	if file != nil {
		format := trace.JSONLines
		if extension(f.file) == "csv" {
			format = trace.CSV
		}
		observer = trace.Observer(file, format, options)
	}
	if !f.isPrinted() {
		return observer
	}
	format := trace.Table
	if asJSON {
		format = trace.JSONLines
	}
	return trace.Join(observer, trace.Observer(stdout, format, options))
}

// liveWriter gathers the lines of fast cycles into few writes, and shows those of
// slow cycles at once.
type liveWriter struct {
	*bufio.Writer
	due time.Time
	// outliveReader lets a run go on for its files when stdout's reader has left.
	outliveReader bool
}

func (w *liveWriter) Write(data []byte) (int, error) {
	_, err := w.Writer.Write(data)
	if now := time.Now(); err == nil && now.After(w.due) {
		err, w.due = w.Flush(), now.Add(50*time.Millisecond)
	}
	if w.outliveReader && isClosedPipe(err) {
		err = nil
	}
	return len(data), err
}

package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/netsim/netsim/internal/input"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/internal/trace"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

func newRunCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "run [FILE]",
		Short: "Simulate the network on a file, or on generated points",
		Long: `Simulate the network, with a goroutine for every neuron, until the radius is within
--tol of its lower bound. The exact ball is shown beside the result. FILE may be -
for standard input. Ctrl-C prints the best ball so far.`,
		Example: `  netsim run --n 1000 --trace
  netsim run --n 5 --cycles 2 --trace-neurons
  netsim run points.csv --rule corrective --plot run.svg
  netsim run --divergence kl --side second --json`,
		Args: atMostOneFile,
		RunE: f.run,
	}
	f.add(cmd)
	return cmd
}

func (f *runFlags) run(cmd *cobra.Command, args []string) error {
	if err := cmp.Or(f.check(cmd, args), useCores(f.cores)); err != nil {
		return err
	}
	files, err := openOutputs(cmd, args, "trace-file", "plot", "cpu-profile", "exec-trace")
	if err != nil {
		return err
	}
	defer files.discard()
	data, err := f.load(cmd, args)
	if err != nil {
		return err
	}
	run := scene.Run{Subject: data.Subject, Config: f.config}
	done := showWait(cmd, "finding the exact ball")
	run.Exact, err = solver.Exact(cmd.Context(), data.Points, data.Options)
	if done(); err != nil {
		return data.explain(err)
	}
	if caveat := f.config.Rate.Caveat(); caveat != "" && f.json {
		note(cmd, "%s", caveat) // the summary has it otherwise
	}

	stdout := &liveWriter{Writer: bufio.NewWriterSize(cmd.OutOrStdout(), 64<<10), outliveReader: len(files.files) > 0}
	defer stdout.Flush()
	stopped := profile(files, func() error {
		return f.simulate(cmd, &run, f.trace.observer(stdout, files.writer("trace-file"), f.json, data))
	})
	if run.Result.Center == nil {
		if err := stdout.Flush(); errors.Is(stopped, err) {
			return err
		}
		if errors.Is(stopped, solver.ErrBadStart) {
			return asUsage(stopped)
		}
		return cmp.Or(files.flush(), data.explain(stopped)) // a failed write is no fault of the points
	}
	// From here there is a ball to report, even after Ctrl-C.
	if err := f.report(stdout, data, run); err != nil {
		return err
	}
	printed := stdout.Flush()
	if w := files.writer("plot"); w != nil {
		if err := plotRun(context.WithoutCancel(cmd.Context()), w, f.plot, run); err != nil {
			return err
		}
	}
	if errors.Is(stopped, solver.ErrNotConverged) {
		stopped = fmt.Errorf("%w; raise --max-cycles or --tol, or use --rule corrective", stopped)
	}
	return cmp.Or(files.commit(), stopped, printed)
}

// load gets the points, and completes the config for them.
func (f *runFlags) load(cmd *cobra.Command, args []string) (*dataset, error) {
	if !f.isSequential() {
		f.source.file.MaxRows = network.MaxPoints
	}
	data, err := f.source.load(cmd, args)
	if errors.Is(err, input.ErrTooManyRows) {
		return nil, fmt.Errorf("%s: %w", inputName(args[0]), f.checkSize(network.MaxPoints+1))
	}
	if err != nil {
		return nil, err
	}
	if start := f.config.Start; start != nil && len(start) != data.Points.Dim() {
		return nil, usagef("--start has %s, and the points have %d", text.Count(len(start), "coordinate"), data.Points.Dim())
	}
	f.config.Divergence, f.config.Side, f.config.Seed = data.Options.Divergence, data.Options.Side, librarySeed(f.source.generator.Seed)
	return data, data.explain(f.checkSize(data.Points.Len()))
}

// simulate runs the engine, and sets the run's result and cycles.
func (f *runFlags) simulate(cmd *cobra.Command, run *scene.Run, tracer solver.Observer) (err error) {
	config := f.config
	config.Observer = tracer
	if f.plot != "" {
		var recorder scene.Recorder
		config.Observer = trace.Join(config.Observer, solver.Observer{OnUpdate: recorder.OnUpdate})
		defer func() { run.Cycles = recorder.Cycles() }()
	}
	if progress := newProgress(cmd); progress != nil && !f.trace.isPrinted() {
		defer progress.clear()
		begun := showWait(cmd, "starting the "+f.engine+" engine")
		defer begun()
		config.Observer = trace.Join(config.Observer, solver.Observer{OnUpdate: func(e solver.UpdateEvent) error {
			begun()
			progress.update(func() string {
				return fmt.Sprintf("cycle %s, radius %.6g, gap %.2g", text.Count(e.Cycle, ""), e.Radius, e.Gap)
			})
			return nil
		}})
	}
	if f.isSequential() {
		run.Result.Result, err = solver.Sequential(cmd.Context(), run.Points, config.Settings)
	} else {
		run.Result, err = network.Run(cmd.Context(), run.Points, config)
	}
	return err
}

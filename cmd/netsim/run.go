package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/netsim/netsim/internal/demo"
	"github.com/netsim/netsim/internal/experiment"
	"github.com/netsim/netsim/internal/flags"
	"github.com/netsim/netsim/internal/output"
	"github.com/netsim/netsim/internal/plot"
	"github.com/netsim/netsim/internal/progress"
	"github.com/netsim/netsim/internal/report"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/internal/trace"
	"github.com/netsim/netsim/internal/watch"
	"github.com/netsim/netsim/learn"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/pointio"
	"github.com/netsim/netsim/solver"
)

type runFlags struct {
	source             sourceFlags
	plan               experiment.Plan
	trace, json, watch bool
	traceFile, plot    string
	traceOptions       trace.Options
}

func newRunCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "run [FILE]",
		Short: "Simulate the network on a file, or on generated points",
		Long: `Simulate the network, with a goroutine for every neuron, until the radius is
within --tol of its lower bound. The exact ball is shown beside the result. FILE
may be - for standard input. Ctrl-C prints the ball so far.`,
		Example: `  netsim run --n 60 --watch
  netsim run --n 1000 --trace
  netsim run --n 5 --cycles 2 --trace-neurons
  netsim run --n 100 --noise 0.1 --kill support@50 --cycles 5000
  netsim run points.csv --centers 3 --plot run.svg`,
		Args: atMostOneFile,
		RunE: f.run,
	}
	f.source.add(cmd)
	addPlanFlags(cmd, &f.plan)
	addAssignFlag(cmd)
	flags.Cores(cmd)
	cmd.Flags().BoolVar(&f.watch, "watch", false, "draw the network in the terminal as it runs")
	cmd.Flags().BoolVar(&f.trace, "trace", false, "print a line for each cycle")
	flags.File(cmd, &f.traceFile, "trace-file", "", "write a line for each cycle to this file", "jsonl", "csv")
	flags.Count(cmd, &f.traceOptions.Every, "trace-every", "trace only the first cycle, the last, and the multiples of this")
	cmd.Flags().BoolVar(&f.traceOptions.Neurons, "trace-neurons", false, "trace every neuron's distance and rank too")
	addJSONFlag(cmd, &f.json)
	addPlotFlag(cmd, &f.plot, "gif", "html")
	addProfileFlags(cmd)
	return cmd
}

// check refuses flags that would have no effect, or contradict each other.
func (f *runFlags) check(cmd *cobra.Command, args []string) error {
	// Asking for a trace's details, with no file for it, asks to see it.
	f.trace = f.trace || f.traceFile == "" && (f.traceOptions.Neurons || f.traceOptions.Every > 0)
	f.plan.TypedSeed = f.source.generator.Seed
	n := f.source.generator.N
	if len(args) > 0 {
		n = 0
	}
	err := cmp.Or(f.source.check(cmd, args), checkPlanFlags(cmd, f.plan, len(args) > 0), asUsage(f.plan.Check(n)))
	if f.plan.Centers == 0 {
		err = cmp.Or(err, refuseFlags(cmd, "needs --centers", "assign"))
	}
	if f.watch {
		err = cmp.Or(err, asUsage(watch.Check(cmd.OutOrStdout())))
	}
	return err
}

func (f *runFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.check(cmd, args); err != nil {
		return err
	}
	files, err := createOutputs(cmd, args, "trace-file", "plot", "assign", output.CPUProfile, output.ExecTrace)
	if err != nil {
		return err
	}
	defer files.Discard()
	run, err := f.load(cmd, args)
	if err != nil {
		return err
	}
	stdout := trace.NewLive(cmd.OutOrStdout())
	defer stdout.Flush()
	var recorder scene.Recorder
	stopped := files.Profile(func() error { return f.simulate(cmd, &run, stdout, files, &recorder) })
	if run.Result.Center == nil {
		if errors.Is(stopped, solver.ErrBadStart) {
			return asUsage(stopped)
		}
		return cmp.Or(stdout.Flush(), files.Flush(), run.Data.Explain(stopped)) // a failed write is no fault of the points
	}
	// From here there is a ball to report, even after Ctrl-C.
	if len(run.Result.Dead) > 0 || run.Result.Drifted != 0 {
		ctx, cancel := afterGrace(cmd.Context())
		defer cancel()
		if err := findOptimum(ctx, cmd, &run); errors.Is(err, context.Canceled) {
			stopped = err
		} else if err != nil {
			return cmp.Or(stdout.Flush(), err)
		}
	}
	if err := f.finish(context.WithoutCancel(cmd.Context()), &run, stdout, files, recorder.Cycles()); err != nil {
		return err
	}
	if errors.Is(stopped, solver.ErrNotConverged) {
		stopped = fmt.Errorf("%w; %s", stopped, run.Advice())
	}
	return cmp.Or(files.Commit(), stopped)
}

// load gets the points and their exact ball, and binds the plan to them.
func (f *runFlags) load(cmd *cobra.Command, args []string) (run report.Run, err error) {
	if !f.plan.Sequential {
		f.source.file.MaxRows = network.MaxPoints
	}
	data, err := f.source.load(cmd, args)
	if errors.Is(err, pointio.ErrTooManyRows) {
		return run, fmt.Errorf("%s: %w", inputName(args[0]), f.plan.Check(network.MaxPoints+1))
	}
	if err != nil {
		return run, err
	}
	if run.Data = data; len(args) == 0 {
		run.Shape = f.source.generator.Shape
	}
	if err := f.plan.Check(data.Points.Len()); err != nil {
		return run, data.Explain(err)
	}
	if run.Plan, err = f.plan.Bind(data.Subject); err != nil {
		return run, asUsage(err)
	}
	if caveat := learn.Caveat(f.plan.Rate); caveat != "" && f.json {
		note(cmd, "%s", caveat) // the summary has it otherwise
	}
	err = findOptimum(cmd.Context(), cmd, &run)
	return run, err
}

// findOptimum sets the best balls for the points as the run has left them.
func findOptimum(ctx context.Context, cmd *cobra.Command, run *report.Run) (err error) {
	onGap, done := progress.Gap(cmd.ErrOrStderr(), "finding the exact ball")
	defer done()
	settings := run.Plan.Settings
	settings.Progress = onGap
	run.Optimum, err = settings.Optimum(ctx, run.Data.Points, run.Result.Result)
	return run.Data.Explain(err)
}

// afterGrace returns a context that outlives ctx by a second, for quick last words.
func afterGrace(ctx context.Context) (context.Context, context.CancelFunc) {
	late, cancel := context.WithCancel(context.WithoutCancel(ctx))
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, cancel) })
	return late, cancel
}

// simulate runs the engine under its tracers, and sets the run's result.
func (f *runFlags) simulate(cmd *cobra.Command, run *report.Run, stdout io.Writer, files *output.Files, recorder *scene.Recorder) (err error) {
	if terminal := stdout; f.watch && f.trace {
		held, failed := watch.Hold()
		if failed != nil {
			return failed
		}
		defer func() { err = cmp.Or(held.Release(terminal), err) }()
		stdout = held
	}
	options := f.traceOptions
	options.Points, options.Settings, options.Row = run.Data.Points, run.Plan.Settings, run.Data.Row
	var tracers trace.Tracers
	if w := files.Writer("trace-file"); w != nil {
		tracers = append(tracers, trace.New(w, map[string]trace.Format{"csv": trace.CSV, "jsonl": trace.JSONLines}[flags.Extension(f.traceFile)], options))
	}
	if f.trace && f.json {
		tracers = append(tracers, trace.New(stdout, trace.JSONLines, options))
	} else if f.trace {
		options.Height, options.Preface = trace.HeightOf(cmd.OutOrStdout()), run.SetUp().String()+"\n"
		tracers = append(tracers, trace.New(stdout, trace.Table, options))
	}
	observer := tracers.Observer()
	if f.plot != "" {
		observer = solver.JoinObservers(observer, solver.Observer{OnUpdate: recorder.OnUpdate})
	}
	if f.watch {
		view := watch.Options{Subject: run.Data.Subject, Plan: run.Plan, Optimum: run.Optimum.Balls, Observer: observer, Out: cmd.OutOrStdout()}
		run.Result, err = watch.Run(cmd.Context(), view)
		return cmp.Or(tracers.Finish(), err)
	}
	if !f.trace {
		shown, done := run.Progress(cmd.ErrOrStderr())
		defer done()
		observer = solver.JoinObservers(observer, shown)
	}
	run.Result, err = run.Plan.Run(cmd.Context(), run.Data.Points, observer)
	return cmp.Or(tracers.Finish(), err)
}

// finish prints the result, and writes the files that show it.
func (f *runFlags) finish(ctx context.Context, run *report.Run, stdout *trace.Live, files *output.Files, cycles []solver.UpdateEvent) (err error) {
	switch {
	case f.json:
		err = report.JSON(stdout, run.Keys())
	case !f.trace || run.Result.Cycles == 0:
		_, err = fmt.Fprint(stdout, run.SetUp(), "\n", run.Ending())
	default:
		_, err = fmt.Fprint(stdout, "\n", run.Ending())
	}
	if err := cmp.Or(err, stdout.Flush()); err != nil {
		return err
	}
	if w := files.Writer("assign"); w != nil {
		if err := run.Assignment(w); err != nil {
			return err
		}
	}
	drawn := scene.Run{Subject: run.Data.Subject, Config: run.Plan.Config, Cycles: cycles, Result: run.Result, Optimum: run.Optimum}
	if run.Optimum.Balls != nil {
		drawn.Exact = run.Optimum.Balls[0]
	}
	switch format := flags.Extension(f.plot); format {
	case "":
		return nil
	case "html":
		return demo.WriteReplay(ctx, files.Writer("plot"), drawn)
	default:
		return plot.Run(ctx, files.Writer("plot"), plot.Format(format), drawn)
	}
}

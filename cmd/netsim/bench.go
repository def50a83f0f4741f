package main

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/bench"
	"github.com/netsim/netsim/internal/flags"
	"github.com/netsim/netsim/internal/output"
	"github.com/netsim/netsim/internal/plot"
	"github.com/netsim/netsim/internal/progress"
	"github.com/netsim/netsim/internal/report"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

type benchFlags struct {
	sweep                 bench.Sweep
	format, samples, plot string
	json, worker          bool
}

func newBenchCommand() *cobra.Command {
	f := benchFlags{format: "text", sweep: bench.Sweep{
		N: []int{100, 1000, 10_000}, Dims: []int{2}, Cores: slices.Compact([]int{1, min(runtime.GOMAXPROCS(0), flags.MachineCores())}), Count: 5,
	}}
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Measure the cycle time across barriers, sizes and cores",
		Long: `Measure what a cycle of the network costs on this machine, for every combination
of the lists, and say which barrier is fastest and what more cores give.
Ctrl-C prints what has been measured.`,
		Example: `  netsim bench --plot cycle.svg
  netsim bench --n 100,1000 --wiring mesh,bus,tree
  netsim bench --n 10,100 --competition ranknet,maxnet
  netsim bench --count 10 --format benchstat > before.txt`,
		Args: noFile,
		RunE: f.run,
	}
	s := &f.sweep
	flags.List(cmd, &s.N, "n", "numbers of points", flags.ParseCount)
	flags.List(cmd, &s.Dims, "dim", "dimensions", flags.ParseCount)
	flags.List(cmd, &s.Cores, "cores", "numbers of cores", flags.CoresParser(cmd))
	flags.Names(cmd, &s.Barriers, "barrier", network.ParseBarrier, "relay", "central", "broadcast", "handoff")
	cmd.Flag("barrier").DefValue = "all, or relay with --wiring or --competition"
	flags.Names(cmd, &s.Competitions, "competition", network.ParseCompetition, "ranknet", "maxnet")
	flags.Names(cmd, &s.Wirings, "wiring", network.ParseWiring, "auto", "mesh", "bus", "tree")
	flags.List(cmd, &s.FanIns, "fan-in", "neurons in each RANKNET of a tree", flags.ParseCount)
	flags.Names(cmd, &s.Rules, "rule", solver.ParseRule, "paper", "corrective")
	flags.Names(cmd, &s.Divergences, "divergence", geom.ParseDivergence, flags.NamesOf(geom.Divergences())...)
	flags.Names(cmd, &s.Sides, "side", geom.ParseSide, "first", "second")
	addShapeFlag(cmd, &s.Shape)
	addSeedFlag(cmd, &s.Seed)
	flags.Count(cmd, &s.Count, "count", "repeat the whole sweep this often, and give medians")
	cmd.Flags().DurationVar(&s.Time, "time", 40*time.Millisecond, "time each cell's cycles for this long, in each repeat")
	flags.Choice(cmd, &f.format, "format", "text, json, csv or benchstat", "text", "json", "csv", "benchstat")
	addJSONFlag(cmd, &f.json)
	flags.File(cmd, &f.samples, "samples", "", "write every timed cycle to this file", "csv", "jsonl")
	addPlotFlag(cmd, &f.plot)
	addProfileFlags(cmd)
	cmd.Flags().BoolVar(&f.worker, "worker", false, "measure one trial, for another netsim bench")
	cmd.Flag("worker").Hidden = true
	return cmd
}

// check refuses flags that do not go together, and settles the defaults that depend on others.
func (f *benchFlags) check(cmd *cobra.Command) (err error) {
	s, given := &f.sweep, cmd.Flags().Changed
	if !given("barrier") && !given("wiring") && !given("competition") {
		s.Barriers = []string{"relay", "central", "broadcast", "handoff"}
	}
	if f.json && f.format != "json" {
		err, f.format = refuseFlags(cmd, "cannot go with --json", "format"), "json"
	}
	if s.Time <= 0 || s.Time > time.Minute {
		err = cmp.Or(err, usagef("--time is %v; it must be above 0, and at most 1m", s.Time))
	}
	plan := s.Plan()
	if !slices.ContainsFunc(plan, func(r *bench.Result) bool { return r.FanIn > 0 }) {
		err = cmp.Or(err, refuseFlags(cmd, "needs --wiring tree or auto, and ranknet", "fan-in"))
	}
	if len(plan.Measured()) == 0 {
		err = cmp.Or(err, usagef("there is nothing to measure: %s", plan[0].Skipped))
	}
	return err
}

func (f *benchFlags) run(cmd *cobra.Command, args []string) error {
	ctx := cmd.Context()
	if f.worker {
		return bench.Serve(ctx, cmd.InOrStdin(), cmd.OutOrStdout())
	}
	program, err := os.Executable()
	if err := cmp.Or(f.check(cmd), err); err != nil {
		return err
	}
	files, err := createOutputs(cmd, args, "samples", "plot", output.CPUProfile, output.ExecTrace)
	if err != nil {
		return err
	}
	defer files.Discard()
	if files.Writer(output.CPUProfile) != nil || files.Writer(output.ExecTrace) != nil {
		if err := files.Profile(func() error { f.sweep.Exercise(ctx); return nil }); err != nil {
			return err
		}
	}
	if w := files.Writer("samples"); w != nil {
		f.sweep.OnSample = bench.Records[bench.Record](w, flags.Extension(f.samples))
	}
	line := progress.New(cmd.ErrOrStderr())
	f.sweep.OnProgress = func(state string) { line.Update(func() string { return state }) }
	results, stopped := f.sweep.Run(ctx, func(ctx context.Context) *exec.Cmd {
		worker := exec.CommandContext(ctx, program, "bench", "--worker")
		worker.Args[0] = "netsim" // whatever the file is called
		return worker
	})
	line.Clear()

	if warning := report.BenchWarning(results); warning != "" && f.format != "text" {
		note(cmd, "%s", warning)
	}
	if err := report.Bench(cmd.OutOrStdout(), f.format, results); err != nil || len(results.Measured()) == 0 {
		return cmp.Or(stopped, err)
	}
	if w := files.Writer("plot"); w != nil {
		if err := bench.Plot(w, plot.Format(flags.Extension(f.plot)), results); err != nil {
			return err
		}
	}
	return cmp.Or(files.Commit(), stopped)
}

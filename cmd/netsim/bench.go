package main

import (
	"cmp"
	"context"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/bench"
	"github.com/netsim/netsim/learn"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

type benchFlags struct {
	sweep  bench.Sweep
	format string
	json   bool
	plot   string
	worker bool
}

func newBenchCommand() *cobra.Command {
	var f benchFlags
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Measure the cycle time across sizes, wirings and cores",
		Long: `Measure what a cycle of the network costs on this machine, for every combination of
the lists. Beside it stand the floor (2n goroutines that only wake), the sequential
solver, and the critical path (a cycle with a processor for each neuron).
Ctrl-C prints what has been measured.`,
		Example: `  netsim bench
  netsim bench --n 1e3,1e4,1e5 --wiring auto --count 10 --plot cycle.svg
  netsim bench --n 1e4 --dim 2,153 --wiring tree --divergence euclidean,kl
  netsim bench --count 10 --format benchstat > before.txt`,
		Args: noFile,
		RunE: f.run,
	}
	f.add(cmd)
	return cmd
}

func (f *benchFlags) add(cmd *cobra.Command) {
	s := &f.sweep
	*s = bench.Sweep{
		N: []int{100, 1000, 10_000}, Dims: []int{2}, Cores: slices.Compact([]int{1, runtime.GOMAXPROCS(0)}),
		Wirings:     []network.Wiring{network.Mesh, network.Bus, network.Tree},
		Divergences: []geom.Divergence{geom.Euclidean{}}, Sides: []geom.Side{geom.First}, Rules: []learn.Rule{learn.Paper{}},
		Count: 3,
	}
	addListFlag(cmd, &s.N, "n", "numbers of points", parseCount)
	addListFlag(cmd, &s.Dims, "dim", "dimensions", parseCount)
	addListFlag(cmd, &s.Wirings, "wiring", "from auto, mesh, bus and tree", network.ParseWiring, "auto", "mesh", "bus", "tree")
	addListFlag(cmd, &s.Cores, "cores", "numbers of cores", parseCount)
	addListFlag(cmd, &s.FanIns, "fan-in", "neurons in each RANKNET of a tree (default "+strconv.Itoa(network.DefaultFanIn)+")", parseCount)
	addListFlag(cmd, &s.Rules, "rule", "from paper and corrective", solver.ParseRule, "paper", "corrective")
	addListFlag(cmd, &s.Divergences, "divergence", "from those of netsim run", geom.ParseDivergence, namesOf(geom.Divergences())...)
	addListFlag(cmd, &s.Sides, "side", "from first and second", geom.ParseSide, "first", "second")
	addShapeFlag(cmd, &s.Shape)
	addSeedFlag(cmd, &s.Seed)
	addCountFlag(cmd, &s.Count, "count", "repeat the whole sweep this often, and give medians")
	cmd.Flags().DurationVar(&s.Time, "time", 80*time.Millisecond, "time each cell's cycles for this long, in each repeat")
	f.format = "text"
	addChoiceFlag(cmd, &f.format, "format", "text, json, csv or benchstat", "text", "json", "csv", "benchstat")
	addJSONFlag(cmd, &f.json)
	addPlotFlag(cmd, &f.plot)
	addProfileFlags(cmd)
	cmd.Flags().BoolVar(&f.worker, "worker", false, "measure one trial, for another netsim bench")
	_ = cmd.Flags().MarkHidden("worker") // the flag exists
}

// maxBenchTime bounds the memory that holds the time of every cycle.
const maxBenchTime = time.Minute

func (f *benchFlags) check(cmd *cobra.Command) (err error) {
	s := f.sweep
	if f.json && f.format != "json" {
		err, f.format = refuseFlags(cmd, "cannot go with --json", "format"), "json"
	}
	if s.Time <= 0 || s.Time > maxBenchTime {
		err = cmp.Or(err, usagef("--time is %v; it must be above 0, and at most %v", s.Time, maxBenchTime))
	}
	if cores := slices.Max(s.Cores); cores > maxCores {
		err = cmp.Or(err, usagef("--cores has %d; the limit is %d", cores, maxCores))
	}
	if !slices.Contains(s.Wirings, network.Tree) && !slices.Contains(s.Wirings, network.Auto) {
		err = cmp.Or(err, refuseFlags(cmd, "needs --wiring tree or auto", "fan-in"))
	}
	for _, fanIn := range s.FanIns {
		err = cmp.Or(err, asUsage(network.Config{FanIn: fanIn}.Validate()))
	}
	return err
}

func (f *benchFlags) run(cmd *cobra.Command, args []string) error {
	ctx := cmd.Context()
	if f.worker {
		return bench.Serve(ctx, cmd.InOrStdin(), cmd.OutOrStdout())
	}
	if err := f.check(cmd); err != nil {
		return err
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	files, err := openOutputs(cmd, args, "plot", "cpu-profile", "exec-trace")
	if err != nil {
		return err
	}
	defer files.discard()
	if files.writer("cpu-profile") != nil || files.writer("exec-trace") != nil {
		if err := profile(files, func() error { f.sweep.Exercise(ctx); return nil }); err != nil {
			return err
		}
	}

	progress := newProgress(cmd)
	results, stopped := f.sweep.Run(ctx, func(ctx context.Context) *exec.Cmd {
		worker := exec.CommandContext(ctx, program, "bench", "--worker")
		worker.Args[0] = "netsim" // whatever the file is called
		return worker
	}, func(state string) { progress.update(func() string { return state }) })
	progress.clear()

	printed := f.print(cmd.OutOrStdout(), results)
	if w := files.writer("plot"); w != nil {
		if err := plotBench(w, f.plot, results); err != nil {
			return cmp.Or(stopped, err)
		}
	}
	return cmp.Or(files.commit(), stopped, printed)
}

func (f *benchFlags) print(w io.Writer, results []bench.Result) error {
	switch f.format {
	case "csv":
		return bench.WriteCSV(w, results)
	case "benchstat":
		return bench.WriteBenchstat(w, results)
	case "text":
		return benchSummary(results).print(w)
	}
	for _, result := range results {
		if err := printJSON(w, result); err != nil {
			return err
		}
	}
	return nil
}

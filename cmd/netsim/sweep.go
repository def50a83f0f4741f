package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/internal/experiment"
	"github.com/netsim/netsim/internal/plot"
	"github.com/netsim/netsim/internal/progress"
	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/solver"
)

type sweepFlags struct {
	// Each cell's values go through run's own flags and checks, on this command, into one.
	replay *cobra.Command
	one    runFlags

	grid                   experiment.Grid
	seeds                  []uint64
	format, runsFile, plot string
	json                   bool
}

func newSweepCommand() *cobra.Command {
	f := sweepFlags{replay: new(cobra.Command), format: "text"}
	cmd := &cobra.Command{
		Use:   "sweep [FILE]",
		Short: "Run every combination of some settings, over many seeds",
		Long: `Run every combination of the lists, once for each seed, on all cores. Print each
combination's median and quartiles of cycles, and of error: the radius over the
exact one, less 1. A run is the one that netsim run gives with that --seed. In a
list, none leaves a flag out. Ctrl-C prints the finished combinations.`,
		Example: `  netsim sweep --rate harmonic,power:0.7 --cycles 1e4 --plot rates.png
  netsim sweep --n 100,1000 --dim 2,10 --seeds 1-100 --format csv
  netsim sweep points.csv --bits 4,8,none --cycles 5000 --runs-file runs.csv`,
		Args: atMostOneFile,
		RunE: f.run,
	}
	f.addRunFlags(cmd)
	parseSeeds := func(list string) ([]uint64, error) { return experiment.ParseSeeds(list, analysis.MaxSweepRuns) }
	f.seeds, _ = parseSeeds("1-20") // which is right
	cmd.Flags().Var(&parsedValue[[]uint64]{&f.seeds, parseSeeds, "list", "1-20"}, "seeds", "seeds and ranges of them, for the points, the start and the defects")
	cmd.Flags().SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		if name == "seed" { // as run calls it
			return "seeds"
		}
		return pflag.NormalizedName(name)
	})
	addCoresFlag(cmd)
	addChoiceFlag(cmd, &f.format, "format", "text, json or csv", "text", "json", "csv")
	addJSONFlag(cmd, &f.json)
	addFileFlag(cmd, &f.runsFile, "runs-file", "", "write a line for each run to this file", "csv", "jsonl")
	addPlotFlag(cmd, &f.plot)
	return cmd
}

// addRunFlags adds run's flags: as lists, but for those that say how to read a file.
func (f *sweepFlags) addRunFlags(cmd *cobra.Command) {
	f.replay.Flags().SortFlags = false
	f.one.source.add(f.replay)
	addPlanFlags(f.replay, &f.one.plan)
	f.one.plan.Sequential = true
	f.replay.Flag("engine").DefValue = "sequential"
	f.replay.Flag("kill").Usage += "; a comma after a cycle parts the list"
	f.replay.Flags().VisitAll(func(flag *pflag.Flag) {
		isPlan := slices.ContainsFunc(planFlags(), func(p planFlag) bool { return p.name == flag.Name })
		switch {
		case flag.Name == "seed":
		case isPlan || slices.Contains([]string{"n", "dim", "shape", "divergence", "side"}, flag.Name):
			add := func(list string) (struct{}, error) { return struct{}{}, f.grid.Add(flag.Name, list) }
			cmd.Flags().Var(&parsedValue[struct{}]{new(struct{}), add, "list", flag.DefValue}, flag.Name, strings.Replace(flag.Usage, "--seed", "the run", 1))
			if complete, ok := f.replay.GetFlagCompletionFunc(flag.Name); ok {
				_ = cmd.RegisterFlagCompletionFunc(flag.Name, complete) // the flag exists
			}
		default:
			cmd.Flags().AddFlag(flag)
		}
	})
}

func (f *sweepFlags) run(cmd *cobra.Command, args []string) error {
	if f.json && f.format != "json" {
		if f.format = "json"; cmd.Flags().Changed("format") {
			return usagef("--format cannot go with --json")
		}
	}
	plans, err := f.plans(args)
	if err != nil {
		return err
	}
	files, err := createOutputs(cmd, args, "runs-file", "plot")
	if err != nil {
		return err
	}
	defer files.Discard()
	r, cells, err := f.bind(cmd, args, plans)
	if err != nil {
		return err
	}
	line := progress.New(cmd.ErrOrStderr())
	begun := progress.Wait(cmd.ErrOrStderr(), "running")
	options := analysis.SweepOptions{Curves: f.plot != "", OnProgress: func(done, total int) {
		begun()
		line.Update(func() string { return fmt.Sprintf("finished %s of %s", text.Count(done, ""), text.Count(total, "run")) })
	}}
	for _, seed := range f.seeds {
		options.Seeds = append(options.Seeds, experiment.LibrarySeed(seed))
	}
	var stopped error
	r.Results, stopped = analysis.Sweep(cmd.Context(), cells, options)
	begun()
	line.Clear()
	if errors.Is(stopped, solver.ErrBadStart) {
		return asUsage(stopped)
	}
	if stopped != nil && (!errors.Is(stopped, context.Canceled) || len(r.Results) == 0) {
		return r.Explain(stopped)
	}
	if stopped != nil {
		note(cmd, "%d of %s had finished", len(r.Results), text.Count(len(cells), "cell"))
	}
	err = r.Print(cmd.OutOrStdout(), f.format)
	if w := files.Writer("runs-file"); w != nil && err == nil {
		err = r.WriteRuns(w, extension(f.runsFile))
	}
	if w := files.Writer("plot"); w != nil && err == nil {
		err = plot.Charts(w, plot.Format(extension(f.plot)), r.Charts()...)
	}
	if err != nil {
		return err
	}
	return cmp.Or(files.Commit(), stopped)
}

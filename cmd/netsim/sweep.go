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
	"github.com/netsim/netsim/internal/flags"
	"github.com/netsim/netsim/internal/plot"
	"github.com/netsim/netsim/internal/progress"
	"github.com/netsim/netsim/internal/report"
	"github.com/netsim/netsim/internal/source"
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
	cmd.Flags().Var(flags.Value(&f.seeds, parseSeeds, "list", "1-20"), "seeds", "seeds and ranges of them, for the points, the start and the defects")
	cmd.Flags().SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		if name == "seed" { // as run calls it
			return "seeds"
		}
		return pflag.NormalizedName(name)
	})
	flags.Cores(cmd)
	flags.Choice(cmd, &f.format, "format", "text, json or csv", "text", "json", "csv")
	addJSONFlag(cmd, &f.json)
	flags.File(cmd, &f.runsFile, "runs-file", "", "write a line for each run to this file", "csv", "jsonl")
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
			cmd.Flags().Var(flags.Value(new(struct{}), add, "list", flag.DefValue), flag.Name, strings.Replace(flag.Usage, "--seed", "the run", 1))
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
		err = r.WriteRuns(w, flags.Extension(f.runsFile))
	}
	if w := files.Writer("plot"); w != nil && err == nil {
		err = plot.Charts(w, plot.Format(flags.Extension(f.plot)), r.Charts()...)
	}
	if err != nil {
		return err
	}
	return cmp.Or(files.Commit(), stopped)
}

// cellPlan is a cell's values, and run's flags as they set them.
type cellPlan struct {
	values []string
	source sourceFlags
	plan   experiment.Plan
}

// plans checks every cell, before any file is read or run begun.
func (f *sweepFlags) plans(args []string) (plans []cellPlan, err error) {
	cells, err := f.grid.Cells()
	switch {
	case err != nil:
		return nil, asUsage(err)
	case len(cells) > analysis.MaxSweepRuns/len(f.seeds):
		return nil, usagef("%s of %s pass the limit of %s", text.Count(len(cells), "cell"), text.Count(len(f.seeds), "seed"), text.Count(analysis.MaxSweepRuns, "run"))
	case f.plot != "" && len(cells) > report.MaxCurves:
		return nil, usagef("--plot overlays up to %d cells, and the lists make %d", report.MaxCurves, len(cells))
	}
	// Only a network has these, so to give one is to ask for it.
	f.one.plan.Sequential = max(f.grid.Index("wiring"), f.grid.Index("fan-in"), f.grid.Index("barrier")) < 0
	defaults := f.one
	for _, values := range cells {
		f.one = defaults
		for _, axis := range f.grid {
			f.replay.Flag(axis.Flag).Changed = false
		}
		for at, axis := range f.grid {
			if values[at] != "" && values[at] != experiment.None {
				err = cmp.Or(err, asUsage(f.replay.Flags().Set(axis.Flag, values[at])))
			}
		}
		if err != nil {
			return nil, err
		}
		if err = f.one.check(f.replay, args); len(args) == 0 {
			f.one.source.generator.Divergence = f.one.source.geometry.divergence
			err = cmp.Or(err, asUsage(f.one.source.generator.Validate()))
		}
		if err != nil {
			return nil, f.inCell(values, err)
		}
		plans = append(plans, cellPlan{values, f.one.source, f.one.plan})
	}
	return plans, nil
}

func (f *sweepFlags) inCell(values []string, err error) error {
	if varied, _ := f.grid.Split(); len(varied) > 0 {
		return fmt.Errorf("%s: %w", f.grid.Describe(values, varied), err)
	}
	return err
}

// bind loads each kind of points once, and binds every plan to its own.
func (f *sweepFlags) bind(cmd *cobra.Command, args []string, plans []cellPlan) (r report.Sweep, cells []analysis.Cell, err error) {
	var file *source.Dataset
	if len(args) > 0 {
		if file, err = f.one.source.file.read(cmd, args[0]); err != nil {
			return r, nil, err
		}
	}
	r = report.Sweep{Grid: f.grid, Seeds: f.seeds}
	varied, _ := f.grid.Split()
	if file != nil {
		r.File = file
	}
	loaded := map[string]*source.Dataset{}
	for _, p := range plans {
		spec := &p.source.generator.Spec
		kind := fmt.Sprintln(spec.N, spec.Dim, spec.Shape, p.source.geometry.divergence, p.source.geometry.side)
		data := loaded[kind]
		switch {
		case data != nil:
		case file == nil:
			data, err = p.source.load(cmd, nil)
		default:
			own := *file
			data = &own
			err = p.source.geometry.apply(cmd, data)
		}
		if loaded[kind] = data; err == nil {
			p.plan, err = p.plan.Bind(data.Subject)
			err = cmp.Or(asUsage(err), data.Explain(p.plan.Check(data.Points.Len())))
		}
		if err != nil {
			return r, nil, f.inCell(p.values, err)
		}
		if file != nil {
			spec = nil
		}
		r.Cells = append(r.Cells, report.SweepCellOf(p.values, data, p.plan, spec))
		cells = append(cells, p.plan.Cell(f.grid.Describe(p.values, varied), data.Points, spec))
	}
	return r, cells, nil
}

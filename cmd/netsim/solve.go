package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/netsim/netsim/internal/flags"
	"github.com/netsim/netsim/internal/gis"
	"github.com/netsim/netsim/internal/plot"
	"github.com/netsim/netsim/internal/progress"
	"github.com/netsim/netsim/internal/report"
	"github.com/netsim/netsim/internal/source"
	"github.com/netsim/netsim/solver"
)

type solveFlags struct {
	source    sourceFlags
	objective solver.Objective
	centers   int
	effort    int
	json      bool
	format    string
	plot      string
}

func newSolveCommand() *cobra.Command {
	f := solveFlags{format: "text"}
	cmd := &cobra.Command{
		Use:   "solve FILE",
		Short: "Find the exact ball, or the best K balls",
		Long: `Find the smallest ball that holds every point, exactly, in any dimension. For
longitude and latitude it is the smallest cap on the Earth, in metres. FILE may
be - for standard input, or give --n to solve generated points.`,
		Example: `  netsim solve points.csv
  netsim solve towns.csv --format geojson > cap.geojson
  netsim solve towns.csv --centers 3 --assign stations.csv
  netsim solve towns.csv --group-by region
  netsim solve parcels.geojson --each --format geojson > circles.geojson
  netsim solve spectra.npy --divergence itakura-saito --json
  netsim solve circles.csv --radius-column r --plot circles.svg`,
		Args: atMostOneFile,
		RunE: f.run,
	}
	f.source.add(cmd)
	cmd.Flags().Lookup("n").DefValue = "0" // the help then shows none
	flags.Parsed(cmd, &f.objective, "objective", "the centre minimises the largest distance (minmax), or the mean (minavg)",
		solver.ParseObjective, "minmax", "minavg")
	addCentersFlags(cmd, &f.centers)
	flags.Count(cmd, &f.effort, "effort", "limit the search for several centres to this many million steps (default: 1000, or 5000 if a proof is likely)")
	flags.Text(cmd, &f.source.file.GroupBy, "group-by", "find a ball for each value of this `column`")
	cmd.Flags().BoolVar(&f.source.file.Each, "each", false, "find a ball for each feature, around its vertices")
	flags.Text(cmd, &f.source.file.RadiusColumn, "radius-column", "each row is a ball, with its radius in this `column`")
	flags.Cores(cmd)
	flags.Choice(cmd, &f.format, "format", "text, json, csv or geojson; groups have csv in place of text", "text", "json", "csv", "geojson")
	addJSONFlag(cmd, &f.json)
	addPlotFlag(cmd, &f.plot)
	return cmd
}

// addCentersFlags adds --centers, which is 0 if not given, and the output --assign.
func addCentersFlags(cmd *cobra.Command, centers *int) {
	flags.Count(cmd, centers, "centers", "hold the points in this many balls, the largest as small as can be")
	addAssignFlag(cmd)
}

// check refuses flags that do not go together, and settles the format.
func (f *solveFlags) check(cmd *cobra.Command, args []string) error {
	err := f.source.check(cmd, args)
	switch {
	case len(args) > 0:
		err = cmp.Or(err, refuseFlags(cmd, "is for generated points, and cannot go with a FILE", "seed"))
	case !cmd.Flags().Changed("n"):
		return usagef("solve needs a FILE, or - for standard input, or --n")
	default:
		err = cmp.Or(err, refuseFlags(cmd, "needs a FILE", "each"))
	}
	if f.json && f.format != "json" {
		err, f.format = cmp.Or(err, refuseFlags(cmd, "cannot go with --json", "format")), "json"
	}
	if f.centers == 0 {
		err = cmp.Or(err, refuseFlags(cmd, "needs --centers", "assign", "effort"))
	} else {
		err = cmp.Or(err, refuseFlags(cmd, "cannot go with --centers, which makes groups of its own", "group-by", "each"),
			asUsage(solver.CentersOptions{Options: solver.Options{Objective: f.objective}}.Validate(f.centers)))
	}
	if (f.source.file.GroupBy != "" || f.source.file.Each) && f.format == "text" {
		err, f.format = cmp.Or(err, refuseFlags(cmd, "must be csv, json or geojson with --group-by or --each", "format")), "csv"
	}
	return err
}

// checkData refuses flags that do not suit the points.
func (f *solveFlags) checkData(data *source.Dataset) error {
	if f.plot != "" && data.Grouped() && data.Traits().NeedsFit {
		return usagef("--plot cannot draw groups that each have their own mahalanobis matrix; give --matrix")
	}
	if err := gis.Check(data.Subject); err != nil && f.format == "geojson" {
		return usagef("--format geojson: %v", err)
	}
	return asUsage(data.Options.Validate())
}

func (f *solveFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.check(cmd, args); err != nil {
		return err
	}
	files, err := createOutputs(cmd, args, "plot", "assign")
	if err != nil {
		return err
	}
	defer files.Discard()
	data, err := f.source.load(cmd, args)
	if err != nil {
		return err
	}
	data.Options.Objective = f.objective
	if err := f.checkData(data); err != nil {
		return err
	}
	var done func()
	data.Options.Progress, done = progress.Gap(cmd.ErrOrStderr(), "solving")
	solution, err := report.Solve(cmd.Context(), data, f.centers, f.effort)
	done()
	if err != nil {
		return err
	}
	solution.RadiusColumn = f.source.file.RadiusColumn
	if err := solution.Write(cmd.OutOrStdout(), cmd.ErrOrStderr(), f.format); err != nil {
		return err
	}
	if w := files.Writer("assign"); w != nil {
		if err := report.Assignment(w, data, *solution.Cover); err != nil {
			return err
		}
	}
	if w := files.Writer("plot"); w != nil {
		if err := solution.Plot(cmd.Context(), w, plot.Format(flags.Extension(f.plot))); err != nil {
			return err
		}
	}
	return files.Commit()
}

package main

import (
	"cmp"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/plot"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/solver"
)

type solveFlags struct {
	source    sourceFlags
	objective solver.Objective
	cores     int
	json      bool
	format    string
	plot      string
}

func newSolveCommand() *cobra.Command {
	f := solveFlags{format: "text"}
	cmd := &cobra.Command{
		Use:   "solve FILE",
		Short: "Find the exact ball, and the points that define it",
		Long: `Find the smallest ball that holds every point, exactly, in any dimension. For
longitude and latitude it is the smallest cap on the Earth, in metres. FILE may be -
for standard input, or give --n to solve generated points.`,
		Example: `  netsim solve points.csv
  netsim solve towns.csv --format geojson > cap.geojson
  netsim solve towns.csv --group-by region
  netsim solve spectra.npy --divergence itakura-saito --json
  netsim solve circles.csv --radius-column r --plot circles.svg`,
		Args: atMostOneFile,
		RunE: f.run,
	}
	f.source.add(cmd)
	cmd.Flags().Lookup("n").DefValue = "0" // the help then shows none
	addParsedFlag(cmd, &f.objective, "objective", "the centre minimises the largest distance (minmax), or the mean (minavg)",
		solver.ParseObjective, "minmax", "minavg")
	addTextFlag(cmd, &f.source.file.GroupBy, "group-by", "find a ball for each value of this `column`; prints CSV, or JSON Lines")
	addTextFlag(cmd, &f.source.file.RadiusColumn, "radius-column", "each row is a ball, with its radius in this `column`")
	addCoresFlag(cmd, &f.cores)
	addChoiceFlag(cmd, &f.format, "format", "text, json, csv, or geojson for places", "text", "json", "csv", "geojson")
	addJSONFlag(cmd, &f.json)
	addPlotFlag(cmd, &f.plot)
	return cmd
}

// check refuses flags that do not go together, and settles the format.
func (f *solveFlags) check(cmd *cobra.Command, args []string) error {
	err := f.source.check(cmd, args)
	if len(args) > 0 {
		err = cmp.Or(err, refuseFlags(cmd, "is for generated points, and cannot go with a FILE", "seed"))
	} else if !cmd.Flags().Changed("n") {
		return usagef("solve needs a FILE, or - for standard input, or --n")
	}
	if f.json && f.format != "json" {
		err, f.format = cmp.Or(err, refuseFlags(cmd, "cannot go with --json", "format")), "json"
	}
	if f.source.file.GroupBy != "" {
		if f.format != "json" && f.format != "csv" {
			err, f.format = cmp.Or(err, refuseFlags(cmd, "must be csv or json with --group-by", "format")), "csv"
		}
		err = cmp.Or(err, refuseFlags(cmd, "draws one ball, and cannot go with --group-by", "plot"))
	}
	return err
}

func (f *solveFlags) run(cmd *cobra.Command, args []string) error {
	if err := cmp.Or(f.check(cmd, args), useCores(f.cores)); err != nil {
		return err
	}
	files, err := openOutputs(cmd, args, "plot")
	if err != nil {
		return err
	}
	defer files.discard()
	data, err := f.source.load(cmd, args)
	if err != nil {
		return err
	}
	data.Options.Objective = f.objective
	if err := data.Options.Validate(); err != nil {
		return asUsage(err)
	}
	if f.format == "geojson" && !data.onEarth() {
		return usagef("--format geojson needs longitude and latitude; name the columns so, or give --geo")
	}
	done := showWait(cmd, "solving")
	groups, err := solveGroups(cmd.Context(), data)
	done()
	if err != nil {
		return err
	}
	printed := f.print(cmd, data, groups)
	if w := files.writer("plot"); w != nil {
		if err := plot.Solve(cmd.Context(), w, plot.Format(extension(f.plot)), data.Subject, groups[0].ball); err != nil {
			return err
		}
	}
	return cmp.Or(files.commit(), printed)
}

func (f *solveFlags) print(cmd *cobra.Command, data *dataset, groups []group) error {
	stdout := cmd.OutOrStdout()
	switch f.format {
	case "text":
		return summarizeBall(data, groups[0].ball).print(stdout)
	case "json":
		return printGroupsJSON(stdout, data, groups)
	}
	// These formats have no place for which columns were used.
	var about summary
	data.describe(&about)
	if err := about.print(cmd.ErrOrStderr()); err != nil {
		return err
	}
	if f.format == "csv" {
		return printGroupsCSV(stdout, data, groups)
	}
	return printGeoJSON(stdout, data, groups[0].ball)
}

func printGeoJSON(w io.Writer, data *dataset, ball geom.Ball) error {
	collection, err := scene.GeoJSON(data.Subject, ball)
	if err != nil {
		return err
	}
	_, err = w.Write(append(collection, '\n'))
	return err
}

// exactDigits is what an exact radius is good to.
const exactDigits = 12

func summarizeBall(data *dataset, ball geom.Ball) *summary {
	s := new(summary)
	data.describe(s)
	s.blank()
	s.add("centre", "%s", data.center(ball, exactDigits))
	if data.Options.Objective == solver.MinAvg {
		s.add("mean", "%s, the least of any centre", data.length(ball.LowerBound, exactDigits))
		s.add("radius", "%s, to the farthest point", data.length(ball.Radius, exactDigits))
		return s
	}
	s.add("radius", "%s", data.length(ball.Radius, exactDigits))
	s.add("lower bound", "%s", data.length(ball.LowerBound, exactDigits))
	s.add("support", "%s on the boundary", text.Count(len(ball.Support), "point"))
	rows := [][]string{{"row", "weight", ""}}
	for _, point := range data.supportJSON(ball) {
		rows = append(rows, []string{strconv.Itoa(point.Row), text.Number(point.Weight, 6), text.Plain(point.Label)})
		if point.Label != "" {
			rows[0][2] = "label"
		}
	}
	s.table(rows)
	return s
}

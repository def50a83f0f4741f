package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/flags"
	"github.com/netsim/netsim/internal/plot"
	"github.com/netsim/netsim/internal/progress"
	"github.com/netsim/netsim/internal/report"
	"github.com/netsim/netsim/internal/source"
	"github.com/netsim/netsim/pointio"
)

type outliersFlags struct {
	file               fileFlags
	geometry           geometryFlags
	engine             engineFlag
	options            analysis.OutlierOptions
	scale, method      string
	json               bool
	scores, kept, plot string
}

func newOutliersCommand() *cobra.Command {
	f := outliersFlags{scale: "robust", method: "robust"}
	cmd := &cobra.Command{
		Use:   "outliers FILE",
		Short: "Peel contact points, and name the outliers",
		Long: `Name the rows that lie far outside the rest, each with a score. Columns are put
on one scale first. Also peel the rows: find the smallest ball, remove those
that touch it, and repeat. FILE may be - for standard input.`,
		Example: `  netsim outliers readings.csv --kept clean.csv --scores scores.csv
  netsim outliers readings.csv --top 5%
  netsim outliers readings.csv --divergence mahalanobis  # correlated columns
  netsim outliers points.csv --method paper --engine network --plot peels.svg`,
		Args: atMostOneFile,
		RunE: f.run,
	}
	f.file.add(cmd)
	f.geometry.add(cmd)
	cmd.Flags().Lookup("matrix").Usage = "`file` with the matrix of mahalanobis (default: the inliers' inverse covariance)"
	flags.Choice(cmd, &f.scale, "scale", "robust divides each column by its spread; none takes it as it is", "robust", "none")
	flags.Choice(cmd, &f.method, "method", "robust names rows by their scores; paper names all that is peeled until the radius is steady", "robust", "paper")
	cmd.Flags().Var(flags.Value(&f.options.Top, f.parseTop, "N|P%", ""), "top", "name this many rows, or this percentage, with the highest scores")
	cmd.Flags().Var(flags.Value(&f.options.Threshold, parseTolerance, "float", ""),
		"threshold", "name the rows with a score above this (default: 4 to 6, so that a clean file seldom has any)")
	f.options.Steady, f.options.MaxPeels = analysis.DefaultSteady, analysis.DefaultMaxPeels
	flags.Share(cmd, &f.options.Steady, "steady", "the paper's method stops when the radius falls by less than this share")
	flags.Count(cmd, &f.options.MaxPeels, "max-peels", "find no more balls than this")
	f.engine.add(cmd)
	flags.Cores(cmd)
	addJSONFlag(cmd, &f.json)
	flags.File(cmd, &f.scores, "scores", "", "write every row's score to this file", "csv")
	cmd.Flags().StringVar(&f.kept, "kept", "", "write the rows that are not outliers to this `file`, unchanged")
	addPlotFlag(cmd, &f.plot)
	return cmd
}

// parseTop reads a number of rows. It reads a percentage into the options, and returns 0.
func (f *outliersFlags) parseTop(typed string) (int, error) {
	digits, isPercentage := strings.CutSuffix(typed, "%")
	if f.options.TopShare = 0; !isPercentage {
		if rows, err := flags.ParseCount(typed); err == nil {
			return rows, nil
		}
	} else if percent, err := strconv.ParseFloat(digits, 64); err == nil && percent/100 > 0 && percent <= 100 {
		f.options.TopShare = percent / 100
		return 0, nil
	}
	return 0, errors.New("write a number of rows such as 10, or a percentage up to 100 such as 2.5%")
}

// check refuses flags that do not go together, and settles the options.
func (f *outliersFlags) check(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return usagef("outliers needs a FILE, or - for standard input")
	}
	if slices.Contains([]string{"gz", "zip", "zst", "bz2", "xz"}, flags.Extension(f.kept)) {
		return usagef("--kept is not compressed, so its name cannot end in .%s", flags.Extension(f.kept))
	}
	if f.scale == "none" {
		f.options.Scale = analysis.ScaleNone
	}
	f.options.Engine, f.file.KeepSource = f.engine.engine(), f.kept != ""
	err := refuseFlags(cmd, "needs --method paper", "steady")
	if f.method == "paper" {
		f.options.Method = analysis.MethodPaper
		err = refuseFlags(cmd, "cannot go with --method paper, which names what it peels", "top", "threshold")
	}
	if f.options.Threshold > 0 {
		err = cmp.Or(err, refuseFlags(cmd, "cannot go with --threshold", "top"))
	}
	return cmp.Or(err, f.geometry.check(cmd))
}

func (f *outliersFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.check(cmd, args); err != nil {
		return err
	}
	files, err := createOutputs(cmd, args, "scores", "kept", "plot")
	if err != nil {
		return err
	}
	defer files.Discard()
	data, err := f.load(cmd, args[0])
	if err != nil {
		return err
	}
	peeling, err := f.peel(cmd, data)
	if err != nil {
		return err
	}
	r := report.Outliers{Peeling: peeling, Data: data, Asked: f.options, Engine: f.engine.name}
	if err := printResult(cmd, r, f.json); err != nil {
		return err
	}
	if w := files.Writer("scores"); w != nil {
		err = r.WriteScores(w)
	}
	if w := files.Writer("kept"); w != nil && err == nil {
		err = r.WriteKept(w)
	}
	if w := files.Writer("plot"); w != nil && err == nil {
		err = plot.Outliers(cmd.Context(), w, plot.Format(flags.Extension(f.plot)), r.Picture())
	}
	if err != nil {
		return err
	}
	return files.Commit()
}

func (f *outliersFlags) load(cmd *cobra.Command, path string) (*source.Dataset, error) {
	data, err := f.engine.read(cmd, &f.file, path)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(checkKeptName(f.kept, data.Table.Format), f.geometry.apply(cmd, data)); err != nil {
		return nil, err
	}
	f.options.Divergence, f.options.Side = data.Options.Divergence, data.Options.Side
	switch {
	case f.scale == "none" || analysis.Scalable(f.options.Divergence):
	case data.OnEarth():
		err = refuseFlags(cmd, "robust cannot go with longitude and latitude, which stay on the sphere; add --geo off", "scale")
	case f.geometry.matrix != "":
		err = refuseFlags(cmd, "robust cannot go with --matrix, which sets the scale", "scale")
	default:
		err = refuseFlags(cmd, "robust cannot go with --divergence "+f.options.Divergence.String()+", which has a scale of its own", "scale")
	}
	return data, err
}

// checkKeptName refuses a name for --kept that promises another format than the input's.
func checkKeptName(path string, format pointio.Format) error {
	promised, known := map[string]pointio.Format{
		"csv": pointio.Delimited, "tsv": pointio.Delimited, "npy": pointio.NumPy,
		"json": pointio.JSON, "jsonl": pointio.JSON, "ndjson": pointio.JSON, "geojson": pointio.JSON,
		"xlsx": "", "xls": "", "ods": "", "parquet": pointio.Parquet,
	}[flags.Extension(path)]
	if known && promised != format.Written() {
		return usagef("--kept writes the rows of this input as %s, so its name cannot end in .%s", format.Written(), flags.Extension(path))
	}
	return nil
}

func (f *outliersFlags) peel(cmd *cobra.Command, data *source.Dataset) (analysis.Peeling, error) {
	line, peels := progress.New(cmd.ErrOrStderr()), 0
	begun := progress.Wait(cmd.ErrOrStderr(), "scoring the points")
	f.options.OnPeel = func(peel analysis.Peel) {
		begun()
		peels++
		line.Update(func() string { return fmt.Sprintf("peel %d, radius %s", peels, data.Length(peel.Ball.Radius, 6)) })
	}
	peeling, err := analysis.Outliers(cmd.Context(), data.Points, f.options)
	begun()
	line.Clear()
	if errors.Is(err, geom.ErrNoHemisphere) || errors.Is(err, geom.ErrNoCone) {
		err = fmt.Errorf("%w, and they have no middle for an outlier to be far from", err)
	}
	if err != nil {
		return peeling, data.Explain(err)
	}
	for _, caveat := range report.OutlierCaveats(peeling, f.options.Method) {
		note(cmd, "%s", caveat)
	}
	return peeling, nil
}

package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/input"
)

type outliersFlags struct {
	file               fileFlags
	geometry           geometryFlags
	engine             engineFlag
	options            analysis.OutlierOptions
	scale, method      string
	cores              int
	json               bool
	scores, kept, plot string
}

func newOutliersCommand() *cobra.Command {
	f := outliersFlags{scale: "robust", method: "robust"}
	cmd := &cobra.Command{
		Use:   "outliers FILE",
		Short: "Peel contact points, and name the outliers",
		Long: `Find the smallest ball, remove the points that touch it, and repeat. Then name the
rows that lie far outside the rest, each with a score. Columns are put on one scale
first, so that units do not matter. FILE may be - for standard input.`,
		Example: `  netsim outliers readings.csv
  netsim outliers readings.csv --kept clean.csv --scores scores.csv
  netsim outliers readings.csv --divergence mahalanobis    # for correlated columns
  netsim outliers points.csv --method paper --scale none --engine network --plot peels.svg`,
		Args: atMostOneFile,
		RunE: f.run,
	}
	f.file.add(cmd)
	f.geometry.add(cmd)
	cmd.Flags().Lookup("matrix").Usage = "`file` with the matrix of mahalanobis (default: the inliers' inverse covariance)"
	addChoiceFlag(cmd, &f.scale, "scale", "robust divides each column by its spread; none takes it as it is", "robust", "none")
	addChoiceFlag(cmd, &f.method, "method", "robust names rows beyond a gap; paper names all that is peeled until the\nradius is steady", "robust", "paper")
	f.options.Steady, f.options.MaxPeels = analysis.DefaultSteady, analysis.DefaultMaxPeels
	addShareFlag(cmd, &f.options.Steady, "steady", "the paper's method stops when the radius falls by less than this share")
	addCountFlag(cmd, &f.options.MaxPeels, "max-peels", "find no more balls than this")
	f.engine.add(cmd)
	addCoresFlag(cmd, &f.cores)
	addJSONFlag(cmd, &f.json)
	addFileFlag(cmd, &f.scores, "scores", "", "write every row's score to this file", "csv")
	cmd.Flags().StringVar(&f.kept, "kept", "", "write the rows that are not outliers to this `file`, unchanged")
	addPlotFlag(cmd, &f.plot)
	return cmd
}

// check refuses flags that do not go together, and settles the options.
func (f *outliersFlags) check(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return usagef("outliers needs a FILE, or - for standard input")
	}
	if slices.Contains([]string{"gz", "zip", "zst", "bz2", "xz"}, extension(f.kept)) {
		return usagef("--kept is not compressed, so its name cannot end in .%s", extension(f.kept))
	}
	if f.scale == "none" {
		f.options.Scale = analysis.ScaleNone
	}
	f.options.Engine, f.file.KeepSource = f.engine.engine(), f.kept != ""
	if f.method == "paper" {
		f.options.Method = analysis.MethodPaper
		return f.geometry.check(cmd)
	}
	return cmp.Or(refuseFlags(cmd, "needs --method paper", "steady"), f.geometry.check(cmd))
}

func (f *outliersFlags) run(cmd *cobra.Command, args []string) error {
	if err := cmp.Or(f.check(cmd, args), useCores(f.cores)); err != nil {
		return err
	}
	files, err := openOutputs(cmd, args, "scores", "kept", "plot")
	if err != nil {
		return err
	}
	defer files.discard()
	data, err := f.load(cmd, args[0])
	if err != nil {
		return err
	}
	peeling, err := f.peel(cmd, data)
	if err != nil {
		return err
	}
	report := outlierReport{data, peeling, f}
	printed := report.print(cmd)
	if err := report.write(cmd.Context(), files); err != nil {
		return err
	}
	return cmp.Or(files.commit(), printed)
}

func (f *outliersFlags) load(cmd *cobra.Command, path string) (*dataset, error) {
	data, err := f.engine.read(cmd, &f.file, path)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(checkKeptName(f.kept, data.table.Format), f.geometry.apply(cmd, data)); err != nil {
		return nil, err
	}
	f.options.Divergence, f.options.Side = data.Options.Divergence, data.Options.Side
	switch {
	case f.scale == "none" || analysis.Scalable(f.options.Divergence):
	case data.onEarth():
		err = refuseFlags(cmd, "robust cannot go with longitude and latitude, which stay on the sphere; add --geo off", "scale")
	case f.geometry.matrix != "":
		err = refuseFlags(cmd, "robust cannot go with --matrix, which sets the scale", "scale")
	default:
		err = refuseFlags(cmd, "robust cannot go with --divergence "+f.options.Divergence.String()+", which has a scale of its own", "scale")
	}
	return data, err
}

// checkKeptName refuses a name for --kept that promises another format than the input's.
func checkKeptName(path string, format input.Format) error {
	promised, known := map[string]input.Format{
		"csv": input.Delimited, "tsv": input.Delimited, "npy": input.NumPy,
		"json": input.JSON, "jsonl": input.JSON, "ndjson": input.JSON, "geojson": input.JSON,
		"xlsx": "", "xls": "", "ods": "", "parquet": "",
	}[extension(path)]
	if known && promised != format {
		return usagef("--kept copies rows as they are, and the input is %s, so its name cannot end in .%s", format, extension(path))
	}
	return nil
}

func (f *outliersFlags) peel(cmd *cobra.Command, data *dataset) (analysis.Peeling, error) {
	progress, peels := newProgress(cmd), 0
	defer progress.clear()
	begun := showWait(cmd, "finding the first ball")
	defer begun()
	f.options.OnPeel = func(peel analysis.Peel) {
		begun()
		peels++
		progress.update(func() string { return fmt.Sprintf("peel %d, radius %s", peels, data.length(peel.Ball.Radius, 6)) })
	}
	peeling, err := analysis.Outliers(cmd.Context(), data.Points, f.options)
	if errors.Is(err, geom.ErrNoHemisphere) {
		err = fmt.Errorf("%w, and they have no middle for an outlier to be far from", err)
	}
	return peeling, data.explain(err)
}

package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/internal/experiment"
	"github.com/netsim/netsim/internal/flags"
	"github.com/netsim/netsim/internal/progress"
	"github.com/netsim/netsim/internal/report"
	"github.com/netsim/netsim/internal/text"
)

type estimateFlags struct {
	file    fileFlags
	engine  engineFlag
	options analysis.EstimateOptions
	step    float64
	seed    uint64
	json    bool
}

func newEstimateCommand() *cobra.Command {
	f := estimateFlags{options: analysis.EstimateOptions{Confidence: analysis.DefaultConfidence}}
	cmd := &cobra.Command{
		Use:   "estimate [FILE]",
		Short: "Estimate a uniform ball from a sample, or repeat Table 1",
		Long: `Estimate the ball that the points are a uniform sample of: the smallest ball,
and a radius corrected for bias, with a confidence interval from simulation. It
allows for rounded values, and says if the sample does not look uniform. FILE
may be - for standard input. Without one, repeat Datta and Parui's Table 1.`,
		Example: `  netsim estimate sample.csv
  netsim gen --n 200 --dim 3 | netsim estimate - --confidence 0.99
  netsim estimate --trials 6000`,
		Args: atMostOneFile,
		RunE: f.run,
	}
	f.file.add(cmd)
	flags.Share(cmd, &f.options.Confidence, "confidence", "confidence of the intervals, from 0.5 to "+text.Exact(analysis.MaxConfidence))
	flags.Count(cmd, &f.options.Trials, "trials", fmt.Sprintf(
		"simulated samples (default: up to 9999, by the size of FILE; %d a row of Table 1)", analysis.DefaultTableTrials))
	cmd.Flags().Var(flags.Value(&f.step, parseRounding, "step", ""),
		"rounding", "the step that the values were rounded to; 0 if they are exact (default: read from the values)")
	addSeedFlag(cmd, &f.seed)
	f.engine.add(cmd)
	flags.Cores(cmd)
	addJSONFlag(cmd, &f.json)
	return cmd
}

func parseRounding(typed string) (float64, error) {
	step, err := strconv.ParseFloat(typed, 64)
	if err != nil || !(step >= 0 && step <= math.MaxFloat64) {
		return 0, errors.New("it must be a number, at least 0")
	}
	return step, nil
}

func (f *estimateFlags) run(cmd *cobra.Command, args []string) error {
	line := progress.New(cmd.ErrOrStderr())
	f.options.Engine, f.options.Seed = f.engine.engine(), experiment.LibrarySeed(f.seed)
	f.options.OnProgress = func(done, trials int) {
		line.Update(func() string { return fmt.Sprintf("simulated %d of %d samples", done, trials) })
	}
	if len(args) == 0 {
		return f.runTable(cmd, line)
	}
	if err := f.options.Validate(); err != nil {
		return asUsage(err)
	}
	data, err := f.engine.read(cmd, &f.file, args[0])
	if err != nil {
		return err
	}
	if f.options.OnEarth = data.OnEarth(); cmd.Flags().Changed("rounding") {
		f.options.Steps = slices.Repeat([]float64{f.step}, data.Points.Dim())
	}
	estimate, err := analysis.EstimateBall(cmd.Context(), data.Points, f.options)
	if line.Clear(); err != nil {
		return data.Explain(err)
	}
	if f.json && !estimate.Uniformity.Plausible() { // the summary says so otherwise
		note(cmd, "the sample does not look like a uniform ball, so the corrected radius and the intervals do not apply")
	}
	return printResult(cmd, report.Estimate{Estimate: estimate, Data: data, Engine: f.engine.name, Seed: f.seed}, f.json)
}

// runTable repeats the paper's Table 1.
func (f *estimateFlags) runTable(cmd *cobra.Command, line *progress.Line) error {
	options := analysis.TableOptions{
		Engine: f.options.Engine, Trials: cmp.Or(f.options.Trials, analysis.DefaultTableTrials), Seed: f.options.Seed, OnProgress: f.options.OnProgress,
	}
	err := refuseFlags(cmd, "needs a FILE", "columns", "label", "skip-invalid", "geo", "sheet", "confidence", "rounding")
	if err := cmp.Or(err, asUsage(options.Validate())); err != nil {
		return err
	}
	rows, err := analysis.ErrorTable(cmd.Context(), options)
	if line.Clear(); err != nil {
		return err
	}
	return printResult(cmd, report.ErrorTable{Rows: rows, Engine: f.engine.name, Trials: options.Trials, Seed: f.seed}, f.json)
}

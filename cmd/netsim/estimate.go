package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/internal/text"
)

type estimateFlags struct {
	file    fileFlags
	engine  engineFlag
	options analysis.EstimateOptions
	seed    uint64
	cores   int
	json    bool
}

func newEstimateCommand() *cobra.Command {
	f := estimateFlags{options: analysis.EstimateOptions{Confidence: analysis.DefaultConfidence}}
	cmd := &cobra.Command{
		Use:   "estimate [FILE]",
		Short: "Estimate a uniform ball from a sample, or repeat the paper's Table 1",
		Long: `Estimate the ball that the points are a uniform sample of: the maximum-likelihood
centre and radius, and a radius corrected for bias, with a confidence interval from
simulation. It says so if the sample does not look uniform. FILE may be - for standard
input. Without one, repeat the experiment of Datta and Parui's Table 1.`,
		Example: `  netsim estimate sample.csv
  netsim gen --n 200 --dim 3 | netsim estimate - --confidence 0.99
  netsim estimate --trials 6000`,
		Args: atMostOneFile,
		RunE: f.run,
	}
	f.file.add(cmd)
	addShareFlag(cmd, &f.options.Confidence, "confidence", "confidence of the intervals, from 0.5 to "+text.Exact(analysis.MaxConfidence))
	addCountFlag(cmd, &f.options.Trials, "trials", fmt.Sprintf(
		"simulated samples (default: up to 9999, by the size of FILE; %d a row\nof Table 1)", analysis.DefaultTableTrials))
	addSeedFlag(cmd, &f.seed)
	f.engine.add(cmd)
	addCoresFlag(cmd, &f.cores)
	addJSONFlag(cmd, &f.json)
	return cmd
}

func (f *estimateFlags) run(cmd *cobra.Command, args []string) error {
	if err := useCores(f.cores); err != nil {
		return err
	}
	f.options.Engine, f.options.Seed = f.engine.engine(), librarySeed(f.seed)
	if len(args) == 0 {
		return f.runTable(cmd)
	}
	if err := f.options.Validate(); err != nil {
		return asUsage(err)
	}
	data, err := f.engine.read(cmd, &f.file, args[0])
	if err != nil {
		return err
	}
	progress := newProgress(cmd)
	f.options.OnEarth = data.onEarth()
	f.options.OnProgress = func(done, trials int) {
		progress.update(func() string { return fmt.Sprintf("simulated %d of %d samples", done, trials) })
	}
	estimate, err := analysis.EstimateBall(cmd.Context(), data.Points, f.options)
	progress.clear()
	if err != nil {
		return data.explain(err)
	}
	if !f.json {
		return f.summarize(data, estimate).print(cmd.OutOrStdout())
	}
	if !estimate.Uniformity.Plausible() {
		note(cmd, "the sample does not look like a uniform ball, so the corrected radius and the intervals do not apply")
	}
	return printJSON(cmd.OutOrStdout(), f.keys(data, estimate))
}

// telling is about the size at which the test of uniformity tells a square from a disc.
const telling = 200

func (f *estimateFlags) summarize(data *dataset, e analysis.Estimate) *summary {
	// Show three digits of the interval's width, however narrow that is.
	digits := text.Digits(e.Low, e.High-e.Low, 4)
	length := func(x float64) string { return data.length(x, digits) }
	sure := text.Number(100*e.Confidence, 6) + "%"
	s := new(summary)
	data.describe(s)
	f.engine.describe(s)
	s.blank()
	s.add("centre", "%s", data.center(e.Ball, digits))
	s.add("radius", "%s, by maximum likelihood; the true one is never smaller", length(e.Ball.Radius))
	if u := e.Uniformity; u.Plausible() {
		s.add("uniform", "no sign that it is not (p = %s)", text.Number(u.PValue, 2))
		if data.Points.Len() < telling {
			s.add("", "So few points could hide a bell curve or a box.")
		}
	} else {
		s.add("uniform", "no: the sample does not look like a uniform ball (p ≤ %s)", text.Number(max(u.PValue, 1e-12), 2))
		s.add("", "%s", explainDeparture(u.Departure))
		s.add("", "The figures below hold only for one that does.")
	}
	s.blank()
	s.add("corrected", "%s, the radius without its bias", length(e.Radius))
	s.add(sure+" interval", "%s to %s", length(e.Low), length(e.High))
	s.add("centre error", "at most %s, with %s confidence", data.length(e.CenterError, 3), sure)
	s.add("simulation", "%s, seed %d", text.Count(e.Trials, "sample"), f.seed)
	if e.Conservative {
		s.add("", "They were smaller than this one, so the intervals are wider than they need be.")
	}
	return s
}

func explainDeparture(departure analysis.Departure) string {
	return map[analysis.Departure]string{
		analysis.ThinRim:   "Too few points lie far out, as with a bell curve, a box or an outlier.",
		analysis.Hollow:    "Too many points lie far out, as on a ring or a shell.",
		analysis.Elongated: "It spreads more in some directions than in others.",
		analysis.Lopsided:  "Its mean is too far from its centre.",
		analysis.Regular:   "It is more even than a random sample, as a grid is.",
	}[departure]
}

type estimateJSON struct {
	ballJSON
	CorrectedRadius float64            `json:"corrected_radius"`
	Interval        [2]float64         `json:"interval"`
	CenterError     float64            `json:"center_error"`
	Confidence      float64            `json:"confidence"`
	Conservative    bool               `json:"conservative"`
	Trials          int                `json:"trials"`
	Seed            uint64             `json:"seed"`
	Uniform         bool               `json:"uniform"`
	PValue          float64            `json:"p_value"`
	Departure       analysis.Departure `json:"departure,omitempty"`
}

func (f *estimateFlags) keys(data *dataset, e analysis.Estimate) estimateJSON {
	return estimateJSON{
		ballJSON: data.ballJSON(e.Ball), CorrectedRadius: e.Radius, Interval: [2]float64{e.Low, e.High}, CenterError: e.CenterError,
		Confidence: e.Confidence, Conservative: e.Conservative, Trials: e.Trials, Seed: f.seed,
		Uniform: e.Uniformity.Plausible(), PValue: e.Uniformity.PValue, Departure: e.Uniformity.Departure,
	}
}

package report

import (
	"io"
	"slices"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/internal/source"
	"github.com/netsim/netsim/internal/text"
)

// Estimate is what a sample says about the ball that it was drawn from.
type Estimate struct {
	analysis.Estimate
	Data   *source.Dataset
	Engine string
	Seed   uint64
}

// Print writes the summary.
func (e Estimate) Print(w io.Writer) error {
	// Show three digits of the interval's width, however narrow that is.
	digits := text.Digits(e.Low, e.High-e.Low, 4)
	length := func(x float64) string { return e.Data.Length(x, digits) }
	sure := text.Number(100*e.Confidence, 6) + "%"
	s := new(Summary)
	e.Data.Describe(s)
	describeBallEngine(s, e.Engine)
	s.Blank()
	s.Add("centre", "%s", e.Data.Center(e.Ball, digits))
	// Rounding is worth a word only where it shows in these digits.
	rounded := e.Rounding > (e.High-e.Low)/1000
	if rounded {
		s.Add("radius", "%s, of the smallest ball around the points as they are given", length(e.Ball.Radius))
		s.Add("rounding", "to %s, which can move a radius by at most %s; the interval allows for that",
			e.steps(), e.Data.Length(e.Rounding, 2))
	} else {
		s.Add("radius", "%s, by maximum likelihood, which underestimates it", length(e.Ball.Radius))
	}
	e.describeUniformity(s)
	s.Blank()
	s.Add("corrected", "%s, without the bias of a finite sample", length(e.Radius))
	s.Add(sure+" interval", "%s to %s", length(e.Low), length(e.High))
	s.Add("centre error", "at most %s, with %s confidence", e.Data.Length(e.CenterError, 3), sure)
	s.Add("simulation", "%s, seed %d", text.Count(e.Trials, "sample"), e.Seed)
	if e.Conservative {
		s.Add("", "They were smaller than this one, so the intervals are wider than they need be.")
	}
	return s.Print(w)
}

func (e Estimate) steps() string {
	steps := text.Number(slices.Max(e.Steps), 3)
	if e.Data.OnEarth() {
		steps += "°"
	}
	if text.Number(slices.Min(e.Steps), 3) != text.Number(slices.Max(e.Steps), 3) {
		return steps + " or finer"
	}
	return steps
}

// tellingSample is about the size at which the test of uniformity tells a square from a disc.
const tellingSample = 200

func (e Estimate) describeUniformity(s *Summary) {
	u := e.Uniformity
	if u.Plausible() {
		s.Add("uniform", "no sign that it is not (p = %s)", text.Number(u.PValue, 2))
		if e.Data.Points.Len() < tellingSample {
			s.Add("", "So few points could hide a bell curve or a box.")
		}
		return
	}
	s.Add("uniform", "no: the sample does not look like a uniform ball (p ≤ %s)", text.Number(max(u.PValue, 1e-12), 2))
	s.Add("", "%s", map[analysis.Departure]string{
		analysis.ThinRim:   "Too few points lie far out, as with a bell, a box or an outlier.",
		analysis.Hollow:    "Too many points lie far out, as on a ring or a shell.",
		analysis.Elongated: "It spreads more in some directions than in others.",
		analysis.Lopsided:  "Its mean is too far from its centre.",
		analysis.Regular:   "It is more even than a random sample, as a grid is.",
	}[u.Departure])
	s.Add("", "The figures below hold only for a uniform ball.")
}

type estimateJSON struct {
	Ball
	CorrectedRadius float64            `json:"corrected_radius"`
	Interval        [2]float64         `json:"interval"`
	CenterError     float64            `json:"center_error"`
	RoundingSteps   []float64          `json:"rounding_steps"`
	RoundingError   float64            `json:"rounding_error"`
	Confidence      float64            `json:"confidence"`
	Conservative    bool               `json:"conservative"`
	Trials          int                `json:"trials"`
	Seed            uint64             `json:"seed"`
	Uniform         bool               `json:"uniform"`
	PValue          float64            `json:"p_value"`
	Departure       analysis.Departure `json:"departure,omitempty"`
}

// PrintJSON writes the result as one object.
func (e Estimate) PrintJSON(w io.Writer) error {
	return JSON(w, estimateJSON{
		Ball: BallOf(e.Data, e.Ball), CorrectedRadius: e.Radius, Interval: [2]float64{e.Low, e.High}, CenterError: e.CenterError,
		RoundingSteps: e.Steps, RoundingError: e.Rounding, Confidence: e.Confidence, Conservative: e.Conservative, Trials: e.Trials, Seed: e.Seed,
		Uniform: e.Uniformity.Plausible(), PValue: e.Uniformity.PValue, Departure: e.Uniformity.Departure,
	})
}

package report

import (
	"slices"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/internal/plot"
	"github.com/netsim/netsim/internal/text"
)

const (
	// MaxCurves is the most cells that a picture can tell apart.
	MaxCurves = 24
	// maxBands is the most whose quartiles can be shaded without hiding each other.
	maxBands = 6
)

// Charts overlays the cells' error curves. If they differ in how long they take, a second
// chart shows that against the first list.
func (r Sweep) Charts() []plot.Chart {
	varied, _ := r.Grid.Split()
	curves := plot.Chart{
		Title: "Error", Note: "Median of " + text.Count(min(len(r.Seeds), analysis.CurveSeeds), "seed"),
		XLabel: "cycle", YLabel: "radius / exact radius − 1", LogX: true, LogY: true,
	}
	shaded := len(r.Results) <= maxBands
	if shaded {
		curves.Note += ", with the quartiles shaded"
	}
	for _, result := range r.Results {
		series := plot.Series{Name: r.Grid.Describe(r.Cells[result.Cell].values, varied)}
		for _, point := range result.Curve {
			// An exact ball has no place on this axis, so it is drawn at the size of rounding.
			e := point.Error
			extend(&series, float64(point.Cycle), analysis.Quartiles{Median: max(e.Median, 1e-16), Q1: max(e.Q1, 1e-16), Q3: max(e.Q3, 1e-16)}, shaded)
		}
		curves.Series = append(curves.Series, series)
	}
	if len(varied) == 0 || !r.hasStopRule() && !r.takesSteps() {
		return []plot.Chart{curves}
	}
	return []plot.Chart{curves, r.lengths(varied)}
}

// lengths has a line for each combination of the other lists.
func (r Sweep) lengths(varied []int) plot.Chart {
	axis := r.Grid[varied[0]]
	chart := plot.Chart{Title: "Length of a run", Note: "Median, with the quartiles shaded", XLabel: axis.Flag, XNames: axis.Values, YLabel: "cycles", LogY: true}
	if r.takesSteps() {
		chart.YLabel = "steps of the competition"
	}
	for _, result := range r.Results {
		values, length := r.Cells[result.Cell].values, result.Steps // under RANKNET, one a cycle
		name := r.Grid.Describe(values, varied[1:])
		at := slices.IndexFunc(chart.Series, func(s plot.Series) bool { return s.Name == name })
		if at < 0 {
			at, chart.Series = len(chart.Series), append(chart.Series, plot.Series{Name: name})
		}
		for x, value := range axis.Values {
			if values[varied[0]] == value || values[varied[0]] == "" {
				extend(&chart.Series[at], float64(x), length, true)
			}
		}
	}
	return chart
}

func extend(s *plot.Series, x float64, y analysis.Quartiles, shaded bool) {
	if s.X, s.Y = append(s.X, x), append(s.Y, y.Median); shaded {
		s.Low, s.High = append(s.Low, y.Q1), append(s.High, y.Q3)
	}
}

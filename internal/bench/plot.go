package bench

import (
	"cmp"
	"io"
	"slices"

	"github.com/netsim/netsim/internal/plot"
)

// Plot draws the cycle time against each list that was varied, the speed-up against the
// cores, and the distribution of the cycles' times. At least one cell must have been measured.
func Plot(w io.Writer, format plot.Format, results Results) error {
	results = results.Measured()
	varied, _ := results.Lists()
	// The last list but the cores, which is the barrier if that varies, has a line for each value.
	others, lines := Without(varied, "cores"), ""
	if len(others) > 0 {
		lines = others[len(others)-1]
	}
	var charts []plot.Chart
	for _, list := range others {
		charts = append(charts, timeChart(results, list, Without([]string{lines, "cores"}, list)[0]))
	}
	if scaled := results.Where(func(r *Result) bool { return r.SpeedUp > 0 }); slices.ContainsFunc(scaled, func(r *Result) bool { return r.Cores > 1 }) {
		charts = append(charts, speedUpChart(scaled, lines))
	} else if slices.Contains(varied, "cores") {
		charts = append(charts, timeChart(results, "cores", lines))
	}
	return plot.Charts(w, format, append(charts, latencyChart(results, cmp.Or(lines, "cores")))...)
}

// slice returns the fullest set of results that differ only in the given lists, and of
// those the last. Its note names what is held fixed.
func slice(results Results, lists ...string) (chosen Results, note string) {
	groups := results.Where(func(r *Result) bool { return r.Value(lists[0]) != "" }).Groups(lists...)
	slices.Reverse(groups)
	chosen = slices.MaxFunc(groups, func(a, b Results) int { return len(a) - len(b) })
	varied, _ := results.Lists()
	return chosen, chosen[0].Describe(Without(varied, lists...))
}

// number is a cell's value from a list of numbers, or 0 for a list of words.
func (c Cell) number(list string) float64 {
	return float64(map[string]int{"n": c.N, "dim": c.Dim, "fan-in": c.FanIn, "cores": c.Cores}[list])
}

// addLines adds a line along one list for each value of another, with the median's
// interval as a band. y turns a result's seconds into the line's height.
func addLines(chart *plot.Chart, results Results, along, lines string, y func(r *Result, seconds float64) float64) {
	for _, line := range results.Groups(along) {
		slices.SortStableFunc(line, func(a, b *Result) int { return cmp.Compare(a.number(along), b.number(along)) })
		s := plot.Series{Name: cmp.Or(line[0].Describe([]string{lines}), line[len(line)-1].Describe([]string{lines}), "network")}
		for _, r := range line {
			x := r.number(along)
			if x == 0 {
				if !slices.Contains(chart.XNames, r.Value(along)) {
					chart.XNames = append(chart.XNames, r.Value(along))
				}
				x = float64(slices.Index(chart.XNames, r.Value(along)))
			}
			low, high := r.interval()
			s.X, s.Y = append(s.X, x), append(s.Y, y(r, r.Median))
			s.Low, s.High = append(s.Low, min(y(r, low), y(r, high))), append(s.High, max(y(r, low), y(r, high)))
		}
		chart.Series = append(chart.Series, s)
	}
}

func timeChart(results Results, list, lines string) plot.Chart {
	results, note := slice(results, list, lines)
	chart := plot.Chart{Title: "Cycle time by " + list, Note: note, XLabel: list, YLabel: "seconds", LogX: results[0].number(list) > 0, LogY: true}
	addLines(&chart, results, list, lines, func(_ *Result, seconds float64) float64 { return seconds })
	if list == "n" {
		last, _ := slice(results, list)
		addLines(&chart, last, list, "", func(r *Result, _ float64) float64 { return r.Floor })
		floor := &chart.Series[len(chart.Series)-1]
		floor.Name, floor.Dashed = "floor, "+last[0].Describe([]string{"cores"}), true
	}
	return chart
}

func speedUpChart(results Results, lines string) plot.Chart {
	results, note := slice(results, "cores", lines)
	chart := plot.Chart{Title: "Speed-up", Note: note, XLabel: "cores", YLabel: "times one core's speed"}
	addLines(&chart, results, "cores", lines, func(r *Result, seconds float64) float64 { return r.SpeedUp * r.Median / seconds })
	ideal := []float64{1, slices.Max(chart.Series[0].X)}
	chart.Series = append(chart.Series, plot.Series{Name: "ideal", X: ideal, Y: ideal, Dashed: true})
	return chart
}

func latencyChart(results Results, lines string) plot.Chart {
	results, note := slice(results, lines)
	chart := plot.Chart{Title: "Latency", Note: note, XLabel: "seconds", YLabel: "share of cycles this fast", LogX: true}
	for _, r := range results {
		cycles := slices.Concat(each(r.Repeats, func(f Figures) []float64 { return f.Percentiles })...)
		chart.Series = append(chart.Series, plot.Distribution(r.Describe([]string{lines}), cycles))
	}
	return chart
}

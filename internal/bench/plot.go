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
		if list == lines {
			charts = append(charts, timeChart(results, list, "cores"))
		} else {
			charts = append(charts, timeChart(results, list, lines))
		}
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

func timeChart(results Results, list, lines string) plot.Chart {
	results, note := slice(results, list, lines)
	chart := plot.Chart{Title: "Cycle time by " + list, Note: note, XLabel: list, YLabel: "seconds", LogX: results[0].number(list) > 0, LogY: true}
	series := func(name string, results Results, y func(*Result) float64) plot.Series {
		s := plot.Series{Name: name}
		for _, r := range sortedBy(results, list) {
			x := r.number(list)
			if !chart.LogX {
				if !slices.Contains(chart.XNames, r.Value(list)) {
					chart.XNames = append(chart.XNames, r.Value(list))
				}
				x = float64(slices.Index(chart.XNames, r.Value(list)))
			}
			s.X, s.Y = append(s.X, x), append(s.Y, y(r))
		}
		return s
	}
	groups := results.Groups(list)
	for _, line := range groups {
		s := series(line[0].Describe([]string{lines}), line, func(r *Result) float64 { return r.Median })
		for _, r := range sortedBy(line, list) {
			low, high := r.interval()
			s.Low, s.High = append(s.Low, low), append(s.High, high)
		}
		chart.Series = append(chart.Series, s)
	}
	last := groups[len(groups)-1]
	floor := series("floor", last, func(r *Result) float64 { return r.Floor })
	if floor.Dashed = true; lines == "cores" || lines == "n" {
		floor.Name += ", " + last[0].Describe([]string{lines})
	}
	chart.Series = append(chart.Series, floor)
	return chart
}

func sortedBy(results Results, list string) Results {
	return slices.SortedStableFunc(slices.Values(results), func(a, b *Result) int { return cmp.Compare(a.number(list), b.number(list)) })
}

func speedUpChart(results Results, lines string) plot.Chart {
	results, note := slice(results, "cores", lines)
	chart := plot.Chart{Title: "Speed-up", Note: note, XLabel: "cores", YLabel: "times one core's speed"}
	most := 1.0
	for _, line := range results.Groups("cores") {
		s := plot.Series{Name: cmp.Or(line[0].Describe([]string{lines}), "measured")}
		for _, r := range sortedBy(line, "cores") {
			low, high := r.interval()
			s.X, s.Y, most = append(s.X, float64(r.Cores)), append(s.Y, r.SpeedUp), max(most, float64(r.Cores))
			s.Low, s.High = append(s.Low, r.SpeedUp*r.Median/high), append(s.High, r.SpeedUp*r.Median/low)
		}
		chart.Series = append(chart.Series, s)
	}
	chart.Series = append(chart.Series, plot.Series{Name: "ideal", X: []float64{1, most}, Y: []float64{1, most}, Dashed: true})
	return chart
}

func latencyChart(results Results, lines string) plot.Chart {
	results, note := slice(results, lines)
	chart := plot.Chart{Title: "Latency", Note: note, XLabel: "seconds", YLabel: "share of cycles this fast", LogX: true}
	for _, r := range results {
		chart.Series = append(chart.Series, plot.Distribution(r.Describe([]string{lines}), r.latencies))
	}
	return chart
}

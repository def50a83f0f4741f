package main

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"slices"

	"github.com/netsim/netsim/internal/bench"
	"github.com/netsim/netsim/internal/bench/measure"
	"github.com/netsim/netsim/internal/plot"
	"github.com/netsim/netsim/network"
)

// plotBench draws the cycle time against n or, if that is fixed, against the dimension
// or the cores. The wirings share a chart, and each other setting has its own.
func plotBench(w io.Writer, path string, results []bench.Result) error {
	results = bench.Measured(results)
	if len(results) == 0 {
		return errors.New("no cell was measured, so there is nothing to plot")
	}
	varying, _ := benchKeys(results)
	axis := benchAxis(varying)
	titleKeys := slices.DeleteFunc(varying, func(key benchKey) bool { return key.name == axis.name || key.name == "wiring" })

	var charts []plot.Chart
	for _, group := range groupResults(results, func(r bench.Result) string { return describeCell(titleKeys, r.Cell) }) {
		chart := plot.Chart{
			Title: cmp.Or(describeCell(titleKeys, group[0].Cell), "One cycle"), XLabel: axis.label, YLabel: "seconds a cycle", LogX: true, LogY: true,
		}
		var paths []plot.Series
		for _, wired := range groupResults(group, askedWiring) {
			name := askedWiring(wired[0])
			chart.Series = append(chart.Series, axis.series(name, false, wired, func(r bench.Result) float64 { return r.Median }))
			paths = append(paths, axis.series("critical path, "+name, true, wired, func(r bench.Result) float64 { return r.CriticalPath }))
		}
		chart.Series = append(chart.Series,
			axis.series("floor", true, group, func(r bench.Result) float64 { return r.Floor }),
			axis.series("sequential", false, group, func(r bench.Result) float64 { return r.Sequential }))
		chart.Series = append(chart.Series, paths...)
		charts = append(charts, chart)
	}
	return plot.Charts(w, plot.Format(extension(path)), charts...)
}

// askedWiring keeps auto on one line, whatever it chose at each size.
func askedWiring(r bench.Result) string {
	if r.Auto && (r.FanIn == 0 || r.FanIn == network.DefaultFanIn) {
		return "auto"
	}
	return benchWiring(r.Cell)
}

// chartAxis is the setting along a chart's x axis.
type chartAxis struct {
	name, label string
	value       func(bench.Cell) int
}

func benchAxis(varying []benchKey) chartAxis {
	axes := []chartAxis{
		{"n", "points", func(c bench.Cell) int { return c.N }},
		{"dim", "dimension", func(c bench.Cell) int { return c.Dim }},
		{"cores", "cores", func(c bench.Cell) int { return c.Cores }},
	}
	for _, axis := range axes {
		if slices.ContainsFunc(varying, func(key benchKey) bool { return key.name == axis.name }) {
			return axis
		}
	}
	return axes[0]
}

// series takes the median where several results have the same x.
func (a chartAxis) series(name string, dashed bool, results []bench.Result, y func(bench.Result) float64) plot.Series {
	at := map[int][]float64{}
	for _, r := range results {
		at[a.value(r.Cell)] = append(at[a.value(r.Cell)], y(r))
	}
	series := plot.Series{Name: name, Dashed: dashed}
	for _, x := range slices.Sorted(maps.Keys(at)) {
		series.X, series.Y = append(series.X, float64(x)), append(series.Y, measure.Median(at[x]))
	}
	return series
}

// groupResults gathers results that have the same key, in the order of their first.
func groupResults(results []bench.Result, key func(bench.Result) string) (groups [][]bench.Result) {
	places := map[string]int{}
	for _, r := range results {
		place, known := places[key(r)]
		if !known {
			place, places[key(r)], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[place] = append(groups[place], r)
	}
	return groups
}

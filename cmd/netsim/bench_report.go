package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/netsim/netsim/internal/bench"
	"github.com/netsim/netsim/internal/bench/measure"
	"github.com/netsim/netsim/internal/text"
)

// benchKey is one of the settings that tell cells apart.
type benchKey struct {
	name  string
	value func(bench.Cell) string
}

// benchKeys divides the settings into those that differ among the results, and the rest.
func benchKeys(results []bench.Result) (varying, fixed []benchKey) {
	for _, key := range []benchKey{
		{"n", func(c bench.Cell) string { return text.Count(c.N, "") }},
		{"dim", func(c bench.Cell) string { return strconv.Itoa(c.Dim) }},
		{"divergence", func(c bench.Cell) string { return c.Divergence }},
		{"side", func(c bench.Cell) string { return c.Side }},
		{"rule", func(c bench.Cell) string { return c.Rule }},
		{"wiring", benchWiring},
		{"cores", func(c bench.Cell) string { return strconv.Itoa(c.Cores) }},
	} {
		if slices.ContainsFunc(results, func(r bench.Result) bool { return key.value(r.Cell) != key.value(results[0].Cell) }) {
			varying = append(varying, key)
		} else {
			fixed = append(fixed, key)
		}
	}
	return varying, fixed
}

func benchWiring(c bench.Cell) string {
	name := c.Wiring
	if c.FanIn > 0 {
		name += fmt.Sprint("/", c.FanIn)
	}
	if c.Auto {
		return "auto: " + name
	}
	return name
}

func describeCell(keys []benchKey, c bench.Cell) string {
	var parts []string
	for _, key := range keys {
		parts = append(parts, key.name+" "+key.value(c))
	}
	return strings.Join(parts, ", ")
}

func benchSummary(results []bench.Result) *summary {
	s := new(summary)
	if len(results) == 0 {
		return s
	}
	varying, fixed := benchKeys(results)
	s.add("machine", "%v", results[0].Machine)
	s.add("points", "generated %s, seed %d", results[0].Shape, results[0].Seed)
	if len(fixed) > 0 {
		s.add("every cell", "%s", describeCell(fixed, results[0].Cell))
	}
	if measured := bench.Measured(results); len(measured) > 0 {
		repeats := text.Count(measured[0].Count, "repeat")
		if fewest := measured[len(measured)-1].Count; fewest < measured[0].Count {
			repeats = fmt.Sprint(fewest, " or ", repeats) // after Ctrl-C
		}
		s.add("figures", "for one cycle; medians of %s", repeats)
	}

	s.blank()
	s.table(benchRows(results, varying, func(r bench.Result) []string {
		return append(durations(r.Median, r.P99, r.Distance, r.Rank, r.Update),
			text.Count(r.Messages, ""), text.Count(r.Comparisons, ""), measure.Figure(r.BytesPerNeuron/1000)+" kB")
	}, "median", "99%", "distance", "rank", "update", "messages", "comparisons", "a neuron"))
	if measured := bench.Measured(results); len(measured) > 0 {
		s.blank()
		s.table(benchRows(measured, varying, func(r bench.Result) []string {
			speedUp := "-"
			if r.SpeedUp > 0 && r.Cores > 1 {
				speedUp = fmt.Sprintf("%.2f", r.SpeedUp)
			}
			return slices.Concat(durations(r.Median), []string{speedUp, fmt.Sprintf("%.2f", r.OverFloor)},
				durations(r.Floor, r.Relay, r.Sequential, r.CriticalPath))
		}, "median", "speed-up", "× floor", "floor", "relay", "sequential", "critical path"))
	}

	s.blank()
	var reasons []string
	for _, r := range results {
		if r.Skipped != "" && !slices.Contains(reasons, r.Skipped) {
			reasons = append(reasons, r.Skipped)
			fmt.Fprintf(s, "Skipped: %s.\n", r.Skipped)
		}
	}
	for _, line := range bench.Explain(results) {
		fmt.Fprintln(s, line)
	}
	return s
}

func benchRows(results []bench.Result, keys []benchKey, figures func(bench.Result) []string, headings ...string) [][]string {
	rows := make([][]string, 1+len(results))
	for _, key := range keys {
		rows[0] = append(rows[0], key.name)
		for i, r := range results {
			rows[i+1] = append(rows[i+1], key.value(r.Cell))
		}
	}
	rows[0] = append(rows[0], headings...)
	for i, r := range results {
		// A short row would break the alignment of the columns beyond it.
		cells := append([]string{"skipped"}, slices.Repeat([]string{"-"}, len(headings)-1)...)
		if r.Figures != nil {
			cells = figures(r)
		}
		rows[i+1] = append(rows[i+1], cells...)
	}
	return rows
}

func durations(seconds ...float64) (cells []string) {
	for _, s := range seconds {
		cells = append(cells, measure.Duration(s))
	}
	return cells
}

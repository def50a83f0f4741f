package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/netsim/netsim/internal/bench"
	"github.com/netsim/netsim/internal/bench/measure"
	"github.com/netsim/netsim/internal/text"
)

// Bench writes a benchmark's results as text, json, csv or benchstat.
func Bench(w io.Writer, format string, results bench.Results) error {
	switch {
	case len(results) == 0:
		return nil
	case format == "text":
		return benchSummary(results).Print(w)
	case format == "benchstat":
		return bench.WriteBenchstat(w, results)
	}
	write := bench.Records[bench.Result](w, format)
	for _, r := range results {
		if err := write(*r); err != nil {
			return err
		}
	}
	return nil
}

func benchSummary(results bench.Results) *Summary {
	s, measured := new(Summary), results.Measured()
	varied, fixed := results.Lists()
	if len(measured) > 0 {
		s.benchAnswer(measured, varied)
		s.Blank()
		s.Add("machine", "%v", results[0].Machine)
		s.Add("every cell", "generated %s, seed %d, %s", results[0].Shape, results[0].Seed, measured[0].Describe(fixed))
		s.Add("figures", "for one cycle; medians of %s; ~ is within the noise", text.Count(measured[len(measured)-1].Count, "repeat"))
		s.benchTables(measured, varied)
		s.Blank()
		s.Say("The floor is 2n idle goroutines, each woken once. The critical path is what a cycle would cost with the paper's " +
			"processor for each neuron; here they take turns on the cores. The sequential solver wakes nobody.")
	}
	for rest := results.Where(func(r *bench.Result) bool { return r.Skipped != "" }); len(rest) > 0; {
		reason := rest[0].Skipped
		_, shared := rest.Where(func(r *bench.Result) bool { return r.Skipped == reason }).Lists()
		s.Add("skipped", "%s: %s", cmp.Or(rest[0].Describe(bench.Without(shared, fixed...)), "some cells"), reason)
		rest = rest.Where(func(r *bench.Result) bool { return r.Skipped != reason })
	}
	return s
}

func (s *Summary) benchTables(results bench.Results, lists []string) {
	d := measure.Duration
	s.benchTable(results, lists, "median,spread,99%,slowest,speed-up,× floor", func(r *bench.Result) []string {
		spread, speedUp := "-", "-"
		if r.Count > 1 {
			spread = fmt.Sprintf("±%.0f%%", 100*r.Spread)
		}
		if r.WithinNoise {
			speedUp = "~"
		} else if r.SpeedUp > 0 && r.Cores > 1 {
			speedUp = fmt.Sprintf("%.2f", r.SpeedUp)
		}
		return []string{d(r.Median), spread, d(r.P99), d(r.Max), speedUp, fmt.Sprintf("%.2f", r.OverFloor)}
	})
	s.benchTable(results, lists, "distance,rank,update,steps,a neuron", func(r *bench.Result) []string {
		return []string{d(r.Distance), d(r.Rank), d(r.Update), measure.Figure(r.Steps), measure.Figure(r.BytesPerNeuron/1000) + " kB"}
	})
	s.benchTable(firstOfEach(results, "barrier"), bench.Without(lists, "barrier"), "floor,idle relay,sequential,critical path", func(r *bench.Result) []string {
		return []string{d(r.Floor), d(r.Relay), d(r.Sequential), d(r.CriticalPath)}
	})
	s.benchTable(firstOfEach(results, "barrier", "cores"), bench.Without(lists, "barrier", "cores"), "wired as,messages a step,comparisons a step", func(r *bench.Result) []string {
		return []string{strings.TrimSuffix(fmt.Sprint(r.Wiring, "/", r.FanIn), "/0"), text.Count(r.Messages, ""), text.Count(r.Comparisons, "")}
	})
}

// firstOfEach stands for results whose figures do not depend on the given lists.
func firstOfEach(results bench.Results, lists ...string) (firsts bench.Results) {
	for _, group := range results.Groups(lists...) {
		firsts = append(firsts, group[0])
	}
	return firsts
}

// benchTable has a column for each list. While it is too wide, the first list becomes a
// title, over a table for each of its values.
func (s *Summary) benchTable(results bench.Results, lists []string, headings string, figures func(*bench.Result) []string) {
	all, _ := results.Lists()
	for titles := 0; ; titles++ {
		var tables Summary
		for _, group := range results.Groups(bench.Without(all, lists[:titles]...)...) {
			rows := [][]string{slices.Concat(lists[titles:], strings.Split(headings, ","))}
			for _, r := range group {
				var row []string
				for _, list := range lists[titles:] {
					row = append(row, cmp.Or(r.Value(list), "-"))
				}
				rows = append(rows, append(row, figures(r)...))
			}
			if tables.Blank(); titles > 0 {
				tables.Say("%s", group[0].Describe(lists[:titles]))
			}
			tables.Table(rows)
		}
		tooWide := func(line string) bool { return utf8.RuneCountInString(line) > text.Width }
		if titles == len(lists) || !slices.ContainsFunc(strings.Split(tables.String(), "\n"), tooWide) {
			s.Write(tables.Bytes())
			return
		}
	}
}

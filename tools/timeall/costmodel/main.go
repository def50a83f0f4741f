// Costmodel fits a model of a cycle's time to the output of netsim bench --json, checks
// it against each cell, and prints what it predicts for more cores, as Markdown:
//
//	netsim bench --n 1e3,3e3,1e4,3e4 --dim 2,153 --wiring bus,tree --json > cycles.jsonl
//	go run ./tools/timeall/costmodel < cycles.jsonl
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"slices"

	"github.com/netsim/netsim/internal/bench"
	"github.com/netsim/netsim/internal/bench/measure"
	"github.com/netsim/netsim/internal/text"
)

func main() {
	cores := flag.Int("cores", 64, "predict for this many cores")
	flag.Parse()
	results, err := []bench.Result(nil), errors.New("it reads standard input, and -cores must be at least 1")
	if flag.NArg() == 0 && *cores >= 1 {
		results, err = read(os.Stdin)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "costmodel:", err)
		os.Exit(1)
	}
	report(os.Stdout, results, *cores)
}

// leastCells is more than the model has constants.
const leastCells = 8

func read(in io.Reader) (results []bench.Result, err error) {
	for lines, line := json.NewDecoder(in), 1; lines.More(); line++ {
		var r bench.Result
		if err := lines.Decode(&r); err != nil {
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
		results = append(results, r)
	}
	results = slices.DeleteFunc(results, func(r bench.Result) bool { return r.Figures == nil })
	if len(results) < leastCells {
		return nil, fmt.Errorf("there are %d measured cells, and a fit needs %d", len(results), leastCells)
	}
	first := results[0]
	for _, r := range results {
		if r.Machine != first.Machine || r.Divergence != first.Divergence || r.Side != first.Side || r.Rule != first.Rule ||
			r.Barrier != first.Barrier || r.Steps > 1 {
			return nil, errors.New("a model is for one machine, divergence, side, rule and barrier, with RANKNET")
		}
		if r.Median <= 0 || r.Cores < 1 || r.Cores > r.CPUs {
			return nil, errors.New("each cell needs a time above 0, and no more cores than the machine has")
		}
	}
	if !slices.ContainsFunc(results, func(r bench.Result) bool { return r.Cores != first.Cores }) {
		return nil, errors.New("a fit needs at least two numbers of cores")
	}
	return results, nil
}

func report(w io.Writer, results []bench.Result, cores int) {
	m := fit(results)
	fmt.Fprintf(w, "%v. For g goroutines, n points, dimension d and p cores in use:\n\n", results[0].Machine)
	fmt.Fprintf(w, "    cycle = %.2f·g·wake + (%.2f·g·wake + max(g − %.0f, 0)·miss + n·d·coordinate\n", m.serial, 1-m.serial, m.cached)
	fmt.Fprint(w, "            + comparisons·limiter + a mesh's n²·message) / p\n\n")
	for term, name := range termNames() {
		if m.costs[term] == 0 {
			fmt.Fprintf(w, "- %s: not shown by these cells\n", name)
		} else {
			fmt.Fprintf(w, "- %s: %s ns\n", name, measure.Figure(1e9*m.costs[term]))
		}
	}

	fmt.Fprintf(w, "\n| n | d | Wiring | Cores | Measured | Model | Error, left out of the fit | Predicted for %d cores |\n", cores)
	fmt.Fprintln(w, "| --: | --: | --- | --: | --: | --: | --: | --: |")
	var misses []float64
	for i, r := range results {
		miss := 100 * (fit(slices.Concat(results[:i], results[i+1:])).predict(r)/r.Median - 1)
		misses = append(misses, math.Abs(miss))
		many := r
		many.Cores = cores
		fmt.Fprintf(w, "| %s | %d | %s | %d | %s | %s | %+.0f%% | %s |\n", text.Count(r.N, ""), r.Dim, r.Wiring, r.Cores,
			measure.Duration(r.Median), measure.Duration(m.predict(r)), miss, measure.Duration(m.predict(many)))
	}
	fmt.Fprintf(w, "\nFitted without a cell, the model misses it by %.0f%% in the median, and %.0f%% at worst.\n", measure.Median(misses), slices.Max(misses))
	fmt.Fprintln(w, "The last column is a prediction. It assumes that memory and Go's scheduler keep up with the cores.")
}

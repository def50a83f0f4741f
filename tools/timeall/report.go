package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/netsim/netsim/internal/bench/measure"
	"github.com/netsim/netsim/internal/text"
)

// distance is how many floors the row takes, at its usual or its large size, whichever is worse.
func (r row) distance() (worst float64) {
	for i := min(1, len(r.seconds)-1); i < len(r.seconds); i++ {
		worst = max(worst, r.seconds[i]/r.least[i])
	}
	return worst
}

// growth returns how much longer the large size takes than the usual, and how much
// more work the job needs.
func (r row) growth() (took, needs float64) {
	if r.quadratic {
		return r.seconds[2] / r.seconds[1], 100
	}
	return r.seconds[2] / r.seconds[1], 10
}

func (r row) excessGrowth() float64 {
	took, needs := r.growth()
	return took / needs
}

func report(out io.Writer, rows []row, seed uint64) {
	fmt.Fprintf(out, "%v. Seed %d.\n", measure.ThisMachine(), seed)
	fmt.Fprintf(out, "The small size is %d, and the large is ten times the usual. In brackets, the time over the floor's.\n", smallSize)
	fmt.Fprintln(out, "A pass measures every point from one centre, on one core. The wake floor starts 2n idle goroutines, and")
	fmt.Fprintln(out, "wakes them once a cycle. The floor of a command adds starting an empty Go program, and reading the input's bytes.")

	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "\nBy distance from the floor or peer, at the usual or the large size\n\ntask\tusual size\tsmall\tusual\tlarge\tfloor or peer")
	for _, r := range worstFirst(rows, row.distance) {
		cells := []string{r.name(), "-", "-", "-", "-", r.floor}
		if r.usual > 0 {
			cells[1] = text.Count(r.usual, "")
		}
		for i, seconds := range r.seconds {
			cells[2+i] = fmt.Sprintf("%s (%s)", measure.Duration(seconds), measure.Figure(seconds/r.least[i]))
		}
		fmt.Fprintln(w, strings.Join(cells, "\t"))
	}

	sized := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return len(r.seconds) == 1 })
	if len(sized) > 0 {
		fmt.Fprintln(w, "\nBy growth from the usual size to the large, over what the job needs\n\ntask\tgrew\tthe job grew\tthe floor grew")
	}
	for _, r := range worstFirst(sized, row.excessGrowth) {
		took, needs := r.growth()
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", r.name(), measure.Figure(took), measure.Figure(needs), measure.Figure(r.least[2]/r.least[1]))
	}
	_ = w.Flush() // to standard output, where a failure has no one to tell
}

func worstFirst(rows []row, badness func(row) float64) []row {
	return slices.SortedStableFunc(slices.Values(rows), func(a, b row) int { return cmp.Compare(badness(b), badness(a)) })
}

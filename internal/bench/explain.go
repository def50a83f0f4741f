package bench

import (
	"fmt"
	"slices"

	"github.com/netsim/netsim/internal/bench/measure"
	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/network"
)

// Explain says what the results mean, in a few lines of plain words.
func Explain(results []Result) []string {
	measured := Measured(results)
	if len(measured) == 0 {
		return nil
	}
	return slices.Concat(explainPath(measured), explainFloor(measured), explainSequential(measured), explainCores(measured))
}

func explainPath(results []Result) []string {
	return []string{
		"The paper gives each neuron a processor. A cycle would then cost the critical path, one neuron's",
		fmt.Sprintf("  work in each phase: %s. Here the neurons take turns on the cores, and it costs %s.",
			span(results, measure.Duration, func(r Result) float64 { return r.CriticalPath }),
			span(results, measure.Duration, func(r Result) float64 { return r.Median })),
	}
}

func explainFloor(results []Result) []string {
	lines := []string{"The floor is 2n idle goroutines, each woken once by a central loop. A cycle costs this many floors:"}
	spans := ""
	for _, wiring := range []network.Wiring{network.Tree, network.Bus, network.Mesh} {
		if cells := where(results, func(r Result) bool { return r.Wiring == wiring.String() }); len(cells) > 0 {
			spans += fmt.Sprintf(", %v %s", wiring, span(cells, measure.Figure, func(r Result) float64 { return r.OverFloor }))
		}
	}
	lines = append(lines, " "+spans[1:]+". A bus makes n² comparisons, and a mesh n² messages too.")
	if below := where(results, func(r Result) bool { return r.Median < r.Floor }); len(below) > 0 {
		lines = append(lines,
			fmt.Sprintf("The network beats that floor in %s, because each core ticks its own share of the neurons, with no", text.Count(len(below), "cell")),
			"  central loop. The relay is what that costs alone.")
	}
	return lines
}

func explainSequential(results []Result) (lines []string) {
	if won := where(results, func(r Result) bool { return r.Sequential <= r.Median }); len(won) > 0 {
		lines = append(lines,
			fmt.Sprintf("The sequential solver wins in %d of %s, by %s times. It spends %s on a point;",
				len(won), text.Count(len(results), "cell"),
				span(won, measure.Figure, func(r Result) float64 { return ratio(r.Median, r.Sequential) }),
				span(won, nanoseconds, func(r Result) float64 { return r.Sequential / float64(r.N) })),
			fmt.Sprintf("  the network spends %s just to wake the point's two neurons, which then compare distances.",
				span(won, nanoseconds, func(r Result) float64 { return r.Relay / float64(r.N) })))
	}
	if lost := where(results, func(r Result) bool { return r.Sequential > r.Median }); len(lost) > 0 {
		return append(lines,
			fmt.Sprintf("The network beats the sequential solver in %s, at dimension %s. There a distance", text.Count(len(lost), "cell"),
				span(lost, measure.Figure, func(r Result) float64 { return float64(r.Dim) })),
			"  costs more than a wake, and the cores share the distances.")
	}
	return append(lines, "  The network can win only where a distance costs more than a wake: a high --dim, on several cores.")
}

func explainCores(results []Result) []string {
	several := where(results, func(r Result) bool { return r.Cores > 1 && r.SpeedUp > 0 })
	if len(several) == 0 {
		return nil
	}
	return []string{
		fmt.Sprintf("More cores give %s times the speed of one. They pay only where a phase is long enough to be",
			span(several, measure.Figure, func(r Result) float64 { return r.SpeedUp })),
		"  worth waking another core for.",
	}
}

func where(results []Result, keep func(Result) bool) []Result {
	return slices.DeleteFunc(slices.Clone(results), func(r Result) bool { return !keep(r) })
}

// span writes the least and the greatest value of the results.
func span(results []Result, write func(float64) string, value func(Result) float64) string {
	values := each(results, value)
	least, greatest := write(slices.Min(values)), write(slices.Max(values))
	if least == greatest {
		return least
	}
	return least + " to " + greatest
}

// nanoseconds keeps the fractions that a time.Duration would lose.
func nanoseconds(seconds float64) string { return measure.Figure(1e9*seconds) + " ns" }

package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/netsim/netsim/internal/bench"
	"github.com/netsim/netsim/internal/bench/measure"
	"github.com/netsim/netsim/internal/text"
)

// BenchWarning says why the results cannot be trusted, or is empty.
func BenchWarning(results bench.Results) string {
	busy := results.Busy()
	if len(busy) == 0 {
		return ""
	}
	return fmt.Sprintf("this machine was too busy to trust the figures: in %d of %s, other work took %s of the cores' time",
		len(busy), text.Count(len(results.Measured()), "cell"),
		span(busy, func(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }, func(r *bench.Result) float64 { return r.Busy }))
}

// benchAnswer says, for each network, which barrier was fastest and what more cores gave it.
func (s *Summary) benchAnswer(results bench.Results, varied []string) {
	if warning := BenchWarning(results); warning != "" {
		s.Say("Warning: %s.", warning)
	}
	for _, group := range results.Groups("barrier", "cores") {
		ranked := slices.SortedStableFunc(slices.Values(group), func(a, b *bench.Result) int { return cmp.Compare(a.Median, b.Median) })
		name := group[0].Describe(bench.Without(varied, "barrier", "cores"))
		s.Say("%s: %s%s", cmp.Or(name, group[0].Describe([]string{"n"})), fastestBarrier(ranked), gainFromCores(ranked))
	}
	if len(results.Groups("barrier", "cores")) < len(results) && results[len(results)-1].Count < bench.LeastRepeats {
		s.Say("It takes --count %d or more to tell a difference from noise.", bench.LeastRepeats)
	}
}

// fastestBarrier judges each barrier by the number of cores that suits it best.
func fastestBarrier(ranked bench.Results) string {
	best, rivals := ranked[0], firstOfEach(ranked, "cores")[1:]
	cost := fmt.Sprintf("%s a cycle on %s", measure.Duration(best.Median), text.Count(best.Cores, "core"))
	if len(rivals) == 0 {
		return fmt.Sprintf("%s takes %s.", best.Barrier, cost)
	}
	var tied []string
	for _, r := range rivals {
		if !best.Differs(r) {
			tied = append(tied, r.Barrier)
		}
	}
	if len(tied) > 0 {
		return fmt.Sprintf("%s takes %s, within the noise of %s.", best.Barrier, cost, strings.Join(tied, ", "))
	}
	return fmt.Sprintf("%s is fastest, at %s; %s is next, at %s.", best.Barrier, cost, rivals[0].Barrier, measure.Duration(rivals[0].Median))
}

func gainFromCores(ranked bench.Results) string {
	most := slices.MaxFunc(ranked.Groups("cores")[0], func(a, b *bench.Result) int { return a.Cores - b.Cores })
	switch {
	case most.Cores == 1 || most.SpeedUp == 0:
		return ""
	case most.WithinNoise:
		return fmt.Sprintf(" %d cores make no difference beyond the noise.", most.Cores)
	case most.SpeedUp < 1:
		return fmt.Sprintf(" %d cores make it %.2f times slower than one.", most.Cores, 1/most.SpeedUp)
	}
	return fmt.Sprintf(" %d cores make it %.2f times as fast as one.", most.Cores, most.SpeedUp)
}

// benchMeaning sets the figures beside the paper's claim, and beside a plain loop.
func (s *Summary) benchMeaning(results bench.Results) {
	s.Say("The floor is 2n idle goroutines, each woken once through a channel. With the paper's processor for each neuron, "+
		"a cycle would cost the critical path: %s. Here the neurons take turns on the cores, and it costs %s. "+
		"The sequential solver wakes nobody, and its cycle costs %s.",
		span(results, measure.Duration, func(r *bench.Result) float64 { return r.CriticalPath }),
		span(results, measure.Duration, func(r *bench.Result) float64 { return r.Median }),
		span(results, measure.Duration, func(r *bench.Result) float64 { return r.Sequential }))
}

// span writes the least and the greatest value of the results.
func span(results bench.Results, write func(float64) string, value func(*bench.Result) float64) string {
	order := func(a, b *bench.Result) int { return cmp.Compare(value(a), value(b)) }
	ends := []string{write(value(slices.MinFunc(results, order))), write(value(slices.MaxFunc(results, order)))}
	return strings.Join(slices.Compact(ends), " to ")
}

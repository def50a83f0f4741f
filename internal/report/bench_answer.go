package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/netsim/netsim/internal/bench"
	"github.com/netsim/netsim/internal/bench/measure"
	"github.com/netsim/netsim/internal/text"
)

// BenchWarning says why the results cannot be trusted, or is empty.
func BenchWarning(results bench.Results) string {
	busy := results.Measured().Where(func(r *bench.Result) bool { return r.Busy > 0.1 })
	if len(busy) == 0 {
		return ""
	}
	worst := slices.MaxFunc(busy, func(a, b *bench.Result) int { return cmp.Compare(a.Busy, b.Busy) })
	return fmt.Sprintf("this machine was too busy to trust the figures: in %d of %s, other work took up to %.0f%% of the cores' time",
		len(busy), text.Count(len(results.Measured()), "cell"), 100*worst.Busy)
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
	if tied := slices.IndexFunc(rivals, func(r *bench.Result) bool { return !best.Differs(r) }); tied >= 0 {
		return fmt.Sprintf("%s takes %s, within the noise of %s.", best.Barrier, cost, rivals[tied].Barrier)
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
		return fmt.Sprintf(" %d cores make %s %.2f times slower than one.", most.Cores, most.Barrier, 1/most.SpeedUp)
	}
	return fmt.Sprintf(" %d cores make %s %.2f times as fast as one.", most.Cores, most.Barrier, most.SpeedUp)
}

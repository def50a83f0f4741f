package bench

import (
	"context"
	"runtime"
	"slices"
	"time"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/bench/measure"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

// Sample is one timed cycle.
type Sample struct {
	Seconds  float64 `json:"seconds"`
	Distance float64 `json:"distance_seconds"`
	Rank     float64 `json:"rank_seconds"`
	Update   float64 `json:"update_seconds"`
	Steps    int     `json:"steps"`
}

// maxSamples ends a trial early, to bound its memory.
const maxSamples = 1_000_000

// timeNetwork builds one network, warms it up, and adds the time of each cycle.
//
// Under the paper's rule a network runs on for as long as needed. The corrective rule
// has nothing to do once it has converged, so its network ends there. MAXNET slows as W
// converges, so it is timed over the same few cycles, however fast the cell is.
func (o *outcome) timeNetwork(ctx context.Context, points geom.Points, config network.Config, limit time.Duration) error {
	var sample Sample
	phases := map[string]*float64{"distance": &sample.Distance, "rank": &sample.Rank, "update": &sample.Update}
	config.OnPhase = func(e network.PhaseEvent) error {
		*phases[e.Phase], sample.Steps = e.Elapsed.Seconds(), max(sample.Steps, e.Steps)
		return nil
	}
	runtime.GC()
	before := bytesInUse()
	net, err := network.New(ctx, points, config)
	if err != nil {
		return err
	}
	defer net.Close()
	runtime.GC() // now, so that no cycle pays for the building

	endless, warmUp := config.Rule != solver.Corrective, limit/5
	if !config.UsesRankNet() {
		limit = 0
	}
	if !endless || limit == 0 {
		warmUp = 0
	}
	if err := repeatFor(ctx, warmUp, warmUps, func() error { return net.Step(ctx) }); err != nil {
		return err
	}
	if f := &o.Figures; f.Goroutines == 0 { // by now each stack is as large as a cycle needs
		f.Goroutines = config.Goroutines(points.Len())
		f.BytesPerNeuron = max(bytesInUse()-before, 0) / float64(f.Goroutines)
		f.Messages, f.Comparisons = net.Traffic()
	}
	for i, began := 0, time.Now(); (i < leastCycles || time.Since(began) < limit) && len(o.Samples) < maxSamples; i++ {
		sample = Sample{}
		start := time.Now()
		if err := net.Step(ctx); err != nil {
			return err
		}
		sample.Seconds = time.Since(start).Seconds()
		if o.Samples = append(o.Samples, sample); !endless && net.Stopped() != solver.Running {
			break
		}
	}
	return nil
}

// takeMedians fills in the figures that the samples give.
func (o *outcome) takeMedians() {
	f, n := &o.Figures, len(o.Samples)
	median := func(of func(Sample) float64) float64 { return measure.Median(each(o.Samples, of)) }
	f.Distance = median(func(s Sample) float64 { return s.Distance })
	f.Rank = median(func(s Sample) float64 { return s.Rank })
	f.Update = median(func(s Sample) float64 { return s.Update })
	f.Steps = median(func(s Sample) float64 { return float64(s.Steps) })
	seconds := each(o.Samples, func(s Sample) float64 { return s.Seconds })
	slices.Sort(seconds)
	f.Cycles, f.Median, f.P99, f.Max = n, measure.Median(seconds), seconds[(99*n-1)/100], seconds[n-1]
	for percent := 1; percent <= 100; percent++ {
		f.Percentiles = append(f.Percentiles, seconds[(percent*n-1)/100])
	}
}

func bytesInUse() float64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc + stats.StackInuse)
}

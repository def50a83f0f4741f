package bench

import (
	"context"
	"runtime"
	"time"

	"github.com/netsim/netsim/geom"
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
// has nothing to do once it has converged, so its network ends there.
func (o *outcome) timeNetwork(ctx context.Context, points geom.Points, config network.Config, limit time.Duration) error {
	var sample Sample
	config.OnPhase = func(e network.PhaseEvent) error {
		switch e.Phase {
		case "distance":
			sample.Distance = e.Elapsed.Seconds()
		case "rank":
			sample.Rank, sample.Steps = e.Elapsed.Seconds(), e.Steps
		default:
			sample.Update = e.Elapsed.Seconds()
		}
		return nil
	}
	before := liveBytes()
	net, err := network.New(ctx, points, config)
	if err != nil {
		return err
	}
	defer net.Close()
	runtime.GC() // now, so that no cycle pays for the building

	endless, warmUp := config.Rule != solver.Corrective, time.Duration(0)
	if endless {
		warmUp = limit / 5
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

func (o *outcome) meanSteps() (steps float64) {
	for _, s := range o.Samples {
		steps += float64(s.Steps)
	}
	return steps / float64(len(o.Samples))
}

func liveBytes() float64 {
	runtime.GC()
	return bytesInUse()
}

func bytesInUse() float64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc + stats.StackInuse)
}

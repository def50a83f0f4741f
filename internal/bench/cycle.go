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

// cycleTimer gathers the seconds of each cycle, and of its phases.
type cycleTimer struct {
	figures                        Figures
	cycles, distance, rank, update []float64
	warm                           bool
}

// timeNetwork times a network's cycles one by one.
//
// Under the paper's rule every cycle does the same work, so one network runs on for
// as long as needed. The corrective rule has nothing to do once it has converged, so
// it is timed over whole runs, each with a new network.
func timeNetwork(ctx context.Context, points geom.Points, config network.Config, limit time.Duration) (Figures, error) {
	var t cycleTimer
	config.OnPhase = t.onPhase
	if err := repeatFor(ctx, limit, 1, func() error { return t.run(ctx, points, config, limit) }); err != nil {
		return Figures{}, err
	}
	f := t.figures
	f.Cycles, f.Median, f.P99 = len(t.cycles), measure.Median(t.cycles), percentile99(t.cycles)
	f.Distance, f.Rank, f.Update = measure.Median(t.distance), measure.Median(t.rank), measure.Median(t.update)
	return f, nil
}

// run builds one network, warms it up, and times it.
func (t *cycleTimer) run(ctx context.Context, points geom.Points, config network.Config, limit time.Duration) error {
	runtime.GC()
	before := bytesInUse()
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
	t.warm = false
	if err := repeatFor(ctx, warmUp, warmUps, func() error { return net.Step(ctx) }); err != nil {
		return err
	}
	t.warm = true
	if f := &t.figures; f.Goroutines == 0 {
		grown := bytesInUse() - before // by now each stack is as large as a cycle needs
		result, err := net.Result()
		if err != nil {
			return err
		}
		f.Goroutines, f.BytesPerNeuron = result.Goroutines, max(grown, 0)/float64(result.Goroutines)
		f.Messages, f.Comparisons = net.Traffic()
	}

	for i, began := 0, time.Now(); i < leastCycles || time.Since(began) < limit; i++ {
		start := time.Now()
		if err := net.Step(ctx); err != nil {
			return err
		}
		t.cycles = append(t.cycles, time.Since(start).Seconds())
		if !endless && net.Stopped() != solver.Running {
			break
		}
	}
	return nil
}

func (t *cycleTimer) onPhase(event network.PhaseEvent) error {
	switch seconds := event.Elapsed.Seconds(); {
	case !t.warm:
	case event.Phase == "distance":
		t.distance = append(t.distance, seconds)
	case event.Phase == "rank":
		t.rank = append(t.rank, seconds)
	default:
		t.update = append(t.update, seconds)
	}
	return nil
}

func bytesInUse() float64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc + stats.StackInuse)
}

// percentile99 returns the least value that 99% of them do not exceed.
func percentile99(values []float64) float64 {
	return slices.Sorted(slices.Values(values))[(99*len(values)+99)/100-1]
}

package bench

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/bench/measure"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/neuron"
	"github.com/netsim/netsim/solver"
)

// BenchmarkCycle sets each barrier's cycle against the floor's.
func BenchmarkCycle(b *testing.B) {
	for _, n := range []int{1000, 10_000, 100_000} {
		for _, name := range []string{"relay", "central", "broadcast", "handoff"} {
			onCores(b, fmt.Sprintf("n=%d/barrier=%s", n, name), func(b *testing.B) {
				barrier, err := network.ParseBarrier(name)
				require.NoError(b, err)
				cycle := startNetwork(b, n, 2, network.Config{Barrier: barrier})
				floor, stop := startFloor(n) // while the network lives, so that it gets goroutines of its own
				defer stop()
				compare(b, cycle, floor, "floor")
			})
		}
	}
}

// BenchmarkDefects sets an imperfect cycle against a perfect one. The aim is at most 1.3.
func BenchmarkDefects(b *testing.B) {
	kills := []solver.Kill{{Points: []int{3, 500}, Cycle: 1}}
	all := []neuron.Defect{neuron.Noise(0.01), neuron.Bits(8), neuron.Loss(0.1)}
	for _, c := range []struct {
		name string
		solver.Settings
	}{
		{"noise", solver.Settings{Defects: all[:1]}}, {"bits", solver.Settings{Defects: all[1:2]}}, {"loss", solver.Settings{Defects: all[2:]}},
		{"delay", solver.Settings{Delay: 5}}, {"kill", solver.Settings{Kills: kills}}, {"drift", solver.Settings{Drift: 1e-4}},
		{"all", solver.Settings{Defects: all, Delay: 5, Kills: kills, Drift: 1e-4}},
	} {
		onCores(b, c.name, func(b *testing.B) {
			compare(b, startNetwork(b, 1000, 2, network.Config{Settings: c.Settings}), startNetwork(b, 1000, 2, network.Config{}), "perfect")
		})
	}
}

// BenchmarkBregmanCycle sets a cycle in 153 dimensions against a Euclidean one. The aim is at most 1.5.
func BenchmarkBregmanCycle(b *testing.B) {
	for _, divergence := range geom.Divergences() {
		traits := geom.TraitsOf(divergence)
		for _, side := range []geom.Side{geom.First, geom.Second} {
			if traits.Dim != 0 || traits.Symmetric || traits.Spherical() {
				continue
			}
			onCores(b, fmt.Sprint(divergence, "/", side), func(b *testing.B) {
				config := network.Config{Settings: solver.Settings{Divergence: divergence, Side: side}}
				compare(b, startNetwork(b, 1000, 153, config), startNetwork(b, 1000, 153, network.Config{}), "euclidean")
			})
		}
	}
}

// onCores runs a benchmark on one core and on two. The flag -cpu would not do: b.Loop
// takes its first measurement before the flag's first value is set.
func onCores(b *testing.B, name string, benchmark func(*testing.B)) {
	for cores := 1; cores <= min(2, runtime.NumCPU()); cores++ {
		b.Run(fmt.Sprintf("%s/cores=%d", name, cores), func(b *testing.B) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
			benchmark(b)
		})
	}
}

func startNetwork(b *testing.B, n, dim int, config network.Config) (cycle func()) {
	points, err := generate.Spec{N: n, Dim: dim, Shape: "ball", Seed: 1, Divergence: config.Divergence}.Points()
	require.NoError(b, err)
	net, err := network.New(b.Context(), points, config)
	require.NoError(b, err)
	b.Cleanup(net.Close)
	return func() {
		if err := net.Step(b.Context()); err != nil {
			b.Fatal(err)
		}
	}
}

// compare reports the median cycles of two crowds, and their ratio. They take turns, so
// that a drift in the machine's speed falls on both. A turn's first cycles find the caches
// cold, and do not count.
func compare(b *testing.B, cycle, reference func(), name string) {
	const cold, timed = 2, 5
	runtime.GC()
	var laps [2][]float64
	for b.Loop() {
		for side, run := range []func(){cycle, reference} {
			for k := range cold + timed {
				began := time.Now()
				if run(); k >= cold {
					laps[side] = append(laps[side], float64(time.Since(began)))
				}
			}
		}
	}
	own, other := measure.Median(laps[0]), measure.Median(laps[1])
	b.ReportMetric(own, "ns/op")
	b.ReportMetric(other, name+"-ns/op")
	b.ReportMetric(own/other, "x-"+name)
}

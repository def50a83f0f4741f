package bench

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/network"
)

// BenchmarkCycle times a cycle, and then as many of the floor's. Choose the cores with -cpu.
func BenchmarkCycle(b *testing.B) {
	for _, c := range []struct {
		wiring network.Wiring
		n, dim int
	}{
		{network.Auto, 1000, 2}, {network.Auto, 10_000, 2}, {network.Auto, 100_000, 2},
		{network.Auto, 1000, 153}, {network.Tree, 1000, 2}, {network.Bus, 10_000, 2}, {network.Mesh, 1000, 2},
	} {
		b.Run(fmt.Sprintf("wiring=%v/n=%d/dim=%d", c.wiring, c.n, c.dim), func(b *testing.B) {
			points, err := generate.Spec{N: c.n, Dim: c.dim, Shape: "ball", Seed: 1}.Points()
			require.NoError(b, err)
			benchmarkCycle(b, points, network.Config{Wiring: c.wiring})
		})
	}
}

func benchmarkCycle(b *testing.B, points geom.Points, config network.Config) {
	ctx := b.Context()
	net, err := network.New(ctx, points, config)
	require.NoError(b, err)
	defer net.Close()
	floor := newFloor(points.Len()) // while the network lives, so that it gets goroutines of its own
	defer floor.close()
	require.NoError(b, net.Step(ctx))
	floor.cycle()
	runtime.GC()

	b.ReportAllocs()
	for b.Loop() {
		if err := net.Step(ctx); err != nil {
			b.Fatal(err)
		}
	}
	floor.cycle()
	began := time.Now()
	for range b.N {
		floor.cycle()
	}
	elapsed := time.Since(began)
	b.ReportMetric(float64(elapsed)/float64(b.N), "floor-ns/op")
	b.ReportMetric(float64(b.Elapsed())/float64(elapsed), "x-floor")
}

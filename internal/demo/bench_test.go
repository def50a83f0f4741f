package demo

import (
	"io"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/internal/demo/demotest"
	"github.com/netsim/netsim/internal/generate"
)

// BenchmarkPage counts the frames that Chromium draws in a second, each of a new cycle
// of 1,000 points, from the network to every panel, with the engine in a server and in
// a Web Worker. The display allows at most 60.
func BenchmarkPage(b *testing.B) {
	const scene = "#v=1&n=1000&rate=constant:0.05&speed=60"
	const voronoi, solid = "&divergence=kl&side=second&show=trail,exact,voronoi", "&divergence=kl&dim=3"
	browser, server, static := startChromium(b), startServer(b).url+scene, startSite(b)+scene
	for name, link := range map[string]string{
		"server/euclidean": server, "server/kl+voronoi": server + voronoi, "server/kl-3d": server + solid,
		"static/euclidean": static, "static/kl+voronoi": static + voronoi, "static/kl-3d": static + solid,
	} {
		b.Run(name, func(b *testing.B) {
			p := newTab(browser, b, link)
			p.open("")
			const batch = 60
			for b.Loop() {
				evaluate[bool](p, `(async () => {
					for (let drawn = 0, last; drawn < %d; await new Promise(requestAnimationFrame)) {
						if (player.frame !== last) drawn++;
						last = player.frame;
					}
					return true;
				})()`, batch)
			}
			b.ReportMetric(float64(batch*b.N)/b.Elapsed().Seconds(), "frames/s")
		})
	}
}

// BenchmarkFrames is the server's side alone: the frames that each viewer can get in a second.
func BenchmarkFrames(b *testing.B) {
	for name, c := range map[string]struct{ viewers, n int }{
		"1 viewer of 1000": {1, 1000}, "30 viewers of 12": {30, 12}, "30 viewers of 1000": {30, 1000},
	} {
		b.Run(name, func(b *testing.B) {
			s := startServer(b)
			viewers := make([]client, c.viewers)
			for k := range viewers {
				viewers[k] = s.connect(b)
				viewers[k].open(c.n)
			}
			for cycle := 2; b.Loop(); cycle++ {
				var all sync.WaitGroup
				for _, viewer := range viewers {
					all.Go(func() {
						_, err := viewer.try(seek(cycle))
						assert.NoError(b, err)
					})
				}
				all.Wait()
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "frames/s")
		})
	}
}

func BenchmarkReplay(b *testing.B) {
	for name, n := range map[string]int{"1e3": 1000, "1e6": 1e6} {
		b.Run(name, func(b *testing.B) {
			run := demotest.FinishedRun(b, generate.Spec{N: n, Dim: 2, Shape: "ball", Seed: 1}, demotest.ForCycles(1000))
			for b.Loop() {
				require.NoError(b, WriteReplay(b.Context(), io.Discard, run))
			}
		})
	}
}

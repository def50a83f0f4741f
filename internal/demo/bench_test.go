package demo

import (
	"io"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/internal/generate"
)

// endless keeps a run from reaching its tolerance.
func endless(s *setup) { s.Rate = "constant:0.05" }

// BenchmarkPage counts the frames that Chromium draws in a second, each of a new cycle
// of 1,000 points, from the network through the socket to every panel. The display
// allows at most 60.
func BenchmarkPage(b *testing.B) {
	browser, s := startChromium(b), startServer(b)
	for name, link := range map[string]string{
		"euclidean":  "",
		"kl+voronoi": "&divergence=kl&side=second&show=trail,exact,voronoi",
		"kl-3d":      "&divergence=kl&dim=3",
	} {
		b.Run(name, func(b *testing.B) {
			p := newTab(browser, b)
			p.open(s.url + "#v=1&n=1000&rate=constant:0.05&speed=100" + link)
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
				viewers[k].open(shape(c.n, endless))
			}
			for b.Loop() {
				var all sync.WaitGroup
				for _, viewer := range viewers {
					all.Go(func() {
						assert.NoError(b, viewer.send(request{Advance: 1}))
						_, _, err := viewer.socket.Read(b.Context())
						assert.NoError(b, err)
					})
				}
				all.Wait()
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "frames/s")
		})
	}
}

// BenchmarkEdit is one move of a dragged point among 1,000: a new network and its stage.
func BenchmarkEdit(b *testing.B) {
	viewer := startServer(b).connect(b)
	points := viewer.open(shape(1000)).Stage.Generated
	for b.Loop() {
		viewer.open(shape(0, func(s *setup) { s.Points = points }))
	}
}

func BenchmarkReplay(b *testing.B) {
	for name, n := range map[string]int{"1e3": 1000, "1e6": 1e6} {
		b.Run(name, func(b *testing.B) {
			run := finishedRun(b, generate.Spec{N: n, Dim: 2, Shape: "ball", Seed: 1}, forCycles(1000))
			for b.Loop() {
				require.NoError(b, WriteReplay(b.Context(), io.Discard, run))
			}
		})
	}
}

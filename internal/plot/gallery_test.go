package plot

import (
	"context"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/solver"
)

// picture draws something that was computed beforehand.
type picture func(w io.Writer, f Format) error

func generated(t testing.TB, n, dim int, shape string, divergence geom.Divergence, side geom.Side) scene.Subject {
	points := testkit.Generate(t, generate.Spec{N: n, Dim: dim, Shape: shape, Seed: 3, Divergence: divergence})
	return scene.Subject{Name: shape, Points: points, Options: solver.Options{Divergence: divergence, Side: side}}
}

func listed(t testing.TB, options solver.Options, rows ...[]float64) scene.Subject {
	return scene.Subject{Points: testkit.Points(t, rows...), Options: options}
}

func labelled(subject scene.Subject, labels ...string) scene.Subject {
	subject.Label = func(i int) string { return labels[i] }
	return subject
}

func solved(t testing.TB, subject scene.Subject) picture {
	ball, err := solver.Exact(t.Context(), subject.Points, subject.Options)
	require.NoError(t, err)
	return func(w io.Writer, f Format) error { return Solve(context.Background(), w, f, subject, ball) }
}

func record(t testing.TB, subject scene.Subject, settings solver.Settings) scene.Run {
	var recorder scene.Recorder
	var err error
	run := scene.Run{Subject: subject}
	settings.Divergence, settings.Side = subject.Options.Divergence, subject.Options.Side
	run.Config.Settings = settings
	settings.Observer.OnUpdate = recorder.OnUpdate
	if run.Result.Result, err = solver.Sequential(t.Context(), subject.Points, settings); !errors.Is(err, solver.ErrNotConverged) {
		require.NoError(t, err)
	}
	run.Cycles = recorder.Cycles()
	run.Optimum, err = settings.Optimum(t.Context(), subject.Points, run.Result.Result)
	require.NoError(t, err)
	return run
}

func covered(t testing.TB, subject scene.Subject, k int) picture {
	cover, err := solver.Centers(t.Context(), subject.Points, k, solver.CentersOptions{Options: subject.Options})
	require.NoError(t, err)
	groups := make([]scene.Group, len(cover.Balls))
	for i, k := range cover.Assignment {
		groups[k].Ball, groups[k].Members = cover.Balls[k], append(groups[k].Members, i)
	}
	return func(w io.Writer, f Format) error { return Groups(context.Background(), w, f, subject, groups) }
}

func ran(run scene.Run) picture {
	return func(w io.Writer, f Format) error { return Run(context.Background(), w, f, run) }
}

// peeled moves the first points far out, and peels them.
func peeled(t testing.TB, subject scene.Subject, outliers int) picture {
	dim, coords := subject.Points.Dim(), slices.Clone(subject.Points.Coords())
	for i := range outliers {
		row := coords[i*dim:][:dim]
		stretch := (4 + math.Sqrt(float64(dim))) * (1 + float64(i)/5) / math.Sqrt(floats.Dot(row, row))
		for j := range row {
			row[j] *= stretch
		}
	}
	subject.Points = testkit.Points(t, slices.Collect(slices.Chunk(coords, dim))...)
	found, err := analysis.Outliers(t.Context(), subject.Points, analysis.OutlierOptions{Scale: analysis.ScaleNone})
	require.NoError(t, err)
	p := Peeling{Subject: subject, Radii: found.Radii(), Peeled: found.PeelOf(), Note: "Columns are not scaled"}
	for _, peel := range found.Peels {
		p.Balls = append(p.Balls, peel.Ball)
	}
	for _, outlier := range found.Outliers {
		p.Outliers = append(p.Outliers, outlier.Index)
	}
	return func(w io.Writer, f Format) error { return Outliers(context.Background(), w, f, p) }
}

// awkward is text as users have it, and worse.
func awkward() []string {
	return []string{`<b>&"x"</b>`, "Zürich $\\frac{Ж}{Ω}$", "東京 🙂", "a\x00b\x1b\xff\uffff\nc", strings.Repeat("long ", 1e5)}
}

func awkwardSubject(t testing.TB) scene.Subject {
	subject := listed(t, solver.Options{}, []float64{-1, 0}, []float64{0.6, 0.8}, []float64{0.6, -0.8})
	words := awkward()
	subject.Name, subject.Columns = words[3], []string{words[4], words[2]}
	return labelled(subject, words...)
}

// gallery returns one of every kind of picture, by name.
func gallery(t testing.TB) map[string]picture {
	type row = []float64
	flat, places := solver.Options{}, solver.Options{Divergence: geom.GreatCircle{}}
	minAvg := generated(t, 200, 2, "clusters", nil, geom.First)
	minAvg.Options.Objective = solver.MinAvg
	disk := generated(t, 60, 2, "ball", nil, geom.First)
	unfinished := record(t, disk, solver.Settings{Cycles: 3})
	unfinished.Optimum, unfinished.Result.Stop = solver.Cover{}, solver.Interrupted
	pacific := labelled(listed(t, places, row{178.4, -18.1}, row{-171.8, -13.8}, row{-175.2, -21.1}, row{179.2, -8.5}), "Suva", "Apia", "Nukuʻalofa", "Funafuti")
	short := solver.Settings{MaxCycles: 300}

	return map[string]picture{
		"solve-plane":     solved(t, generated(t, 300, 2, "gaussian", nil, geom.First)),
		"solve-many":      solved(t, generated(t, 50_000, 2, "clusters", nil, geom.First)),
		"solve-minavg":    solved(t, minAvg),
		"solve-line":      solved(t, generated(t, 20, 1, "gaussian", geom.KL{}, geom.First)),
		"solve-3d":        solved(t, generated(t, 500, 3, "box", nil, geom.First)),
		"solve-40d":       solved(t, generated(t, 500, 40, "gaussian", geom.KL{}, geom.Second)),
		"solve-gaussians": solved(t, generated(t, 12, 2, "ball", geom.Gaussian{}, geom.Second)),
		"solve-balls":     solved(t, listed(t, solver.Options{Radii: row{7.585, 2.585, 8.585}}, row{14.5, 48.5}, row{9.5, 79.5}, row{15.5, 73.5})),
		"solve-endless":   solved(t, listed(t, solver.Options{Divergence: geom.Exponential{}}, row{-3, 2}, row{-2, -1}, row{-4, 0})),
		"solve-one-sd":    solved(t, listed(t, solver.Options{Divergence: geom.Gaussian{}, Side: geom.Second}, row{0, 1}, row{5, 1.001}, row{2, 1})),
		"solve-vast":      solved(t, listed(t, flat, row{1.7e308, 1e308}, row{-1e308, 1.5e308})),
		"solve-ulp":       solved(t, listed(t, flat, row{1, 1}, row{1 + 0x1p-52, 1})),
		"solve-edge":      solved(t, listed(t, solver.Options{Divergence: geom.KL{}, Side: geom.Second}, row{0, 2}, row{3, 0}, row{1, 1})),
		"solve-pacific":   solved(t, pacific),
		"solve-pole":      solved(t, listed(t, places, row{15.6, 78.2}, row{-156.8, 71.3}, row{-62.3, 82.5}, row{128.9, 71.6})),
		"solve-yard":      solved(t, listed(t, places, row{-0.12, 51.5}, row{-0.12004, 51.50002})),
		"solve-one":       solved(t, listed(t, flat, row{3, 4})),
		"solve-same":      solved(t, listed(t, solver.Options{Divergence: geom.KL{}}, row{3, 4, 5}, row{3, 4, 5})),
		"solve-offset":    solved(t, listed(t, flat, row{1e9, -1e9}, row{1e9 + 0.002, -1e9 + 0.001})),
		"solve-huge":      solved(t, listed(t, flat, row{1e200, 0}, row{-3e200, 2e200})),
		"solve-tiny":      solved(t, listed(t, flat, row{1e-200, 0}, row{-3e-200, 2e-200})),
		"solve-text":      solved(t, awkwardSubject(t)),

		"solve-cosine": solved(t, generated(t, 200, 16, "gaussian", geom.Cosine{}, geom.First)),
		"solve-ranges": solved(t, listed(t, solver.Options{Divergence: geom.GreatCircle{}, Radii: row{5e4, 2e5}}, row{10, 50}, row{14, 52})),

		"groups-plane": covered(t, generated(t, 200, 2, "clusters", nil, geom.First), 4),
		"groups-kl":    covered(t, generated(t, 40, 2, "ball", geom.KL{}, geom.First), 3),
		"groups-world": covered(t, listed(t, places, row{0, 50}, row{20, 10}, row{-70, -30}, row{-100, 40}, row{140, -30}, row{120, 30}), 3),
		"groups-5d":    covered(t, generated(t, 60, 5, "clusters", nil, geom.First), 2),

		"run-centers":     ran(record(t, generated(t, 100, 2, "clusters", nil, geom.First), solver.Settings{Centers: 3, Cycles: 200})),
		"run-centers-5d":  ran(record(t, generated(t, 60, 5, "clusters", nil, geom.First), solver.Settings{Centers: 2, Cycles: 50})),
		"run-killed":      ran(record(t, disk, solver.Settings{Kills: []solver.Kill{{Cycle: 20, Support: true}}, Cycles: 300})),
		"run-drift":       ran(record(t, disk, solver.Settings{Drift: 0.01, Cycles: 250})),
		"run-cosine":      ran(record(t, generated(t, 50, 3, "ball", geom.Cosine{}, geom.First), solver.Settings{Cycles: 20})),
		"run-plane":       ran(record(t, disk, solver.Settings{})),
		"run-corrective":  ran(record(t, disk, solver.Settings{Rule: solver.Corrective})),
		"run-saito":       ran(record(t, generated(t, 30, 2, "box", geom.ItakuraSaito{}, geom.Second), short)),
		"run-mahalanobis": ran(record(t, generated(t, 30, 2, "clusters", geom.Mahalanobis{}, geom.First), short)),
		"run-simplex":     ran(record(t, generated(t, 30, 3, "ball", geom.KLSimplex{}, geom.Second), short)),
		"run-gaussians":   ran(record(t, generated(t, 12, 2, "ball", geom.Gaussian{}, geom.First), short)),
		"run-10d":         ran(record(t, generated(t, 200, 10, "gaussian", nil, geom.First), short)),
		"run-line":        ran(record(t, generated(t, 9, 1, "ball", nil, geom.First), solver.Settings{Cycles: 8})),
		"run-pacific":     ran(record(t, pacific, short)),
		"run-one":         ran(record(t, listed(t, flat, row{0, 0}), short)),
		"run-unfinished":  ran(unfinished),
		"run-unstarted":   ran(scene.Run{Subject: disk}),

		"outliers-plane": peeled(t, generated(t, 200, 2, "gaussian", nil, geom.First), 6),
		"outliers-153d":  peeled(t, generated(t, 1000, 153, "gaussian", nil, geom.First), 8),
		"outliers-none": func(w io.Writer, f Format) error {
			return Outliers(context.Background(), w, f, Peeling{Subject: disk})
		},

		"charts": func(w io.Writer, f Format) error {
			return Charts(w, f,
				Chart{Title: "Logarithmic", XLabel: "n", YLabel: "seconds", LogX: true, LogY: true, Series: []Series{
					{Name: "square", X: row{10, 100, 1000}, Y: row{1e-6, 1e-4, 1e-2}},
					{Name: "linear", X: row{10, 1000, 1e5, 1e6}, Y: row{1e-6, 1e-4, 1e-2, 0}},
					{Name: "floor", X: row{10, 1e6}, Y: row{1e-8, 1e-3}, Dashed: true},
				}},
				Chart{Title: "Linear", XLabel: "cores", Series: []Series{{Name: "two", X: row{1, 2}, Y: row{1, 1.8}, Low: row{0.9, 1.5}, High: row{1.1, 2}}, {Name: "none"}}},
				Chart{Title: "One value", LogX: true, LogY: true, Series: []Series{{X: row{300}, Y: row{0.004}}}},
				Chart{Title: "Names", XNames: []string{"relay", "central"}, Series: []Series{{X: row{0, 1}, Y: row{3, 5}}}},
				Chart{Title: "Latency", LogX: true, Series: []Series{Distribution("relay", row{1e-4, 2e-4, 2.1e-4, 9e-4})}},
				Chart{Title: "Nothing", LogY: true})
		},
	}
}

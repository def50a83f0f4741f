package plot

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/learn"
	"github.com/netsim/netsim/solver"
)

func requireSame(t *testing.T, want, got path, within float64) {
	t.Helper()
	require.Len(t, got, len(want))
	for i := range want {
		require.InDeltaSlice(t, want[i][:], got[i][:], within, "number %d", i)
	}
}

func requireCircle(t *testing.T, edge path, center point, radius float64) {
	t.Helper()
	require.Greater(t, len(edge), 50)
	for _, at := range edge {
		require.InEpsilon(t, radius, math.Hypot(at[0]-center[0], at[1]-center[1]), 2e-3)
	}
}

func rightTriangle(t *testing.T) scene.Subject {
	return listed(t, solver.Options{}, []float64{1, 2}, []float64{9, 2}, []float64{1, 8}, []float64{4, 4})
}

func TestSolveDrawsThePointsAndTheirBall(t *testing.T) {
	p := drawn(t, solved(t, rightTriangle(t))).panel(0)
	requireSame(t, path{{1, 2}, {9, 2}, {1, 8}, {4, 4}}, p.marks(styleOf(scene.PointColor.Tint(0.85), 4.4)), 0.01)
	assert.Contains(t, p.words(), "4 points; radius 5")
	lines := p.lines(styleOf(scene.ExactColor, 1.4))
	require.Len(t, lines, 3, "the edge, and the arms of a cross")
	requireCircle(t, lines[0], point{5, 5}, 5)
	requireSame(t, path{{5, 5}}, path{scene.Bounds(lines[1:]...).Center()}, 0.01)
	for _, contact := range p.marks(styleOf(scene.ContactColor, 6)) {
		assert.InDelta(t, 5, math.Hypot(contact[0]-5, contact[1]-5), 0.01)
	}
}

func TestBregmanBallHasItsTrueShape(t *testing.T) {
	subject := listed(t, solver.Options{Divergence: geom.ItakuraSaito{}}, []float64{1, 1}, []float64{3, 2})
	ball, err := solver.Exact(t.Context(), subject.Points, subject.Options)
	require.NoError(t, err)
	for _, at := range drawn(t, solved(t, subject)).panel(0).lines(styleOf(scene.ExactColor, 1.4))[0] {
		x, y := ball.Center[0]/at[0], ball.Center[1]/at[1]
		require.InEpsilon(t, ball.Radius, x+y-math.Log(x*y)-2, 0.01)
	}
}

func TestSeveralBalls(t *testing.T) {
	subject := listed(t, solver.Options{}, []float64{0, 0}, []float64{2, 0}, []float64{10, 1}, []float64{10, 5})
	p := drawn(t, covered(t, subject, 2)).panel(0)
	edges := p.lines(styleOf(scene.ExactColor, 1.4))
	requireCircle(t, edges[0], point{10, 3}, 2)
	requireCircle(t, edges[1], point{1, 0}, 1)
	assert.Subset(t, p.words(), []string{"2 balls", "ball 1", "ball 2", "4 points; largest radius 2"})

	subject = listed(t, solver.Options{}, []float64{0, 0, 0}, []float64{0, 0, 2}, []float64{50, 1, 1}, []float64{50, 5, 1}, []float64{50, 3, 2})
	d := drawn(t, covered(t, subject, 2))
	for k, members := range []int{3, 2} {
		requireCircle(t, d.panel(k).lines(styleOf(scene.ExactColor, 1.4))[0], point{}, float64(2-k))
		assert.Len(t, d.panel(k).marks(styleOf(scene.PointColor.Tint(0.85), 4.4)), members)
	}
	assert.Subset(t, d.words(), []string{"row 1", "row 2", "row 3", "row 4"})

	// No one ball could hold these, which have no bin in common.
	subject = listed(t, solver.Options{Divergence: geom.KL{}}, []float64{1, 0, 0}, []float64{2, 0, 0}, []float64{0, 1, 1}, []float64{0, 1, 3})
	assert.Subset(t, drawn(t, covered(t, subject, 2)).words(), []string{"ball 1", "ball 2"})
}

func TestConeIsDrawnInDegrees(t *testing.T) {
	p := drawn(t, solved(t, listed(t, solver.Options{Divergence: geom.Cosine{}}, []float64{7, 0}, []float64{0, 2}))).panel(0)
	requireCircle(t, p.lines(styleOf(scene.ExactColor, 1.4))[0], point{}, 45)
}

// unnamed is a rate from outside the library, which has no name.
type unnamed struct{ learn.Rate }

func TestRunDrawsEachStepOfW(t *testing.T) {
	rate, err := learn.ParseRate("constant:0.5")
	require.NoError(t, err)
	d := drawn(t, ran(record(t, rightTriangle(t), solver.Settings{Start: []float64{2, 1}, Rate: unnamed{rate}, Cycles: 2})))
	assert.Contains(t, strings.Join(d.words(), " "), "paper rule, rate plot.unnamed")
	requireSame(t, path{{2, 1}, {5.5, 1.5}, {3.25, 4.75}}, d.panel(0).lines(styleOf(scene.LearnedColor.Tint(0.8), 0.7))[0], 0.01)
	requireCircle(t, d.panel(0).lines(styleOf(scene.ExactColor.Tint(0.5), 3))[0], point{5, 5}, 5)
	requireSame(t, path{{1, math.Hypot(7, 1)}, {2, math.Hypot(4.5, 6.5)}}, d.panel(1).lines(styleOf(scene.WinnerColor, 0.7))[0], 0.01)
}

func TestRunWithDeadPoints(t *testing.T) {
	subject := listed(t, solver.Options{}, []float64{0, 0}, []float64{4, 0}, []float64{2, 9})
	p := drawn(t, ran(record(t, subject, solver.Settings{Kills: []solver.Kill{{Points: []int{2}, Cycle: 3}}, Cycles: 50}))).panel(0)
	requireSame(t, path{{2, 9}, {2, 9}}, p.marks(styleOf(ink, 1.4)), 0.01)
	requireSame(t, path{{0, 0}, {4, 0}}, p.marks(styleOf(scene.PointColor.Tint(0.85), 4.4)), 0.01)
	requireCircle(t, p.lines(styleOf(scene.ExactColor.Tint(0.5), 3))[0], point{2, 0}, 2)
}

func TestRunFollowsDriftingPoints(t *testing.T) {
	run := record(t, rightTriangle(t), solver.Settings{Drift: 0.02, Cycles: 100})
	p := drawn(t, ran(run)).panel(0)
	assert.Contains(t, strings.Join(p.words(), " "), "drifted by 10 ")
	requireCircle(t, p.lines(styleOf(scene.ExactColor.Tint(0.5), 3))[0], point{5, 5}, 5)
	requireCircle(t, p.lines(styleOf(scene.LearnedColor, 1.1))[0], point{run.Result.Center[0] - 10, run.Result.Center[1]}, run.Result.Radius)
}

func TestRunWithSeveralCenters(t *testing.T) {
	run := record(t, generated(t, 60, 2, "clusters", nil, geom.First), solver.Settings{Centers: 3, Cycles: 40})
	p := drawn(t, ran(run)).panel(0)
	assert.Len(t, p.lines(styleOf(scene.LearnedColor.Tint(0.8), 0.7)), 3)
	for k, ball := range run.Result.Cover.Balls {
		requireCircle(t, p.lines(styleOf(scene.LearnedColor, 1.1))[k], point(ball.Center), ball.Radius)
	}
}

func TestOutliersAreTheSolidDots(t *testing.T) {
	peeling := Peeling{Subject: rightTriangle(t), Radii: []float64{5, 2}, Outliers: []int{1}, Peeled: []int{2, 1, 1, 0}}
	d := drawn(t, func(w io.Writer, f Format) error { return Outliers(t.Context(), w, f, peeling) })
	requireSame(t, path{{9, 2}}, d.panel(0).marks("fill:none;stroke:#000000;stroke-width:5.2"), 0.01)
	requireSame(t, path{{1, 5}, {2, 2}}, d.panel(1).lines(styleOf(scene.ExactColor, 1.4))[0], 0.01)
}

func TestChartsDrawTheirValues(t *testing.T) {
	band := Series{X: []float64{1, 100}, Y: []float64{0.1, 0.001}, Low: []float64{0.05, 0.0005}, High: []float64{0.2, 0.002}}
	d := drawn(t, func(w io.Writer, f Format) error {
		return Charts(w, f, Chart{LogX: true, LogY: true, Series: []Series{band}}, Chart{Series: []Series{Distribution("", []float64{3, 1})}})
	})
	p := d.panel(0)
	p.log = [2]bool{true, true}
	for style, want := range map[string]path{
		styleOf(scene.SeriesColor(0), 1.3): {{1, 0.1}, {100, 0.001}},
		"fill-opacity:0.14902":             {{1, 0.05}, {100, 0.0005}, {100, 0.002}, {1, 0.2}},
	} {
		got := p.lines(style)[0]
		require.Len(t, got, len(want))
		for i := range want {
			assert.InEpsilonSlice(t, want[i][:], got[i][:], 0.01)
		}
	}
	requireSame(t, path{{1, 0}, {1, 0.5}, {3, 0.5}, {3, 1}}, d.panel(1).lines(styleOf(scene.SeriesColor(0), 1.3))[0], 0.01)
}

// A reader who follows the axis's label gets the values back, at any scale and offset.
func TestTicksReadTrue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width := rapid.Float64Range(1, 10).Draw(t, "width") * math.Pow10(rapid.IntRange(-250, 250).Draw(t, "scale"))
		low := width * rapid.Float64Range(-10, 10).Draw(t, "offset") * math.Pow10(rapid.IntRange(-1, 11).Draw(t, "digits"))
		chart := &panel{x: axis{label: "across", low: low, high: low + width}, y: axis{high: 1}, height: 100}
		chart.add(layer{color: ink, width: 2, lines: []path{{{low + width/4, 0.5}, {low + width*0.9, 0.5}}}})
		var file bytes.Buffer
		require.NoError(t, figure{{{chart}}}.write(&file, SVG))
		p := readSVG(t, file.Bytes()).panel(0)
		label := p.words()[slices.IndexFunc(p.words(), func(words string) bool { return strings.HasPrefix(words, "across") })]
		line := p.lines(styleOf(ink, 2))[0]
		require.InDelta(t, low+width/4, p.unscaled(label, line[0][0]), width/200, fmt.Sprint(p.words()))
		require.InDelta(t, low+width*0.9, p.unscaled(label, line[1][0]), width/200)
	})
}

func TestAProjectedRunGivesEachBallAPanel(t *testing.T) {
	subject := listed(t, solver.Options{}, []float64{0, 0, 0}, []float64{0, 0, 2}, []float64{50, 1, 1}, []float64{50, 5, 1}, []float64{50, 3, 2})
	run := record(t, subject, solver.Settings{Centers: 2, Cycles: 200})
	d := drawn(t, ran(run))
	for k, group := range largestFirst(run.Groups()) {
		requireCircle(t, d.panel(3 + k).lines(styleOf(scene.LearnedColor, 1.1))[0], point{}, group.Ball.Radius)
	}
	assert.Len(t, run.Groups(), 2)

	subject = listed(t, solver.Options{Divergence: geom.KL{}}, []float64{0, 1, 1}, []float64{1, 9, 9}, []float64{1, 8, 9})
	assert.NoError(t, ran(record(t, subject, solver.Settings{Centers: 2, Cycles: 20}))(io.Discard, SVG), "W lacks a bin that its own rows have")
}

func TestBallsWithNoCommonBinGetAPanelEach(t *testing.T) {
	subject := listed(t, solver.Options{Divergence: geom.KL{}}, []float64{1, 0}, []float64{2, 0}, []float64{0, 3}, []float64{0, 5})
	d := drawn(t, covered(t, subject, 2))
	requireSame(t, path{{0, 3}, {0, 5}}, d.panel(0).marks(styleOf(scene.ContactColor, 6)), 0.01)
	requireSame(t, path{{1, 0}, {2, 0}}, d.panel(1).marks(styleOf(scene.ContactColor, 6)), 0.01)
}

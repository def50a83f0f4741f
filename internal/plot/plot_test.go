package plot

import (
	"bytes"
	"context"
	"flag"
	"image"
	"image/gif"
	"image/png"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/solver"
)

var galleryFolder = flag.String("gallery", "", "write every kind of picture, in every format, to this `folder`")

func formats() []Format { return []Format{SVG, PNG, PDF, GIF} }

func render(t testing.TB, draw picture, f Format) []byte {
	var file bytes.Buffer
	require.NoError(t, draw(&file, f))
	return file.Bytes()
}

func svgTexts(t *testing.T, file []byte) []string { return readSVG(t, file).words() }

func TestEveryKindOfPicture(t *testing.T) {
	for name, draw := range gallery(t) {
		t.Run(name, func(t *testing.T) {
			file := render(t, draw, SVG)
			assert.Greater(t, len(svgTexts(t, file)), 5)
			assert.True(t, bytes.Equal(file, render(t, draw, SVG)), "the same picture twice")
			if *galleryFolder == "" {
				return
			}
			for _, f := range formats() {
				require.NoError(t, os.WriteFile(filepath.Join(*galleryFolder, name+"."+string(f)), render(t, draw, f), 0o644))
			}
		})
	}
}

func TestHardCases(t *testing.T) {
	t.Chdir("..")
	for _, c := range testkit.Cases(t) {
		subject := scene.Subject{Points: c.Points, Options: solver.Options{Divergence: c.Divergence, Side: c.Side}}
		assert.Contains(t, strings.Join(svgTexts(t, render(t, solved(t, subject), SVG)), " "), "radius "+number(c.Radius, 6), c.Name)
		assert.Contains(t, svgTexts(t, render(t, ran(record(t, subject, solver.Settings{Cycles: 5})), SVG)), "exact ball", c.Name)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	draw, words := solved(t, awkwardSubject(t)), awkward()
	texts := svgTexts(t, render(t, draw, SVG))
	assert.Subset(t, texts, words[:3])
	assert.Contains(t, texts, "Smallest ball: a b □  c")
	assert.True(t, slices.ContainsFunc(texts, func(s string) bool { return strings.HasPrefix(s, "long long") && len(s) < 100 }))

	if _, err := exec.LookPath("pdftotext"); err != nil {
		t.Skip("pdftotext is not installed")
	}
	command := exec.Command("pdftotext", "-", "-")
	command.Stdin = bytes.NewReader(render(t, draw, PDF))
	text, err := command.Output()
	require.NoError(t, err)
	for _, want := range []string{words[0], words[1], "row 3"} {
		assert.Contains(t, string(text), want)
	}
}

// extentOf returns the box of the pixels that have exactly a colour, above the legend.
func extentOf(picture image.Image, color scene.Color, scale float64) scene.Box {
	var found path
	for y := range int(300 * scale) {
		for x := range picture.Bounds().Dx() {
			if r, g, b, _ := picture.At(x, y).RGBA(); scene.Color(r>>8<<16|g>>8<<8|b>>8) == color {
				found = append(found, point{float64(x) / scale, float64(y) / scale})
			}
		}
	}
	return scene.Bounds(found)
}

func TestBallIsRoundWithContactsOnItsRim(t *testing.T) {
	for _, scale := range []float64{1, 1e200, 1e-200} {
		subject := listed(t, solver.Options{}, []float64{0, 0}, []float64{8 * scale, 0}, []float64{4 * scale, scale})
		picture, err := png.Decode(bytes.NewReader(render(t, solved(t, subject), PNG)))
		require.NoError(t, err)
		ball, contacts := extentOf(picture, scene.ExactColor, pngDPI/72), extentOf(picture, scene.ContactColor, pngDPI/72)
		assert.Greater(t, ball.Half()[0], 0.35*areaWidth)
		assert.InDelta(t, ball.Half()[0], ball.Half()[1], 0.5)
		assert.InDelta(t, ball.Half()[0]+2, contacts.Half()[0], 1)
		assert.InDelta(t, ball.Center()[1], contacts.Center()[1], 0.5)
	}
}

// The PDF canvas is our own, so compare what a viewer makes of it with the PNG.
func TestPDFLooksLikeThePNG(t *testing.T) {
	if _, err := exec.LookPath("pdftoppm"); err != nil {
		t.Skip("pdftoppm is not installed")
	}
	draw := solved(t, rightTriangle(t))
	command := exec.Command("pdftoppm", "-png", "-r", "216")
	command.Stdin = bytes.NewReader(render(t, draw, PDF))
	file, err := command.Output()
	require.NoError(t, err)
	fromPDF, err := png.Decode(bytes.NewReader(file))
	require.NoError(t, err)
	direct, err := png.Decode(bytes.NewReader(render(t, draw, PNG)))
	require.NoError(t, err)
	for _, color := range []scene.Color{scene.ExactColor, scene.ContactColor, ink} {
		requireSame(t, extentOf(direct, color, 3).Corners(), extentOf(fromPDF, color, 3).Corners(), 1.5)
	}
}

func TestRunIsAnimated(t *testing.T) {
	run := record(t, generated(t, 20, 2, "ball", nil, geom.First), solver.Settings{Cycles: 3})
	film, err := gif.DecodeAll(bytes.NewReader(render(t, ran(run), GIF)))
	require.NoError(t, err)
	require.Len(t, film.Image, 4, "each cycle, and the result")
	for _, frame := range film.Image {
		assert.NotZero(t, extentOf(frame, scene.LearnedColor, gifDPI/72.0).Half(), "W has moved")
	}
}

func TestLongRunHasFewFrames(t *testing.T) {
	for _, count := range []int{1, 13, 60, 100_000} {
		var recorder scene.Recorder
		for cycle := range count {
			require.NoError(t, recorder.OnUpdate(solver.UpdateEvent{Cycle: cycle + 1}))
		}
		frames := framesOf(recorder.Cycles())
		assert.LessOrEqual(t, len(frames), maxFrames)
		assert.GreaterOrEqual(t, len(frames), min(count, maxFrames/2))
		assert.IsIncreasing(t, frames)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestErrors(t *testing.T) {
	subject := generated(t, 5, 2, "ball", nil, geom.First)
	for _, f := range formats() {
		assert.ErrorIs(t, solved(t, subject)(fullDisk{}, f), io.ErrShortWrite, f)
	}
	assert.ErrorContains(t, solved(t, subject)(io.Discard, "bmp"), "unknown picture format")
	assert.ErrorContains(t, Solve(t.Context(), io.Discard, SVG, subject, geom.Ball{}), "no ball")
	assert.ErrorContains(t, Charts(io.Discard, SVG), "no chart")
	assert.ErrorContains(t, Charts(io.Discard, SVG, Chart{Series: []Series{{X: []float64{math.Pi}}}}), "1 x values and 0 y values")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	assert.ErrorIs(t, Run(ctx, io.Discard, GIF, record(t, subject, solver.Settings{Cycles: 2})), context.Canceled)
}

// BenchmarkMillionPoints times the drawing alone, of points that fill the frame.
func BenchmarkMillionPoints(b *testing.B) {
	const n = 1_000_000
	plane := generated(b, n, 2, "ball", nil, geom.First)
	for _, c := range []struct {
		name string
		draw picture
	}{
		{"solve", solved(b, plane)},
		{"solve-kl-10d", solved(b, generated(b, n, 10, "ball", geom.KL{}, geom.First))},
		{"run", ran(record(b, plane, solver.Settings{Cycles: 1000}))},
		{"run-gaussians", ran(record(b, generated(b, n, 2, "ball", geom.Gaussian{}, geom.First), solver.Settings{Cycles: 60}))},
		{"outliers", peeled(b, plane, 10)},
	} {
		for _, f := range formats() {
			b.Run(c.name+"/"+string(f), func(b *testing.B) {
				for b.Loop() {
					b.ReportMetric(float64(len(render(b, c.draw, f)))/1e6, "MB")
				}
			})
		}
	}
}

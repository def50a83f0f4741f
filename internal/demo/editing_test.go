package demo

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/demo/engine"
)

// The parts of TestBrowser that change the points.

func testEditing(t *testing.T, p *tab) {
	p.open("#lesson=contacts&cycle=20")
	w := evaluate[[]float64](p, `player.weight`)
	fromX, fromY := p.pixel(`player.stage.points[2]`)
	toX, toY := p.pixel(`[0.45, 0.8]`)
	p.do(chromedp.DragAndDropXY(fromX, fromY, toX, toY, 6))
	p.until(`!player.busy && !app.dragging && player.stage.contacts.length === 3`)
	assert.InDeltaSlice(t, []float64{0.45, 0.8}, evaluate[[]float64](p, `app.state.points[2]`), 0.005)
	assert.InDeltaSlice(t, w, evaluate[[]float64](p, `player.weight`), 1e-12, "an edit keeps W")
	p.isAt("1", "Distance")
	p.shows("lower-bound", 0)

	p.choose("speed", "10000")
	p.click("play")
	p.until(`player.finished`)
	ball := evaluate[geom.Ball](p, `player.ball`)
	for _, point := range evaluate[[][]float64](p, `app.state.points`) {
		assert.LessOrEqual(t, math.Hypot(point[0]-ball.Center[0], point[1]-ball.Center[1]), ball.Radius*(1+1e-12))
	}
	for _, at := range evaluate[[][]float64](p, `player.ball.outline[0]`) {
		assert.InEpsilon(t, ball.Radius, math.Hypot(at[0]-ball.Center[0], at[1]-ball.Center[1]), 1e-4, "the drawn circle is that ball")
	}

	sight := evaluate[[][]float64](p, `app.camera.sight`)
	p.do(chromedp.MouseClickXY(p.pixel(`[0.25, 0.22]`)))
	p.until(`player.stage.n === 6 && player.finished`) // a finished run wakes
	assert.Greater(t, evaluate[float64](p, `player.ball.radius`), ball.Radius)
	assert.Equal(t, sight, evaluate[[][]float64](p, `app.camera.sight`), "the view keeps still")
	p.press("[")
	p.press(kb.ArrowUp, chromedp.KeyModifiers(kb.ModifierShift))
	assert.Greater(t, evaluate[float64](p, `app.state.points[5][1]`), 0.23)
	p.press(kb.Delete)
	assert.Equal(t, 5, evaluate[int](p, `player.stage.n`))
	x, y := p.pixel(`player.stage.points[0]`)
	p.do(chromedp.MouseClickXY(x, y), chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	p.until(`player.stage.n === 4 && player.finished`)

	p.press(".")
	x, y = p.pixel(`player.ball.at`)
	toX, toY = p.pixel(`[0.7, 0.7]`)
	p.do(chromedp.DragAndDropXY(x, y, toX, toY, 3))
	p.until(`!player.busy && !app.dragging`)
	assert.InDeltaSlice(t, []float64{0.7, 0.7}, evaluate[[]float64](p, `player.weight`), 0.005, "W can be dragged")

	p.follow("v=1&points=0.01,0.01;1,1&divergence=itakura-saito&side=second&cycle=1")
	p.do(chromedp.MouseClickXY(p.pixel(`[-0.05, 0.9]`)))
	p.until(`$("message-text").textContent.includes("outside the domain")`)

	p.follow("lesson=solid&cycle=1")
	x, y = p.pixel(`player.stage.points[0]`)
	p.do(chromedp.DragAndDropXY(600, 300, 660, 320, 2))
	turnedX, turnedY := p.pixel(`player.stage.points[0]`)
	assert.Greater(t, math.Hypot(turnedX-x, turnedY-y), 1.0, "a solid picture turns")
}

const markup = `</script><img src=x onerror=console.log(1)>`

func testFiles(t *testing.T, p *tab) {
	p.open("#lesson=ranknet&cycle=1")
	p.drop("<b>sites.csv", "name,x,y\n"+markup+",-30,0\nb,30,0\nc,20,5\n")
	assert.Contains(t, p.message(), "<b>sites.csv: 3 points, from columns x, y")
	p.shows("exact-radius", 30)
	p.press("]")
	assert.Contains(t, p.text("figure-note"), markup)
	assert.Zero(t, evaluate[int](p, `document.querySelectorAll("img, b").length`))

	p.drop("bad.csv", "x,y\n1,2\n3,oops\n5,6\n")
	assert.Regexp(t, `bad\.csv.*3.*oops`, p.text("reading-fault"))
	p.drop("long.csv", "x,y\n"+strings.Repeat("1,2\n", engine.MaxPoints+1))
	assert.Contains(t, p.text("reading-fault"), "at most 2,000 points")
	p.drop("empty.csv", "")
	assert.Contains(t, p.text("reading-fault"), "empty.csv")
	p.click("reading-cancel")
	p.choose("divergence", "kl")
	assert.Contains(t, p.message(), "do not suit kl")
	assert.Equal(t, "euclidean", evaluate[string](p, `$("divergence").value`))
	p.shows("exact-radius", 30)

	places := filepath.Join(t.TempDir(), "places.csv")
	require.NoError(t, os.WriteFile(places, []byte("lat,lon\n0,179\n0,-179\n"), 0o644))
	p.do(chromedp.SetUploadFiles(chromedp.ID("file"), []string{places}))
	p.until(`player.stage.kind === "map"`)
	p.shows("exact-radius", geom.EarthRadius*math.Pi/180)
}

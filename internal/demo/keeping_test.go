package demo

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The parts of TestBrowser in which work must be neither lost nor changed.

func (p *tab) points() [][]float64 { return evaluate[[][]float64](p, `app.state.points`) }

func (p *tab) reload() {
	p.do(chromedp.Reload())
	p.settle()
}

// cloud returns n rows of normal numbers about a centre, as CSV.
func cloud(n, dim int, center float64) string {
	random := rand.New(rand.NewPCG(1, uint64(n)))
	var rows strings.Builder
	for k := range n * dim {
		fmt.Fprintf(&rows, "%.3f%c", center+random.NormFloat64(), ",\n"[(k%dim+1)/dim])
	}
	return rows.String()
}

func testStorage(t *testing.T, p *tab) {
	p.open("#lesson=start&cycle=1")
	p.drop("wide.csv", cloud(700, 10, 0))
	p.press("]" + kb.Delete)
	edited, radius := p.points(), p.text("exact-radius")
	require.Len(t, edited, 699)
	p.reload() // at once
	assert.Equal(t, edited, p.points())
	assert.Equal(t, radius, p.text("exact-radius"))

	evaluate[string](p, `location.hash = location.hash.replace("stored=", "stored=elsewhere")`)
	p.until(`$("message-text").textContent.includes("wide.csv were too many for this link")`)

	p.follow("lesson=contacts&cycle=1")
	// More edits than a browser lets a page write to its address.
	evaluate[bool](p, `(async () => { for (let k = 1; k <= 40; k++) await app.edit(() => ({ points: [[1, 2], [3, k]] })); return true; })()`)
	p.reload()
	assert.Equal(t, [][]float64{{1, 2}, {3, 40}}, p.points())
}

// testLongLabels has few coordinates, but more text than an address holds.
func testLongLabels(t *testing.T, p *tab) {
	p.open("#lesson=contacts&cycle=1")
	label := strings.Repeat("東", 80)
	p.drop("named.csv", "x,y,name\n9,9,far\n"+strings.ReplaceAll(cloud(900, 2, 0), "\n", ","+label+"\n"))
	assert.Less(t, evaluate[int](p, `location.href.length`), 1000)
	const shelved = `await new Promise((resolve) => (indexedDB.open("netsim").onsuccess = ({ target }) => {
		target.result.transaction("scenes").objectStore("scenes").count().onsuccess = ({ target }) => resolve(target.result);
	}))`
	before := evaluate[int](p, shelved)
	x, y := p.pixel(`[9, 9]`)
	p.do(chromedp.DragAndDropXY(x, y, x-60, y, 4))
	p.settle()
	assert.Equal(t, before+1, evaluate[int](p, shelved), "a whole drag is one scene")
	dragged := p.points()
	assert.Less(t, dragged[0][0], 9.0)
	p.reload()
	assert.Equal(t, dragged, p.points())
	assert.Equal(t, label, evaluate[string](p, `app.state.labels[900]`))
}

func testUndo(t *testing.T, p *tab) {
	p.open("#lesson=contacts&cycle=1")
	assert.True(t, evaluate[bool](p, `$("undo").disabled`))
	p.do(chromedp.MouseClickXY(p.pixel(`[0.3, 0.6]`)))
	p.until(`player.stage.n === 6 && location.hash.includes("v=1")`)
	byHand := p.points()
	for _, replace := range []func(){
		func() { p.click("reseed") }, func() { p.choose("n", "7") }, func() { p.drop("a.csv", "x,y\n1,2\n3,4\n") },
	} {
		before := evaluate[string](p, `location.hash`)
		replace()
		p.until(`location.hash !== %q`, before)
		evaluate[bool](p, `(history.back(), true)`)
		p.until(`app.state.points.length === 6`)
		p.settle()
		assert.Equal(t, byHand, p.points())
	}

	p.choose("n", "")
	assert.Equal(t, byHand, p.points(), "an empty box is not a count")
	assert.False(t, evaluate[bool](p, `$("file-columns").checkVisibility()`), "the file has gone")

	p.click("zoom-out")
	sight := evaluate[[][]float64](p, `app.camera.sight`)
	fromX, fromY := p.pixel(`player.stage.points[0]`)
	p.do(chromedp.DragAndDropXY(fromX, fromY, fromX+60, fromY, 6))
	p.until(`!app.dragging && !app.address.canRedo`)
	dragged := p.points()
	p.press("z", chromedp.KeyModifiers(kb.ModifierCtrl))
	p.until(`app.state.points[0][0] === 0.2`) // the whole drag
	assert.Equal(t, sight, evaluate[[][]float64](p, `app.camera.sight`), "the view keeps still")
	p.click("redo")
	p.until(`app.state.points[0][0] !== 0.2`)
	assert.Equal(t, dragged, p.points())
}

func testPeeling(t *testing.T, p *tab) {
	p.open("#lesson=peeling&cycle=1")
	assert.True(t, evaluate[bool](p, `$("outlier-key").hidden`), "the verdict waits for the answer")
	p.press("ppp")
	before, rows := p.points(), evaluate[[]int](p, `player.stage.rows`)
	fromX, fromY := p.pixel(`player.stage.points[49]`)
	toX, toY := p.pixel(`[0.9, 0.85]`)
	p.do(chromedp.DragAndDropXY(fromX, fromY, toX, toY, 12))
	p.until(`!player.busy && !app.dragging && location.hash.includes("peeled=")`)
	p.reload()
	after := p.points()
	assert.InDeltaSlice(t, []float64{0.9, 0.85}, after[49], 0.005)
	after[49] = before[49]
	assert.Equal(t, before, after, "one point moved")
	assert.Equal(t, rows, evaluate[[]int](p, `player.stage.rows`))
	evaluate[bool](p, `$("lesson-reveal").open = true`)
	p.until(`!$("outlier-key").hidden`)

	p.follow("v=1&n=60&divergence=mahalanobis&cycle=20")
	readout := p.text("readout")
	p.click("tab-peeling")
	assert.Contains(t, p.text("figure-note"), "0 rounds peeled")
	assert.Equal(t, readout, p.text("readout"), "looking changes nothing")

	p.drop("two.csv", "x,y\n"+cloud(450, 2, 0)+cloud(50, 2, 40))
	p.choose("divergence", "euclidean")
	p.click("tab-peeling")
	assert.Equal(t, 50, evaluate[int](p, `app.extras.peeling.outliers.filter(({ row }) => row > 450).length`))

	p.drop("named.csv", "name,x,y\nwest,-9,0\neast,9,0\na,0,1\nb,1,0\nc,0,0\nd,1,1\ne,2,1\n")
	p.press("p")
	assert.Subset(t, p.canvasWords(), []string{"west", "east"}, "peeled points keep their labels")
}

func testColumns(t *testing.T, p *tab) {
	p.open("#lesson=start&cycle=1")
	p.drop("bad.csv", "a,b,c\n0,0,7\n3,oops,7\n6,8,7\n0,1,9\n")
	assert.Contains(t, p.text("reading-fault"), "“Skip bad rows”")
	assert.NotContains(t, p.text("reading-fault"), "--")
	p.screenshot("columns")
	p.click("skip-invalid")
	p.click("reading-read")
	assert.Contains(t, p.message(), "3 points, from columns a, b, c; skipped 1 row")
	p.click("file-columns")
	p.choose("columns", "a,3")
	p.click("reading-read")
	assert.Equal(t, [][]float64{{0, 7}, {3, 7}, {6, 7}, {0, 9}}, p.points())

	p.drop("plan.csv", "lat,lon\n95,10\n0,0\n")
	assert.Contains(t, p.text("reading-fault"), "choose “Places: off”")
	p.choose("geo", "off")
	p.click("reading-read")
	assert.Contains(t, p.message(), "plan.csv: 2 points")

	histograms, err := os.ReadFile("../../examples/data/histograms.csv")
	require.NoError(t, err)
	p.drop("histograms.csv", string(histograms))
	p.choose("divergence", "kl")
	p.press("..]" + kb.Delete)
	assert.Empty(t, p.message())
	assert.Len(t, p.points(), 3)

	p.drop("places.csv", "lat,lon\n0,10\n1,12\n")
	p.drop("signed.csv", "x,y\n-1,0\n1,0\n")
	p.shows("exact-radius", 1)
	p.follow("v=1&divergence=kl&n=5")
	p.drop("signed.csv", "x,y\n-1,0\n1,0\n")
	assert.Contains(t, p.message(), "do not suit kl, so the divergence is now euclidean")
}

package demo

import (
	"bytes"
	"encoding/json"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/demo/demotest"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

// TestBrowser uses the page as people do, in Chromium: from netsim demo, and from a static host.
func TestBrowser(t *testing.T) {
	t.Parallel()
	needChromium(t)
	type tests = map[string]func(*testing.T, *tab)
	server, program := startServer(t).url, buildCommand(t)
	everywhere := tests{
		"figures": func(t *testing.T, p *tab) { testFigures(t, p, program) },
		"playing": testPlaying, "time": testTime, "editing": testEditing, "storage": testStorage, "peeling": testPeeling,
		"files": testFiles, "laboratory": testLaboratory, "released": testReleasedLinks,
	}
	// These ask nothing new of the wire, so only a soak repeats them on the static site.
	onServer := tests{
		"sums": testSums, "hidden": testHiding, "undo": testUndo, "columns": testColumns, "links": testLinks, "touch": testTouch,
		"lessons": testLessons, "claims": testClaims, "labels": testLongLabels, "pictures": testPictures, "layout": testLayout, "themes": testThemes,
	}
	if os.Getenv("NETSIM_SOAK") != "" {
		maps.Copy(everywhere, onServer)
	}
	maps.Copy(onServer, tests{"replay": testReplay, "seats": testSeats, "connection": testConnection})
	// Each group has a browser of its own, since only the tab in front is drawn.
	run := func(group, home string, more tests) {
		maps.Copy(more, everywhere)
		t.Run(group, func(t *testing.T) {
			t.Parallel()
			browser := startChromium(t)
			for _, name := range slices.Sorted(maps.Keys(more)) {
				t.Run(name, func(t *testing.T) { more[name](t, newTab(browser, t, home)) })
			}
		})
	}
	run("server", server, onServer)
	run("static", startSite(t), tests{"formats": testHeavyFormats, "same": func(t *testing.T, p *tab) { testSameFigures(t, p, server) }})
}

// shows checks a printed figure, which has six digits.
func (p *tab) shows(id string, want float64) {
	p.t.Helper()
	got, err := strconv.ParseFloat(strings.NewReplacer(",", "", " m", "").Replace(p.text(id)), 64)
	require.NoError(p.t, err)
	assert.InDelta(p.t, want, got, 5.01e-6*math.Abs(want), id)
}

func (p *tab) isAt(cycle, phase string) {
	p.t.Helper()
	assert.Equal(p.t, cycle+" "+phase, p.text("cycle")+" "+evaluate[string](p, `document.querySelector("#phases [aria-current=true]")?.textContent ?? ""`))
}

func testPlaying(t *testing.T, p *tab) {
	p.open("")
	p.until(`player.playing && player.phase > 0`) // it moves unasked

	p.follow("lesson=ranknet&cycle=1&phase=1")
	p.isAt("1", "Distance")
	p.click("step-phase")
	p.isAt("1", "Rank")
	assert.Contains(t, p.text("narration"), "counts all 8")
	p.press("]")
	rank := evaluate[int](p, `player.frame.distances.filter((d, _, all) => d <= all[3]).length`)
	assert.Contains(t, p.text("figure-note"), "point 4: "+strconv.Itoa(rank)+" of 8 limiters")
	at := evaluate[[]float64](p, `(({ left, top }) => [left + 25, top + 50])($("network").getBoundingClientRect())`)
	p.do(chromedp.MouseClickXY(at[0], at[1]))
	p.until(`app.selected === 0`)

	p.press(kb.ArrowRight)
	p.isAt("1", "Update")
	p.press(kb.ArrowRight)
	p.isAt("2", "Distance")
	p.press("...")
	p.isAt("4", "Update")
	fourth := p.text("center")
	p.choose("scrub", "2")
	p.isAt("2", "Update")
	p.click("step-back")
	p.isAt("2", "Rank")
	p.press("...")
	assert.Equal(t, fourth, p.text("center"))
	p.click("reset")
	p.isAt("1", "Distance")
}

func buildCommand(t *testing.T) string {
	program := filepath.Join(t.TempDir(), "netsim.exe")
	output, err := exec.CommandContext(t.Context(), "go", "build", "-buildvcs=false", "-o", program, "../../cmd/netsim").CombinedOutput()
	require.NoError(t, err, string(output))
	return program
}

// testFigures runs the command that the page offers, and compares what the two print.
func testFigures(t *testing.T, p *tab, program string) {
	p.open("#lesson=start&speed=10000")
	for _, changes := range [][]string{
		nil,
		{"divergence", "kl", "side", "second", "shape", "gaussian", "schedule", "power", "wiring", "tree"},
		{"centers", "2", "wiring", "bus", "competition", "maxnet", "noise", "0.01", "bits", "9", "delay", "1", "loss", "0.1"},
		{"centers", "1", "competition", "ranknet", "noise", "", "bits", "", "delay", "", "loss", "", "rule", "corrective", "n", "1000", "dim", "5"},
	} {
		for k := 0; k < len(changes); k += 2 {
			p.choose(changes[k], changes[k+1])
		}
		p.until(`player.finished`)
		output, err := exec.CommandContext(t.Context(), program, append(strings.Fields(p.text("command"))[1:], "--json")...).Output()
		require.NoError(t, err, p.text("command"))
		var want struct {
			Cycles, Radius float64
			LowerBound     float64 `json:"lower_bound"`
			Center         []float64
			Goroutines     int
			Exact          struct{ Radius float64 }
		}
		require.NoError(t, json.Unmarshal(output, &want))
		p.shows("cycle", want.Cycles)
		p.shows("radius", want.Radius)
		p.shows("lower-bound", want.LowerBound)
		p.shows("exact-radius", want.Exact.Radius)
		if want.Center != nil { // the browser's arithmetic may differ in the last place
			assert.InDeltaSlice(t, want.Center, evaluate[[]float64](p, `player.weight`), 1e-12)
		}
		assert.Equal(t, want.Goroutines, evaluate[int](p, `player.stage.goroutines`))
	}
}

func testLinks(t *testing.T, p *tab) {
	// A link of this release, with most of its keys. It must always mean the same.
	p.open("#v=1&divergence=kl&side=second&rate=power:0.9&wiring=tree&fan-in=2&seed=4&speed=3&neuron=2&focus=charts" +
		"&cycle=7&phase=2&show=voronoi&start=2,2&column=a&column=b&label=p%26q&label=r+s&label=&points=1,1;4,1;2,1.1")
	p.isAt("7", "Rank")
	assert.InDelta(t, 0.4874963662, evaluate[float64](p, `player.stage.exact.radius`), 1e-9)
	assert.Contains(t, p.text("figure-note"), "point 2 (r s)")

	p.press("v2.")
	p.until(`location.hash.includes("focus=network") && !location.hash.includes("phase=2")`)
	const all = `JSON.stringify([app.state, player.frame, player.phase, $("readout").textContent], (key, value) => key === "steps" ? 0 : value)`
	before := evaluate[string](p, all)
	p.open(evaluate[string](p, `location.hash`))
	assert.JSONEq(t, before, evaluate[string](p, all))

	for link, want := range map[string]string{
		"v=2": "later release", "lesson=none": "no lesson", "n=many": "not a number", "n=2001": "at most 2,000 points",
		"rule=oja": "oja", "v=1&file=a.csv": "Drop that file",
	} {
		evaluate[string](p, `location.hash = %q`, link)
		p.until(`$("message-text").textContent.includes(%q)`, want)
	}
	p.open("#rate=warp")
	assert.Contains(t, p.message(), "warp")
	assert.Equal(t, "start", evaluate[string](p, `app.state.lesson`), "a bad link leaves a page that works")
}

func (p *tab) openReplay(run scene.Run) {
	var file bytes.Buffer
	require.NoError(p.t, WriteReplay(p.t.Context(), &file, run))
	name := filepath.Join(p.t.TempDir(), "run.html")
	require.NoError(p.t, os.WriteFile(name, file.Bytes(), 0o644))
	p.home = "file:///" + strings.TrimPrefix(filepath.ToSlash(name), "/")
	p.open("")
}

func testReplay(t *testing.T, p *tab) {
	run := demotest.FinishedRun(t, generate.Spec{N: 20, Dim: 2, Shape: "box", Seed: 1}, network.Config{})
	run.Name, run.Columns, run.Label = "/home/teacher/marks/<img src=x>.csv", []string{markup, "<!--"}, func(int) string { return markup }
	p.openReplay(run)
	p.press(".r..")
	p.isAt("2", "Update")
	p.shows("lower-bound", run.Cycles[1].LowerBound)
	assert.Contains(t, p.text("narration"), markup)
	assert.Contains(t, p.text("about-facts"), "Points<img src=x>.csv")
	assert.False(t, evaluate[bool](p, `document.documentElement.outerHTML.includes("teacher/")`))
	assert.Zero(t, evaluate[int](p, `document.images.length + performance.getEntriesByType("resource").length`))
	p.choose("speed", "10000")
	p.click("play")
	p.until(`player.finished`)
	p.shows("cycle", float64(run.Result.Cycles))
	p.shows("radius", run.Result.Radius)
	assert.Equal(t, run.Result.Center, evaluate[[]float64](p, `player.weight`))

	p.choose("scrub", "200")
	assert.Regexp(t, `leaves out the \d+ cycles before`, p.text("narration"))
	p.choose("speed", "3")
	evaluate[bool](p, `(player.playing = true, player.tick(0.4), await player.enqueue(() => {}), player.playing = false)`)
	assert.Greater(t, evaluate[int](p, `player.tape.position(player.frame)`), 200, "it does not wait out the missing cycles")

	large := demotest.FinishedRun(t, generate.Spec{N: 5000, Dim: 8, Shape: "gaussian", Seed: 1}, demotest.ForCycles(50))
	p.openReplay(large)
	p.choose("scrub", "1000")
	p.shows("radius", large.Result.Radius)
	assert.Contains(t, p.text("plane-note"), "of 5,000 are drawn")
	assert.NotEmpty(t, p.text("caption"))
	p.press(kb.ArrowLeft + kb.ArrowLeft)
	assert.Contains(t, p.text("narration"), "groups’ winners compete")
	p.screenshot("replay-tree")

	config := demotest.ForCycles(9)
	config.Drift, config.Kills = 0.01, []solver.Kill{{Cycle: 5, Support: true}}
	p.openReplay(demotest.FinishedRun(t, generate.Spec{N: 9, Dim: 2, Shape: "box", Seed: 1}, config))
	assert.Contains(t, p.text("about-facts"), "Drift0.01 radii a cycleDeathsat cycle 5")

	run.Exact, run.Cycles, run.Result.Cycles, run.Result.Stop = geom.Ball{}, nil, 0, "interrupted"
	p.openReplay(run)
	p.press(kb.ArrowLeft + ".]r")
	p.shows("radius", run.Result.Radius)
	assert.Contains(t, p.text("narration"), "interrupted")
}

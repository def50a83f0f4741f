package demo

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/geom"
)

// The parts of TestBrowser in which time, words and numbers must be true.

func testTime(t *testing.T, p *tab) {
	p.open("#lesson=start&speed=10000")
	p.until(`player.finished`)
	assert.True(t, strings.HasPrefix(p.text("narration"), "Converged after"))
	middle := evaluate[int](p, `player.frame.cycle`) / 2
	cycle := func() int { return evaluate[int](p, `player.frame.cycle`) }
	p.choose("scrub", strconv.Itoa(middle))
	assert.Equal(t, middle, cycle())
	readout := p.text("readout")
	p.click("step-cycle")
	assert.Equal(t, middle+1, cycle())
	p.press(strings.Repeat(",", 31))
	assert.Equal(t, middle-30, cycle())

	p.choose("speed", "3")
	evaluate[bool](p, `(player.playing = true, player.tick(0.4), await player.enqueue(() => {}), player.playing = false)`)
	assert.Equal(t, middle-29, cycle(), "a third of a second is a cycle")

	p.follow("lesson=start&cycle=" + strconv.Itoa(middle))
	assert.Equal(t, readout, p.text("readout"), "the same by any road")
	gathered := evaluate[float64](p, `player.rate`)
	p.press("f")
	assert.Greater(t, evaluate[float64](p, `player.rate`), gathered)
	p.press("ss")
	assert.Less(t, evaluate[float64](p, `player.rate`), gathered)
}

// script turns a printed sum into JavaScript.
func script(sum string) string {
	sum = regexp.MustCompile(`([\d.]+|\([^()]*\))°`).ReplaceAllString(sum, "$1 * Math.PI / 180")
	return strings.NewReplacer("−", "-", "×", "*", "²", "**2", "^", "**", "√", "Math.sqrt", "ln(", "Math.log(", "exp(", "Math.exp(",
		"acos(", "Math.acos(", "max(", "Math.max(", "cos(", "Math.cos(", "sin(", "Math.sin(").Replace(sum)
}

// testSums works each printed sum out, as a student would.
func testSums(t *testing.T, p *tab) {
	p.open("#lesson=ranknet&cycle=1")
	assert.Contains(t, p.canvasWords(), evaluate[string](p, `String(+player.frame.distances[0].toPrecision(3))`), "a bar has its value")
	links := []string{"geo=lonlat&points=10,50;-3,41;20,60", "n=6&competition=maxnet", "n=6&noise=0.3&drift=0.2", "n=6&centers=2"}
	for _, divergence := range geom.Divergences() {
		links = append(links, "n=6&side=first&divergence="+divergence.String(), "n=6&side=second&divergence="+divergence.String())
	}
	for _, link := range links {
		p.follow("v=1&figure=sums&cycle=2&" + link)
		lines := evaluate[[]string](p, `[...document.querySelectorAll("#sums dd p")].map((line) => line.textContent)`)
		checked := 0
		for _, line := range lines {
			if sum, result, _ := strings.Cut(line, " = "); result != "" && !strings.ContainsAny(sum, "Avf") {
				want, err := strconv.ParseFloat(result, 64)
				require.NoError(t, err, line)
				assert.InDelta(t, want, evaluate[float64](p, "%s", script(sum)), 1e-3*max(want, -want, 0.1), "%s: %s", link, line)
				checked++
			}
		}
		assert.GreaterOrEqual(t, checked, 2, link)
	}
	p.follow("lesson=ranknet&figure=sums&focus=figure&cycle=2")
	assert.Equal(t, 8, evaluate[int](p, `$("sum-rows").rows.length`))
	p.screenshot("sums")

	p.follow("v=1&points=1,0;-1,0;0,0&start=0,0&figure=sums&neuron=2&cycle=1")
	assert.Contains(t, p.text("sum-rank"), "the earlier point counts as the farther.0 + 1 + 1 = 2")

	p.follow("lesson=tangent&divergence=itakura-saito&cycle=1")
	assert.Contains(t, p.text("caption"), "F(x) = −ln x")
	assert.NotContains(t, p.text("lesson-text"), "ln")
	assert.Contains(t, p.text("narration"), "along the geodesic")
	p.follow("lesson=tangent&side=second&cycle=1")
	assert.NotContains(t, p.text("narration"), "geodesic")

	limiters := func(chip int) int {
		p.follow("lesson=ranknet")
		p.follow(evaluate[string](p, `$("lesson-tries").children[%d].hash`, chip))
		return evaluate[int](p, `player.stage.limiters`)
	}
	assert.Less(t, limiters(2), limiters(0), "a tree has fewer than a mesh")
}

func testHiding(t *testing.T, p *tab) {
	p.open("#lesson=gaussians&cycle=3")
	radius := p.text("exact-radius")
	assert.Contains(t, p.canvasWords(), "MINMAX")
	p.press("e")
	assert.NotContains(t, evaluate[string](p, `document.body.innerText`), radius)
	assert.NotContains(t, p.canvasWords(), "MINMAX")
	assert.True(t, evaluate[bool](p, `$("exact-key").hidden`))
}

// canvasWords returns the text that is drawn on the canvases.
func (p *tab) canvasWords() []string {
	return evaluate[[]string](p, `(() => {
		const words = [], { prototype } = CanvasRenderingContext2D, { fillText } = prototype;
		prototype.fillText = (text) => words.push(text);
		app.view({});
		screen.draw();
		prototype.fillText = fillText;
		app.view({});
		return words;
	})()`)
}

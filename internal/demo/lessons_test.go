package demo

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// follow goes to a link within the open page, paused at a cycle or at the run's end.
func (p *tab) follow(link string) {
	p.t.Helper()
	evaluate[bool](p, `new Promise((resolve) => {
		addEventListener("hashchange", () => resolve(true), { once: true });
		location.hash = %q;
	})`, link)
	p.settle()
	assert.Empty(p.t, p.message(), link)
}

func (p *tab) lessons() []string {
	return evaluate[[]string](p, `[...$("lesson-list").options].map((option) => option.value).filter(Boolean)`)
}

// claims holds what the lessons' words say, as conditions on the page after a number of cycles.
func claims() map[string]string {
	const (
		exact   = `player.stage.exact`
		offBy   = `Math.hypot(...player.weight.map((x, j) => x - ` + exact + `.center[j])) / ` + exact + `.radius`
		stepped = `Math.hypot(...player.weight.map((x, j) => x - player.frame.ball.center[j])) / ` + exact + `.radius`
	)
	longest := func(lines string) string {
		return `Math.max(...app.extras.delaunay.` + lines + `.map((line) => line.length))`
	}
	return map[string]string{
		"contacts&cycle=1":                           `player.stage.contacts.join() === "0,1" && player.stage.cells.length >= 3`,
		"frozen&cycle=300":                           offBy + ` > 0.15 && ` + stepped + ` < 1e-4 && player.frame.gap > 0.5`,
		"frozen&cycle=300&rate=power:1":              offBy + ` < 0.01`,
		"restless&cycle=300":                         stepped + ` >= 0.3`,
		"corrective&cycle=20&phase=4":                `player.finished && player.frame.cycle < 10 && ` + offBy + ` < 1e-12`,
		"corrective&cycle=200&rule=paper":            `!player.frame.result`,
		"peeling&cycle=1&peel=3":                     `(({ radii, outliers }) => radii[3] < radii[2] / 2 && radii[4] > 0.9 * radii[3] && player.stage.n === 60 && outliers.length === 4)(app.extras.peeling)`,
		"tangent&cycle=1":                            exact + `.center[0].toFixed(3) === "2.164" && player.ball.heights.length === 2`,
		"tangent&cycle=1&side=second":                exact + `.center[0].toFixed(3) === "2.336"`,
		"bisectors&cycle=1":                          `player.stage.bisectors[0].length < player.stage.geodesics[0].length`,
		"bisectors&cycle=1&side=second":              `player.stage.bisectors[0].length > player.stage.geodesics[0].length`,
		"gaussians&cycle=1":                          exact + `.center[1] > 2 && player.stage.averages[0].radius > 1.5 * ` + exact + `.radius`,
		"gaussians&cycle=1&side=first":               exact + `.center[1] < 1.3`,
		"outlier&cycle=1":                            `player.stage.averages.map((a) => a.name).join() === "centroid,Fermat–Weber" && player.stage.n === 13`,
		"maxnet&cycle=1":                             `player.frame.race.steps < 20`,
		"maxnet&cycle=150":                           `player.frame.race.steps > 15 && player.frame.race.total > 15 * 150`,
		"kill&kill=support@20&cycle=500&phase=4":     `player.finished && player.stage.dead.length === 3 && ` + offBy + ` < 0.02`,
		"kill&kill=support@300&cycle=500":            `!player.frame.result`,
		"noise&cycle=1500":                           `player.frame.gap > 0.005`,
		"noise&cycle=1500&noise=0&bits=3":            `player.frame.radius > 1.02 * ` + exact + `.radius`,
		"noise&cycle=1500&noise=0&phase=4":           `player.finished`,
		"drift&cycle=150":                            `player.frame.radius < 1.05 * ` + exact + `.radius`,
		"drift&cycle=700&phase=4":                    `$("narration").textContent.includes("drifted away")`,
		"drift&cycle=700&rate=constant:0.05":         `player.frame.radius < 1.1 * ` + exact + `.radius`,
		"several&cycle=300":                          `player.frame.radius < 1.01 * ` + exact + `.radius && player.others.length === 2 && !player.stage.unproved`,
		"several&cycle=300&start-seed=2":             `player.frame.radius > 1.15 * ` + exact + `.radius`,
		"delaunay&cycle=1":                           `app.extras.delaunay.disks.length > 8 && ` + longest("borders") + ` < ` + longest("edges"),
		"delaunay&cycle=1&divergence=kl&side=second": longest("borders") + ` > ` + longest("edges"),
		"ranknet&cycle=1&wiring=tree&n=16&fan-in=4":  `player.frame.upper.length === 1`,
	}
}

func testClaims(t *testing.T, p *tab) {
	p.open("#lesson=start&cycle=1")
	for link, claim := range claims() {
		p.follow("lesson=" + link)
		assert.True(t, evaluate[bool](p, "%s", claim), "%s: %s", link, claim)
	}
}

func testLessons(t *testing.T, p *tab) {
	p.open("")
	ids := p.lessons()
	// Lessons may be added, but their ids are in people's links.
	require.Subset(t, ids, []string{
		"start", "contacts", "ranknet", "frozen", "restless", "corrective", "outlier", "peeling",
		"centers", "tangent", "bisectors", "gaussians", "solid", "maxnet", "kill", "noise", "drift", "several", "delaunay",
	})
	for _, id := range ids {
		p.follow("lesson=" + id + "&cycle=1")
		assert.Contains(t, p.text("lesson-question"), "?")
		for _, link := range evaluate[[]string](p, `[...$("lesson-tries").children].map((link) => link.hash)`) {
			p.follow(link + "&cycle=2")
		}
	}
	p.follow("lesson=peeling")
	p.click("peel")
	p.press("ppu")
	assert.Contains(t, p.text("figure-note"), "2 rounds peeled, 4 points removed")
	p.click("lesson-next")
	p.until(`app.state.lesson === "centers" && player.playing`)
}

// testLaboratory works the controls of the lessons on other networks.
func testLaboratory(t *testing.T, p *tab) {
	p.open("#lesson=kill&cycle=30")
	assert.True(t, evaluate[bool](p, `$("laboratory").open`))
	w, exact := p.text("center"), evaluate[float64](p, `player.stage.exact.radius`)
	p.do(chromedp.MouseClickXY(p.pixel(`player.stage.points[1]`)))
	p.until(`player.stage.dead?.join() === "1" && !player.busy`)
	p.isAt("31", "Distance")
	assert.Equal(t, w, p.text("center"), "the run goes on from where it was")
	assert.Less(t, evaluate[float64](p, `player.stage.exact.radius`), exact)
	assert.Contains(t, p.text("command"), "--kill 2@31")
	p.screenshot("killed")
	p.press(",")
	p.shows("exact-radius", exact)
	p.press(".]" + kb.Delete)
	assert.Equal(t, []int{0}, evaluate[[]int](p, `player.stage.dead`), "an edit leaves the dead dead")
	p.click("revive")
	assert.True(t, evaluate[bool](p, `!player.stage.dead`))

	p.follow("lesson=kill&kill=2@5;1-3,7@40;support@300&cycle=20")
	p.press("]" + kb.Delete)
	assert.Equal(t, []string{"1@1", "1,2,6@40", "support@300"}, evaluate[[]string](p, `app.state.kill`), "and the doomed doomed")

	p.follow("lesson=drift&cycle=40")
	place := evaluate[[]float64](p, `player.frame.move.at(-1)`)
	p.press("a")
	assert.InDeltaSlice(t, place, evaluate[[]float64](p, `player.ball.at`), 0.02, "an edit keeps W among drifting points")

	p.follow("lesson=several&cycle=9")
	p.click("restart")
	assert.Contains(t, p.text("command"), "--start-seed 2")

	p.follow("lesson=contacts&cycle=9")
	p.press("d")
	p.isAt("9", "Update")
	assert.NotZero(t, evaluate[int](p, `app.extras.delaunay.edges.length`))
}

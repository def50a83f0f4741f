package demo

import (
	"testing"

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
	return map[string]string{
		"contacts&cycle=1":                          `player.stage.contacts.join() === "0,1" && player.stage.cells.length >= 3`,
		"frozen&cycle=300":                          offBy + ` > 0.15 && ` + stepped + ` < 1e-4 && player.frame.gap > 0.5`,
		"frozen&cycle=300&rate=power:1":             offBy + ` < 0.01`,
		"restless&cycle=300":                        stepped + ` >= 0.3`,
		"corrective&cycle=20&phase=4":               `player.finished && player.frame.cycle < 10 && ` + offBy + ` < 1e-12`,
		"corrective&cycle=200&rule=paper":           `!player.frame.result`,
		"peeling&cycle=1&peel=3":                    `(({ radii, outliers }) => radii[3] < radii[2] / 2 && radii[4] > 0.9 * radii[3] && player.stage.n === 60 && outliers.length === 4)(app.extras.peeling)`,
		"tangent&cycle=1":                           exact + `.center[0].toFixed(3) === "2.164" && player.ball.heights.length === 2`,
		"tangent&cycle=1&side=second":               exact + `.center[0].toFixed(3) === "2.336"`,
		"bisectors&cycle=1":                         `player.stage.bisectors[0].length < player.stage.geodesics[0].length`,
		"bisectors&cycle=1&side=second":             `player.stage.bisectors[0].length > player.stage.geodesics[0].length`,
		"gaussians&cycle=1":                         exact + `.center[1] > 2 && player.stage.averages[0].radius > 1.5 * ` + exact + `.radius`,
		"gaussians&cycle=1&side=first":              exact + `.center[1] < 1.3`,
		"outlier&cycle=1":                           `player.stage.averages.map((a) => a.name).join() === "centroid,Fermat–Weber" && player.stage.n === 13`,
		"ranknet&cycle=1&wiring=tree&n=16&fan-in=4": `player.frame.upper.length === 1`,
	}
}

func testLessons(t *testing.T, p *tab) {
	p.open("")
	ids := p.lessons()
	// Lessons may be added, but their ids are in people's links.
	require.Subset(t, ids, []string{
		"start", "contacts", "ranknet", "frozen", "restless", "corrective", "outlier", "peeling",
		"centers", "tangent", "bisectors", "gaussians", "solid",
	})
	for _, size := range []string{"phone", "laptop"} {
		map[string]func(){"phone": p.phone, "laptop": p.laptop}[size]()
		for _, id := range ids {
			p.follow("lesson=" + id + "&cycle=12&phase=2")
			assert.Contains(t, p.text("lesson-question"), "?")
			assert.True(t, evaluate[bool](p, `document.documentElement.scrollWidth <= document.documentElement.clientWidth`), "%s fits a %s", id, size)
			assert.True(t, evaluate[bool](p, `[...document.querySelectorAll("canvas")].every((canvas) => {
				const copy = new OffscreenCanvas(64, 64).getContext("2d");
				copy.drawImage(canvas, 0, 0, 64, 64);
				return copy.getImageData(0, 0, 64, 64).data.some(Boolean);
			})`), "%s is drawn on a %s", id, size)
			p.screenshot(id + "-" + size)
			if size == "laptop" {
				for _, link := range evaluate[[]string](p, `[...$("lesson-tries").children].map((link) => link.hash)`) {
					p.follow(link + "&cycle=2")
				}
			}
		}
	}
	for link, claim := range claims() {
		p.follow("lesson=" + link)
		assert.True(t, evaluate[bool](p, "%s", claim), "%s: %s", link, claim)
	}
	p.follow("lesson=peeling")
	p.click("peel")
	p.press("ppu")
	assert.Contains(t, p.text("figure-note"), "2 rounds peeled, 4 points removed")
	p.click("lesson-next")
	p.until(`app.state.lesson === "centers" && player.playing`)
}

package demo

import (
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The parts of TestBrowser about fingers, small screens and colours.

// hand touches the page. It stamps its own times, so a busy machine cannot turn a swipe into a hold.
type hand struct {
	*tab
	now time.Time
}

func (h *hand) touch(after time.Duration, kind input.DispatchTouchEventType, xy ...float64) {
	h.now = h.now.Add(after)
	params := input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{}, Timestamp: input.TimeSinceEpoch(float64(h.now.UnixMilli()) / 1000)}
	for k := 0; k < len(xy); k += 2 {
		params.TouchPoints = append(params.TouchPoints, &input.TouchPoint{X: xy[k], Y: xy[k+1], ID: new(float64(k))})
	}
	_, err := chromedp.Call(h.ctx, input.DispatchTouchEvent, params)
	require.NoError(h.t, err)
}

// slide puts fingers down, waits, and moves them all the same way.
func (h *hand) slide(wait time.Duration, dx, dy float64, xy ...float64) {
	h.touch(time.Second, input.DispatchTouchEventTypeTouchStart, xy...)
	h.now = h.now.Add(wait)
	for range 3 {
		for k := 0; k < len(xy); k += 2 {
			xy[k], xy[k+1] = xy[k]+dx/3, xy[k+1]+dy/3
		}
		h.touch(30*time.Millisecond, input.DispatchTouchEventTypeTouchMove, xy...)
	}
	h.touch(500*time.Millisecond, input.DispatchTouchEventTypeTouchEnd)
	h.settle()
}

func testTouch(t *testing.T, p *tab) {
	p.phone()
	p.open("#lesson=contacts&speed=30")
	h := hand{p, time.Now()}
	const scene = `JSON.stringify([app.state.points, app.camera.sight])`
	before := evaluate[string](p, scene)
	for _, from := range []string{`player.stage.points[2]`, `[0.3, 0.7]`} {
		x, y := p.pixel(from)
		scrolled := evaluate[float64](p, `scrollY`)
		h.slide(0, 20, -70, x, y)
		p.until(`scrollY > %v`, scrolled)
		p.rest()
		assert.Equal(t, before, evaluate[string](p, scene), "a swipe only scrolls")
	}

	x, y := p.pixel(`player.stage.points[2]`)
	_, toY := p.pixel(`[0.47, 0.8]`)
	scrolled := evaluate[float64](p, `scrollY`)
	h.slide(time.Second, 0, toY-y, x, y)
	p.until(`!app.dragging && player.stage.contacts.length === 3 && player.frame.cycle > 1`)

	x, y = p.pixel(`[0.3, 0.7]`)
	h.slide(0, 0, 60, x, y, x+80, y)
	p.rest()
	_, panned := p.pixel(`[0.3, 0.7]`)
	assert.InDelta(t, y+60, panned, 25, "two fingers pan")
	assert.Equal(t, scrolled, evaluate[float64](p, `scrollY`))

	x, y = p.pixel(`player.stage.points[0]`)
	for range 2 {
		h.touch(100*time.Millisecond, input.DispatchTouchEventTypeTouchStart, x, y)
		h.touch(50*time.Millisecond, input.DispatchTouchEventTypeTouchEnd)
	}
	p.until(`player.stage.n === 4`)
}

func testPictures(t *testing.T, p *tab) {
	p.open("")
	for size, become := range map[string]func(){"phone": p.phone, "laptop": p.laptop} {
		become()
		for _, id := range p.lessons() {
			p.follow("lesson=" + id + "&cycle=12&phase=2")
			assert.True(t, evaluate[bool](p, `document.documentElement.scrollWidth <= document.documentElement.clientWidth`), "%s fits a %s", id, size)
			p.until(`[...document.querySelectorAll("canvas")].every((canvas) => {
				const copy = new OffscreenCanvas(64, 64).getContext("2d");
				copy.drawImage(canvas, 0, 0, 64, 64);
				return copy.getImageData(0, 0, 64, 64).data.some(Boolean);
			}) /* %s is drawn on a %s */`, id, size)
			p.screenshot(id + "-" + size)
		}
	}
}

func testLayout(t *testing.T, p *tab) {
	const (
		controls = `[...document.querySelectorAll("button, select, input, summary, a")].filter((control) => control.checkVisibility())`
		named    = `.map((element) => element.id || element.textContent)`
		cut      = `[...document.querySelectorAll("aside *, main *, footer *")].filter((element) => !element.closest("#sums, .picture, select")
			&& element.checkVisibility() && (element.scrollWidth > element.clientWidth + 1 || element.scrollHeight > element.clientHeight + 4) && element.clientWidth > 0)`
	)
	p.resize(1024, 700)
	p.open("")
	for _, id := range p.lessons() {
		p.follow("lesson=" + id + "&cycle=12&phase=2")
		assert.Empty(t, evaluate[[]string](p, cut+named), "%s at 1,024 pixels", id)
		p.screenshot(id + "-1024")
	}
	assert.Contains(t, evaluate[string](p, `$("radius-chart").ariaLabel + $("gap-chart").ariaLabel`), "the gap went from")

	p.phone()
	p.follow("lesson=peeling&cycle=1&wiring=tree&rate=power:1")
	assert.Empty(t, evaluate[[]string](p, controls+`.filter((control) => {
		const { width, height } = (control.type === "checkbox" ? control.parentElement : control).getBoundingClientRect();
		return Math.min(width, height) < 44;
	})`+named), "too small for a finger")

	p.resize(1024, 700, chromedp.EmulateMobile, chromedp.EmulateTouch)
	assert.True(t, evaluate[bool](p, `$("play").getBoundingClientRect().bottom <= innerHeight`), "Play is in sight on a tablet")

	p.resize(800, 700)
	assert.Empty(t, evaluate[[]string](p, controls+`.filter((control) => {
		control.focus();
		const footer = document.querySelector("footer");
		return !control.disabled && !footer.contains(control) && control.getBoundingClientRect().bottom > footer.getBoundingClientRect().top;
	})`+named), "under the footer")
}

func testThemes(t *testing.T, p *tab) {
	p.open("#lesson=outlier&cycle=6&neuron=2")
	for name, media := range map[string][2]string{
		"light": {"light", "none"}, "dark": {"dark", "none"}, "forced-light": {"light", "active"}, "forced-dark": {"dark", "active"},
	} {
		_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
			{Name: "prefers-color-scheme", Value: media[0]}, {Name: "forced-colors", Value: media[1]},
		}})
		require.NoError(t, err)
		// The contrast of what is drawn, against the panel that the browser really paints.
		contrast := evaluate[map[string]float64](p, `(async () => {
			for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
			const { colors } = await import("netsim/theme.js"), pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
			const light = (color) => {
				Object.assign(pen, { fillStyle: color }).fillRect(0, 0, 1, 1);
				return [0.2126, 0.7152, 0.0722].reduce((sum, share, k) => sum + share * (pen.getImageData(0, 0, 1, 1).data[k] / 255) ** 2.2, 0.05);
			};
			const panel = light(getComputedStyle($("plane-panel")).backgroundColor);
			const against = (name) => [name, Math.max(light(colors[name]) / panel, panel / light(colors[name]))];
			return Object.fromEntries([["panel", panel], ...["ink", "muted", "point", "learned", "outlier"].map(against)]);
		})()`)
		assert.Equal(t, media[0] == "dark", contrast["panel"] < 0.5, name)
		delete(contrast, "panel")
		for color, ratio := range contrast {
			assert.Greater(t, ratio, 4.5, "%s in %s", color, name)
		}
		p.screenshot("theme-" + name)
	}
}

package demo

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var screenshots = flag.String("screenshots", "", "write a picture of each lesson to this `folder`")

// patience is how long a test waits for a condition, on a machine that may be busy.
const patience = 90 * time.Second

// needChromium returns the program, or skips the test.
func needChromium(t testing.TB) string {
	program, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("chromium is not installed")
	}
	require.NoError(t, err, "CI must have chromium")
	return program
}

// startChromium returns the context of a headless browser that lasts as long as the test.
func startChromium(t testing.TB) context.Context {
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(needChromium(t)), chromedp.StartTimeout(patience), chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("hide-scrollbars", true),
		// Nobody sees the browser's own panels, which are slow to make.
		chromedp.Flag("disable-features", "Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,SpareRendererForSitePerProcess"),
	})
	for _, name := range []string{"disable-background-networking", "disable-component-update", "disable-sync", "disable-quic", "no-first-run"} {
		options = append(options, chromedp.Flag(name, true))
	}
	ctx, stopProgram := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stopProgram)
	ctx, stopBrowser := chromedp.NewContext(ctx)
	t.Cleanup(stopBrowser)
	require.NoError(t, chromedp.Do(ctx))
	return ctx
}

// tab is a page in the browser. Anything that it writes to the console fails the test.
type tab struct {
	t     testing.TB
	ctx   context.Context
	home  string // the page's address
	close func()

	opened bool
}

func newTab(browser context.Context, t testing.TB, home string) *tab {
	ctx, cancel := chromedp.NewContext(browser)
	messages := chromedp.Console(ctx)
	var listener sync.WaitGroup
	listener.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			if !strings.Contains(fmt.Sprint(message), "WebSocket connection to") { // the browser's own, when a test cuts the link
				assert.Fail(t, "the page wrote to the console", "%v at %.60s:%d", message, message.URL, message.Line+1)
			}
		}
	})
	p := &tab{t: t, ctx: ctx, home: home, close: func() { cancel(); listener.Wait() }}
	t.Cleanup(p.close)
	p.do(p.viewport(1366, 700))
	return p
}

func (p *tab) laptop() { p.resize(1366, 700) }

func (p *tab) phone() { p.resize(390, 760, chromedp.EmulateMobile, chromedp.EmulateTouch) }

func (p *tab) resize(width, height int64, options ...chromedp.EmulateViewportOption) {
	p.do(p.viewport(width, height, options...))
	p.rest()
}

// viewport has few device pixels, which cost the most, unless they are looked at or timed.
func (p *tab) viewport(width, height int64, options ...chromedp.EmulateViewportOption) chromedp.Action[chromedp.Void] {
	if _, timed := p.t.(*testing.B); !timed && *screenshots == "" {
		options = append(options, chromedp.EmulateScale(0.25))
	}
	return chromedp.EmulateViewport(width, height, options...)
}

// rest waits until the page has kept its size and its place for a few frames.
func (p *tab) rest() {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	_, err := chromedp.Run(ctx, chromedp.Evaluate[bool](`(async () => {
		for (let still = 0, last; still < 3; await new Promise(requestAnimationFrame)) {
			const now = [innerWidth, innerHeight, scrollY].join();
			[still, last] = [now === last ? still + 1 : 0, now];
		}
		return true;
	})()`, chromedp.EvalAwaitPromise))
	require.NoError(p.t, err)
}

func (p *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	require.NoError(p.t, chromedp.Do(ctx, actions...))
}

// open loads a link afresh, and waits for the page to start.
func (p *tab) open(link string) {
	p.t.Helper()
	if p.opened {
		p.do(chromedp.Navigate("about:blank"))
	}
	p.opened = true
	p.do(chromedp.Navigate(p.home + link))
	p.settle()
}

// evaluate returns the value of JavaScript, in which screen, app and player are the page's.
func evaluate[T any](p *tab, expression string, args ...any) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	expression = fmt.Sprintf(expression, args...)
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](`import("netsim/main.js").then(({ started }) => started).then(async (screen) => {
		const app = screen?.app, player = app?.player, $ = (id) => document.getElementById(id);
		return `+expression+`;
	})`, chromedp.EvalAwaitPromise))
	require.NoError(p.t, err, expression)
	return value
}

// until waits for a condition, and for the page to have drawn it.
func (p *tab) until(condition string, args ...any) {
	p.t.Helper()
	evaluate[bool](p, `(async () => {
		while (!(%s)) await new Promise(requestAnimationFrame);
		screen?.draw();
		return true;
	})()`, fmt.Sprintf(condition, args...))
}

// settle waits until the engine has answered all that the page has asked.
func (p *tab) settle() {
	p.t.Helper()
	evaluate[bool](p, `(await player?.enqueue(() => {}), screen?.draw(), true)`)
}

func (p *tab) text(id string) string {
	p.t.Helper()
	return evaluate[string](p, `$(%q).textContent`, id)
}

func (p *tab) click(id string) {
	p.t.Helper()
	evaluate[bool](p, `(screen?.draw(), true)`)
	p.do(chromedp.Click(chromedp.ID(id)))
	p.settle()
}

func (p *tab) press(keys string, options ...chromedp.KeyOption) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys, options...))
	p.settle()
}

// choose sets a control, as a user would by picking or typing.
func (p *tab) choose(id, value string) {
	p.t.Helper()
	evaluate[bool](p, `["input", "change"].every((type) => Object.assign($(%q), { value: %q }).dispatchEvent(new Event(type, { bubbles: true })))`, id, value)
	p.settle()
}

// pixel returns where in the window a place of the picture is.
func (p *tab) pixel(place string) (x, y float64) {
	p.t.Helper()
	at := evaluate[[]float64](p, `app.camera.lens().pixel(%s).map((x, j) => x + $("plane").getBoundingClientRect()[j ? "top" : "left"])`, place)
	return at[0], at[1]
}

func (p *tab) drop(name, content string) {
	p.t.Helper()
	file, err := json.Marshal([]string{content, name})
	require.NoError(p.t, err)
	evaluate[bool](p, `((content, name) => {
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([content], name));
		return $("plane").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
	})(...%s)`, file)
	p.settle()
}

// message returns the message that the page is showing, if any.
func (p *tab) message() string {
	p.t.Helper()
	return evaluate[string](p, `$("message").hidden ? "" : $("message-text").textContent`)
}

func (p *tab) screenshot(name string) {
	p.t.Helper()
	if *screenshots == "" {
		return
	}
	evaluate[bool](p, `(await new Promise(requestAnimationFrame), await new Promise(requestAnimationFrame), true)`)
	picture, err := chromedp.Run(p.ctx, chromedp.FullScreenshot(100))
	require.NoError(p.t, err)
	require.NoError(p.t, os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o644))
}

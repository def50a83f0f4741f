package demo

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// lossy is a listener whose connections, while it is silent, stay open and deliver nothing.
type lossy struct {
	net.Listener
	silent *atomic.Bool
}

type lossyConn struct {
	net.Conn
	silent *atomic.Bool
}

func (l lossy) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	return lossyConn{conn, l.silent}, err
}

func (c lossyConn) Write(data []byte) (int, error) {
	if c.silent.Load() {
		return io.Discard.Write(data)
	}
	return c.Conn.Write(data)
}

func testConnection(t *testing.T, p *tab) {
	var silent atomic.Bool
	var behind atomic.Pointer[url.URL]
	serve := func() testServer {
		s := startServer(t)
		address, err := url.Parse(s.url)
		require.NoError(t, err)
		behind.Store(address)
		return s
	}
	s := serve()
	proxy := httptest.NewUnstartedServer(&httputil.ReverseProxy{
		Rewrite:      func(r *httputil.ProxyRequest) { r.SetURL(behind.Load()); r.Out.Host = r.In.Host },
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
	})
	proxy.Listener = lossy{proxy.Listener, &silent}
	proxy.Start()
	defer proxy.Close()
	const lost, well = `$("connection").textContent.includes("was lost")`, `$("connection").textContent === ""`

	p.home = proxy.URL
	p.open("#v=1&points=0,0;4,0;1,3&rate=constant:0.1&speed=30")
	silent.Store(true)
	p.until(lost)
	stalled := evaluate[int](p, `player.frame.cycle`)
	silent.Store(false)
	p.until(well+` && player.frame.cycle > %d`, stalled+5)

	s.stop()
	p.until(lost)
	p.do(chromedp.Click(chromedp.ID("lesson-next")))
	serve()
	p.until(well + ` && app.state.lesson === "start"`)
	p.click("undo")
	p.until(`app.state.lesson === ""`)
	assert.Equal(t, [][]float64{{0, 0}, {4, 0}, {1, 3}}, p.points(), "a lesson chosen offline leaves the scene behind it")
}

func testSeats(t *testing.T, p *tab) {
	s := startServer(t)
	p.home = s.url
	for range maxViewers - 1 {
		s.seats <- struct{}{} // a client that answered no pings would lose its seat in time
	}
	p.open("")
	waiting := newTab(p.ctx, t, s.url)
	waiting.do(chromedp.Navigate(s.url))
	require.Eventually(t, func() bool {
		full, _ := chromedp.Run(waiting.ctx, chromedp.Evaluate[bool](`document.body.innerText.includes("The demo is full")`))
		return full
	}, patience, 50*time.Millisecond)

	p.do(chromedp.Navigate("about:blank"))
	assert.Equal(t, "start", evaluate[string](waiting, `app.state.lesson`), "it takes the seat that was left")
}

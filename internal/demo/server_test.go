package demo

import (
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
	"golang.org/x/sync/errgroup"

	"github.com/netsim/netsim/internal/demo/engine"
)

// get fetches a path over loopback, under the given Host and Origin.
func (s testServer) get(t *testing.T, path, host, origin string) (status int, body string) {
	asked, err := http.NewRequestWithContext(t.Context(), http.MethodGet, s.url+path, nil)
	require.NoError(t, err)
	asked.Host, asked.Close = host, true
	if origin != "" {
		asked.Header.Set("Origin", origin)
	}
	response, err := http.DefaultClient.Do(asked)
	require.NoError(t, err)
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return response.StatusCode, string(content)
}

func TestForeignHostsAndOriginsAreRefused(t *testing.T) {
	machine, err := os.Hostname()
	require.NoError(t, err)
	s := startServerAs(t, net.IPv4(127, 0, 0, 1), "https://Lab.Example:8443/demo")
	for _, c := range []struct {
		host, origin string
		allowed      bool
	}{
		{"127.0.0.1:8080", "", true},
		{"localhost:9999", "http://localhost:9999", true}, // a tunnel
		{"[::1]:1", "http://[::1]:1", true},
		{"LOCALHOST.", "", true},
		{"lab.example", "https://lab.example", true},
		{"127.0.0.1:8080", "https://lab.example", true}, // a proxy
		{machine + ".local:8080", "", false},
		{"other.example:8080", "", false},
		{"other.example", "http://other.example", false},
		{"localhost.other.example", "", false},
		{"127.0.0.1.other.example", "", false},
		{"localhost:8080", "http://other.example", false},
		{"localhost:8080", "http://localhost:3000", false},
		{"localhost:8080", "null", false},
	} {
		for _, path := range []string{"", "page/main.js", "socket"} {
			status, _ := s.get(t, path, c.host, c.origin)
			assert.Equal(t, c.allowed, status != http.StatusForbidden, "/%s, %+v", path, c)
		}
	}
	_, body := s.get(t, "", "other.example", "")
	assert.Contains(t, body, "--allow-host")

	//nolint:bodyclose // Dial has read it
	_, response, err := websocket.Dial(t.Context(), s.url+"socket", &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {"http://other.example"}}})
	require.Error(t, err)
	assert.Equal(t, http.StatusForbidden, response.StatusCode)
}

func TestAClassReachesEveryPrintedAddress(t *testing.T) {
	machine, err := os.Hostname()
	require.NoError(t, err)
	s := startServerAs(t, net.IPv6unspecified, "lab.example")
	var names []string
	for _, url := range s.URLs() {
		host := strings.Trim(strings.TrimPrefix(url, "http:"), "/")
		status, _ := s.get(t, "", host, "http://"+host)
		assert.Equal(t, http.StatusOK, status, url)
		names = append(names, hostName(host))
	}
	assert.Equal(t, "localhost", names[0])
	assert.Subset(t, names, []string{strings.ToLower(machine), "lab.example"})
	addresses, err := net.InterfaceAddrs()
	require.NoError(t, err)
	for _, address := range addresses {
		if ip := address.(*net.IPNet).IP; ip.IsGlobalUnicast() {
			assert.Contains(t, names, ip.String())
		}
	}
	status, _ := s.get(t, "", "other.example", "")
	assert.Equal(t, http.StatusForbidden, status)

	one := startServerAs(t, net.IPv4(192, 0, 2, 7))
	assert.Contains(t, one.URLs()[0], "http://192.0.2.7:")
}

func TestParseHost(t *testing.T) {
	for text, want := range map[string]string{"Lab": "lab", "lab.example:80": "lab.example", "http://lab/": "lab", "::1": "::1", "[fd00::1]:80": "fd00::1"} {
		got, err := ParseHost(text)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	for _, text := range []string{"", "*", "*.example", "two words", ":8080"} {
		_, err := ParseHost(text)
		assert.Error(t, err, text)
	}
}

func TestThirtyViewersAreIndependentAndLeaveNothingBehind(t *testing.T) {
	s := startServer(t)
	s.connect(t).open(3) // the server is now up, with one viewer who stays
	before := goleak.IgnoreCurrent()

	// This viewer asks for more than the network's buffers hold, and reads none of it.
	stalled := s.connect(t)
	stalled.open(engine.MaxPoints)
	for range 1000 {
		require.NoError(t, stalled.send(seek(1)))
	}

	const cycles = 40
	viewers := []client{stalled}
	var group errgroup.Group
	for k := range 30 {
		viewer := s.connect(t)
		viewers = append(viewers, viewer)
		first := viewer.open(10 + k)
		group.Go(func() error {
			for cycle := 2; cycle <= cycles; cycle++ {
				answer, err := viewer.try(seek(cycle))
				if err != nil {
					return err
				}
				assert.Equal(t, cycle, answer.Frame.Cycle)
			}
			again, err := viewer.try(seek(1))
			assert.Equal(t, first, again)
			return err
		})
	}
	require.NoError(t, group.Wait())

	for _, viewer := range viewers {
		_ = viewer.socket.CloseNow()
	}
	require.Eventually(t, func() bool { return len(s.seats) == 1 }, patience, time.Millisecond)
	goleak.VerifyNone(t, before)
}

func TestTheViewerAfterTheLastIsToldWhy(t *testing.T) {
	before := goleak.IgnoreCurrent()
	s := startServer(t)
	var last client
	for range maxViewers {
		last = s.connect(t)
		last.open(2)
	}
	_, _, err := s.connect(t).socket.Read(t.Context())
	assert.ErrorContains(t, err, "it takes 64 viewers at once")

	require.NoError(t, last.socket.CloseNow())
	require.Eventually(t, func() bool { return len(s.seats) < maxViewers }, patience, time.Millisecond)
	s.connect(t).open(2)

	s.stop() // with every viewer still connected
	assert.Empty(t, s.seats)
	goleak.VerifyNone(t, before)
}

func TestBadRequests(t *testing.T) {
	viewer := startServer(t).connect(t)
	assert.Contains(t, viewer.ask(seek(1)).Error, "open a scene")
	assert.Contains(t, viewer.ask(`{"open": 3`).Error, "cannot read the request")
	_, err := viewer.try(strings.Repeat(" ", maxRequestBytes+1))
	assert.Error(t, err, "a request past the limit closes the socket")
}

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
	s.connect(t).open(shape(3)) // the server is now up, with one viewer who stays
	before := goleak.IgnoreCurrent()

	// This viewer asks for more than the network's buffers hold, and reads none of it.
	stalled := s.connect(t)
	stalled.open(shape(maxPoints, func(s *setup) { s.Rule = "corrective" }))
	for range 1000 {
		require.NoError(t, stalled.send(request{Advance: 100}))
	}

	const cycles = 40
	viewers := []client{stalled}
	var group errgroup.Group
	for k := range 30 {
		wanted := shape(10+k, func(s *setup) { s.Seed, s.Rate = uint64(k+1), "constant:0.1" })
		viewer, want := s.connect(t), sequentialTrace(t, wanted, cycles)
		viewers = append(viewers, viewer)
		group.Go(func() error {
			asked := request{Open: &wanted}
			for _, event := range want {
				answer, err := viewer.try(asked)
				if err != nil {
					return err
				}
				assert.Equal(t, event.W, answer.Frame.Ball.Center)
				asked = request{Advance: 1}
			}
			return nil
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
		last.open(shape(2))
	}
	_, _, err := s.connect(t).socket.Read(t.Context())
	assert.ErrorContains(t, err, "it takes 64 viewers at once")

	require.NoError(t, last.socket.CloseNow())
	require.Eventually(t, func() bool { return len(s.seats) < maxViewers }, patience, time.Millisecond)
	s.connect(t).open(shape(2))

	s.stop() // with every viewer still connected
	assert.Empty(t, s.seats)
	goleak.VerifyNone(t, before)
}

func TestBadRequests(t *testing.T) {
	viewer := startServer(t).connect(t)
	assert.Contains(t, viewer.ask(request{Advance: 1}).Error, "open a scene")

	require.NoError(t, viewer.socket.Write(t.Context(), websocket.MessageText, []byte(`{"open": 3`)))
	_, message, err := viewer.socket.Read(t.Context())
	require.NoError(t, err)
	assert.Contains(t, string(message), "cannot read the request")

	_, err = viewer.try(request{Read: &upload{Content: make([]byte, maxRequestBytes)}})
	assert.Error(t, err, "a request past the limit closes the socket")
}

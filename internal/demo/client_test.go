package demo

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"testing"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// testServer is a server on loopback that lasts as long as a test.
type testServer struct {
	*Server
	url  string
	stop func()
}

// posing is a loopback listener that reports another address.
type posing struct {
	net.Listener
	ip net.IP
}

func (p posing) Addr() net.Addr {
	return &net.TCPAddr{IP: p.ip, Port: p.Listener.Addr().(*net.TCPAddr).Port}
}

func startServer(t testing.TB) testServer { return startServerAs(t, net.IPv4(127, 0, 0, 1)) }

func startServerAs(t testing.TB, ip net.IP, allowHosts ...string) testServer {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	server, err := NewServer(posing{listener, ip}, allowHosts)
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		assert.NoError(t, server.Serve(ctx))
	}()
	s := testServer{server, "http://" + listener.Addr().String() + "/", func() { cancel(); <-done }}
	t.Cleanup(s.stop)
	return s
}

// client speaks to a server as the page does.
type client struct {
	t      testing.TB
	socket *websocket.Conn
}

// reply is the little that these tests read of the engine's.
type reply struct {
	Error string
	Frame struct {
		Cycle int
		Ball  struct{ Center []float64 }
	}
}

func (s testServer) connect(t testing.TB) client {
	socket, _, err := websocket.Dial(t.Context(), s.url+"socket", nil) //nolint:bodyclose // the socket owns it
	require.NoError(t, err)
	socket.SetReadLimit(-1)
	t.Cleanup(func() { _ = socket.CloseNow() })
	return client{t, socket}
}

func (c client) send(request string) error {
	return c.socket.Write(c.t.Context(), websocket.MessageText, []byte(request))
}

// try may be called from any goroutine.
func (c client) try(request string) (answer reply, err error) {
	var message []byte
	for err = c.send(request); err == nil && len(message) == 0; { // past the heartbeats
		_, message, err = c.socket.Read(c.t.Context())
	}
	if err == nil {
		err = json.Unmarshal(message, &answer)
	}
	return answer, err
}

func (c client) ask(request string) reply {
	c.t.Helper()
	answer, err := c.try(request)
	require.NoError(c.t, err)
	return answer
}

// open starts an endless run on n generated points.
func (c client) open(n int) reply {
	c.t.Helper()
	answer := c.ask(fmt.Sprintf(`{"open": {"shape": "ball", "n": %d, "dim": 2, "seed": 1, "divergence": "euclidean",
		"side": "first", "rule": "paper", "rate": "constant:0.1", "wiring": "auto"}}`, n))
	require.Empty(c.t, answer.Error)
	return answer
}

func seek(cycle int) string { return fmt.Sprintf(`{"seek": %d}`, cycle) }

package demo

import (
	"context"
	"encoding/json"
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

func (s testServer) connect(t testing.TB) client {
	socket, _, err := websocket.Dial(t.Context(), s.url+"socket", nil) //nolint:bodyclose // the socket owns it
	require.NoError(t, err)
	socket.SetReadLimit(-1)
	t.Cleanup(func() { _ = socket.CloseNow() })
	return client{t, socket}
}

func (c client) send(asked request) error {
	message, err := json.Marshal(asked)
	if err != nil {
		return err
	}
	return c.socket.Write(c.t.Context(), websocket.MessageText, message)
}

// try may be called from any goroutine.
func (c client) try(asked request) (answer reply, err error) {
	if err := c.send(asked); err != nil {
		return answer, err
	}
	_, message, err := c.socket.Read(c.t.Context())
	if err != nil {
		return answer, err
	}
	err = json.Unmarshal(message, &answer)
	return answer, err
}

func (c client) ask(asked request) reply {
	c.t.Helper()
	answer, err := c.try(asked)
	require.NoError(c.t, err)
	return answer
}

func (c client) open(wanted setup) reply {
	c.t.Helper()
	answer := c.ask(request{Open: &wanted})
	require.Empty(c.t, answer.Error)
	return answer
}

// shape returns the setup of n generated points, with netsim run's defaults.
func shape(n int, change ...func(*setup)) setup {
	s := setup{Shape: "ball", N: n, Dim: 2, Seed: 1, Divergence: "euclidean", Side: "first", Rule: "paper", Rate: "harmonic", Wiring: "auto"}
	for _, apply := range change {
		apply(&s)
	}
	return s
}

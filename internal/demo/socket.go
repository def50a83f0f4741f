package demo

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/sync/errgroup"

	"github.com/netsim/netsim/internal/demo/engine"
)

const (
	// maxRequestBytes has room for the largest file in base64.
	maxRequestBytes = 6 << 20
	// A script cannot see pings, so an empty message tells the page that the link is alive.
	heartbeat = time.Second
)

// serveViewer gives a page an engine of its own, until its socket closes or goes silent.
func (s *Server) serveViewer(w http.ResponseWriter, r *http.Request) {
	s.viewers.Add(1)
	defer s.viewers.Done()
	// The guard has checked the origin.
	socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return // Accept has replied
	}
	defer socket.CloseNow() //nolint:errcheck // the viewer has gone
	select {
	case s.seats <- struct{}{}:
		defer func() { <-s.seats }()
	default:
		// A page can read why a socket closed, but not why it failed to open.
		_ = socket.Close(websocket.StatusTryAgainLater,
			fmt.Sprintf("The demo is full: it takes %d viewers at once. This page will start when someone leaves.", maxViewers))
		return
	}
	socket.SetReadLimit(maxRequestBytes)
	if send(r.Context(), socket, nil) != nil { // ready
		return
	}
	tasks, ctx := errgroup.WithContext(r.Context())
	tasks.Go(func() error { return answer(ctx, socket) })
	tasks.Go(func() error { return every(ctx, heartbeat, func() error { return send(ctx, socket, nil) }) })
	tasks.Go(func() error { return every(ctx, writeTimeout, func() error { return ping(ctx, socket) }) })
	_ = tasks.Wait() // it only says how the viewer left
}

// answer replies to each request in turn.
func answer(ctx context.Context, socket *websocket.Conn) error {
	var viewer engine.Viewer
	defer viewer.Close()
	for {
		_, request, err := socket.Read(ctx)
		if err != nil {
			return err
		}
		if err := send(ctx, socket, viewer.Answer(ctx, request)); err != nil {
			return err
		}
	}
}

func send(ctx context.Context, socket *websocket.Conn, message []byte) error {
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	return socket.Write(ctx, websocket.MessageText, message)
}

// ping frees the seat of a viewer that has gone without a word.
func ping(ctx context.Context, socket *websocket.Conn) error {
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	return socket.Ping(ctx)
}

func every(ctx context.Context, period time.Duration, do func() error) error {
	for ticks := time.Tick(period); ; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-ticks:
			if err := do(); err != nil {
				return err
			}
		}
	}
}

package demo

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/coder/websocket"

	"github.com/netsim/netsim/geom"
)

// viewer is one open page. It has at most one network at a time.
type viewer struct{ session *session }

// serveViewer answers one page's requests in order, until its socket closes.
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
			fmt.Sprintf("The demo is full: it takes %d viewers at once. Try again when someone has left.", maxViewers))
		return
	}
	socket.SetReadLimit(maxRequestBytes)
	var v viewer
	defer v.close()
	for v.exchange(r.Context(), socket) == nil { //nolint:revive // the condition is the work
	}
}

// exchange reads a request and writes its reply. An error means that the socket is finished.
func (v *viewer) exchange(ctx context.Context, socket *websocket.Conn) error {
	_, message, err := socket.Read(ctx)
	if err != nil {
		return err
	}
	if message, err = v.answer(ctx, message); err != nil {
		message, _ = json.Marshal(reply{Error: err.Error()}) // a string always encodes
	}
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	return socket.Write(ctx, websocket.MessageText, message)
}

func (v *viewer) answer(ctx context.Context, message []byte) (_ []byte, err error) {
	defer geom.Recover(&err)
	var asked request
	if err := json.Unmarshal(message, &asked); err != nil {
		return nil, fmt.Errorf("cannot read the request: %w", err)
	}
	var answer reply
	switch {
	case asked.Open != nil:
		answer, err = v.open(ctx, *asked.Open)
	case asked.Read != nil:
		answer.Table, err = asked.Read.table(ctx)
	case asked.Lift != nil && v.session != nil:
		answer.Point = v.session.painter.view.Lift(*asked.Lift)
	case asked.Advance > 0 && v.session != nil:
		answer.Frame, err = v.session.advance(ctx, asked.Advance)
	default:
		err = errors.New("there is nothing to do: open a scene, and then advance it")
	}
	if err != nil {
		return nil, err
	}
	return json.Marshal(answer)
}

// open replaces the viewer's network, and runs the first cycle. If the setup is
// refused, the old network stays.
func (v *viewer) open(ctx context.Context, wanted setup) (reply, error) {
	next, stage, err := wanted.open(ctx)
	if err != nil {
		return reply{}, err
	}
	first, err := next.advance(ctx, 1)
	if err != nil {
		next.close()
		return reply{}, err
	}
	v.close()
	v.session = next
	return reply{Stage: stage, Frame: first}, nil
}

func (v *viewer) close() {
	if v.session != nil {
		v.session.close()
	}
}

// Package engine runs the networks behind the teaching page, and turns their events
// into pictures and words. It knows nothing of how messages travel: netsim demo
// carries them on a WebSocket, and the static site to a Web Worker.
//
// The page asks for a cycle and the engine answers with its events and geometry, so
// the page holds no algorithm, and a viewer that is slow or hidden only asks less often.
package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/netsim/netsim/internal/guard"
	"github.com/netsim/netsim/solver"
)

// Viewer is one open page. It has at most one network at a time. The zero value is
// ready to use, by one goroutine.
type Viewer struct {
	world   *world
	session session
}

// Answer returns the reply to a request, both in JSON. A failure is a reply too.
func (v *Viewer) Answer(ctx context.Context, message []byte) []byte {
	answer, err := v.answer(ctx, message)
	if err != nil {
		answer, _ = json.Marshal(reply{Error: err.Error()}) // a string always encodes
	}
	return answer
}

func (v *Viewer) answer(ctx context.Context, message []byte) (_ []byte, err error) {
	defer guard.Recover(&err)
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
	case v.world == nil:
		err = errors.New("there is nothing to do: open a scene, and then seek a cycle")
	case asked.Lift != nil:
		answer.Point = v.world.painter.view.Lift(*asked.Lift)
	case asked.Look != nil:
		answer.Extras = v.world.extras(ctx, *asked.Look)
	default:
		answer.Frame, err = v.session.seek(ctx, asked.Seek)
	}
	if err != nil {
		return nil, err
	}
	return json.Marshal(answer)
}

// open turns the viewer's network into another, and runs the first cycle. If the setup
// is refused, the old scene stays.
func (v *Viewer) open(ctx context.Context, wanted setup) (reply, error) {
	w, shown, err := newWorld(ctx, wanted)
	if err != nil {
		return reply{}, err
	}
	first, err := v.session.start(ctx, w.painter, w.config)
	if errors.Is(err, solver.ErrBadStart) && wanted.Inherited {
		w.config.Start = nil
		first, err = v.session.start(ctx, w.painter, w.config)
	}
	if err != nil {
		return reply{}, err
	}
	v.world = w
	shown.Start, shown.Goroutines = w.config.Start, w.config.Goroutines(shown.N)
	shown.Messages, shown.Limiters = v.session.network.Traffic()
	return reply{Stage: shown, Frame: first, Extras: w.extras(ctx, wanted.Look)}, nil
}

// Close ends the network's goroutines.
func (v *Viewer) Close() { v.session.close() }

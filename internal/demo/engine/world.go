package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

// world is what a setup comes to: the points, those that peeling has left, and their ball.
type world struct {
	setup  setup
	config network.Config
	whole  scene.Subject
	peeled []round
	core   scene.Subject // what the network runs on
	exact  geom.Ball
}

func newWorld(ctx context.Context, wanted setup) (w *world, err error) {
	w = &world{setup: wanted}
	if w.config, err = wanted.config(); err != nil {
		return nil, err
	}
	if w.whole, err = wanted.subject(w.config); err != nil {
		return nil, err
	}
	if w.config.Wiring == network.Mesh && w.whole.Points.Len() > maxMeshPoints {
		return nil, fmt.Errorf("in the demo a mesh takes at most %d points; choose the bus or the tree", maxMeshPoints)
	}
	if geom.TraitsOf(w.config.Divergence).NeedsFit {
		// One matrix serves every round of peeling.
		w.whole.Options.Divergence, err = geom.FitMahalanobis(ctx, w.whole.Points)
	}
	if w.core = w.whole; err == nil && wanted.Peel > 0 {
		err = w.peel(ctx)
	}
	if err == nil {
		w.exact, err = solver.Exact(ctx, w.core.Points, w.core.Options)
	}
	if fault, ok := errors.AsType[*geom.PointError](err); ok {
		return nil, fmt.Errorf("these points do not suit %v: %w", w.config.Divergence, fault)
	}
	return w, err
}

// start builds the network, and returns it with its stage.
func (w *world) start(ctx context.Context) (*session, *stage, error) {
	var inSight [][]float64
	for _, i := range removedBy(w.peeled) {
		inSight = append(inSight, w.whole.Points.At(i))
	}
	if len(w.config.Start) == w.core.Points.Dim() {
		inSight = append(inSight, w.config.Start)
	}
	p, err := newPainter(ctx, w.core, w.exact, w.exact, inSight)
	if err != nil {
		return nil, nil, err
	}
	shown, err := p.stage(ctx, w.config, w.setup.Look.Cover)
	if err != nil {
		return nil, nil, err
	}
	shown.Start, shown.Peeled = w.config.Start, w.paintPeeled(p)
	if len(w.setup.Points) == 0 {
		shown.Generated = slices.Collect(slices.Chunk(w.whole.Points.Coords(), w.whole.Points.Dim()))
	}
	config := w.config
	config.Divergence = w.core.Options.Divergence
	running, err := newSession(ctx, p, config)
	if errors.Is(err, solver.ErrBadStart) && w.setup.Inherited {
		w.config.Start = nil
		return w.start(ctx)
	} else if err != nil {
		return nil, nil, err
	}
	running.describe(shown)
	return running, shown, nil
}

// extras returns the pictures that cost too much to make unasked. It changes nothing.
func (w *world) extras(ctx context.Context, p *painter, wanted look) *extras {
	var made extras
	if wanted.Peeling {
		made.Peeling = w.peeling(ctx, p)
	}
	return &made
}

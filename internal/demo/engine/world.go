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

// world is what a setup comes to: the points, those that peeling has left, and their pictures.
type world struct {
	setup   setup
	whole   scene.Subject
	peeled  []round
	core    scene.Subject // what the network runs on
	config  network.Config
	painter *painter
	// divergence is as the user chose it, before any matrix was fitted.
	divergence geom.Divergence
}

func newWorld(ctx context.Context, wanted setup) (*world, *stage, error) {
	whole, plan, err := wanted.read()
	if err != nil {
		return nil, nil, err
	}
	if err := checkNetwork(whole.Points.Len(), plan.Config); err != nil {
		return nil, nil, err
	}
	w := &world{setup: wanted, whole: whole, divergence: plan.Divergence}
	exact, err := w.solve(ctx)
	if fault, ok := errors.AsType[*geom.PointError](err); ok {
		return nil, nil, fmt.Errorf("these points do not suit %v: %w", w.divergence, fault)
	} else if err != nil {
		return nil, nil, err
	}
	if plan, err = plan.Bind(w.core); err != nil {
		return nil, nil, err
	}
	if w.config = plan.Config; len(w.peeled) == 0 {
		w.config.Divergence = w.divergence
	}
	if len(wanted.Start) > 0 {
		w.config.Start = wanted.Start
	}
	shown, err := w.paint(ctx, exact)
	return w, shown, err
}

// solve peels the points, and returns the smallest ball of the rest.
func (w *world) solve(ctx context.Context) (exact geom.Ball, err error) {
	if geom.TraitsOf(w.divergence).NeedsFit {
		// One matrix serves every round of peeling, and outlives the dead.
		w.whole.Options.Divergence, err = geom.FitMahalanobis(ctx, w.whole.Points)
	}
	if w.core = w.whole; err == nil && w.setup.Peel > 0 {
		err = w.peel(ctx)
	}
	if err != nil {
		return exact, err
	}
	return solver.Exact(ctx, w.core.Points, w.core.Options)
}

func (w *world) paint(ctx context.Context, whole geom.Ball) (shown *stage, err error) {
	var inSight [][]float64
	for _, i := range removedBy(w.peeled) {
		inSight = append(inSight, w.whole.Points.At(i))
	}
	if len(w.config.Start) == w.core.Points.Dim() {
		inSight = append(inSight, w.config.Start)
	}
	if w.painter, err = newPainter(ctx, w.core, whole, whole, inSight); err != nil {
		return nil, err
	}
	if shown, err = w.painter.stage(ctx, w.config, w.setup.Look.Cover); err != nil {
		return nil, err
	}
	shown.Peeled = w.paintPeeled(w.painter)
	if len(w.setup.Points) == 0 {
		shown.Generated = slices.Collect(slices.Chunk(w.whole.Points.Coords(), w.whole.Points.Dim()))
	}
	return shown, nil
}

// extras returns the pictures that cost too much to make unasked. It changes nothing.
func (w *world) extras(ctx context.Context, wanted look) *extras {
	var made extras
	if wanted.Peeling {
		made.Peeling = w.peeling(ctx, w.painter)
	}
	if wanted.Delaunay {
		made.Delaunay = w.painter.delaunay(wanted.Cover)
	}
	return &made
}

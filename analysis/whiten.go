package analysis

import (
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/kernel"
	"github.com/netsim/netsim/solver"
)

const (
	// rowsPerColumn is the least that a covariance needs. With fewer, the rows it was not
	// taken from all look far out.
	rowsPerColumn = 10
	// concentrations is how often the three quarters are chosen again by their own covariance.
	concentrations = 3
)

// coreMetric returns the Mahalanobis divergence of the nearest three quarters of the points.
// That of all the points would stretch toward the outliers, and hide them.
func coreMetric(ctx context.Context, points geom.Points, all []int) (fitted geom.Divergence, err error) {
	if need := rowsPerColumn * max(len(varying(points)), 1); points.Len() < need {
		return nil, fmt.Errorf("mahalanobis needs %d rows for each column to find outliers: %d rows, and there are %d",
			rowsPerColumn, need, points.Len())
	}
	for range concentrations {
		c, err := newCloud(ctx, points, solver.Options{Divergence: fitted}, all)
		if err != nil {
			return nil, err
		}
		core, err := c.findCore(ctx, all)
		if err != nil {
			return nil, err
		}
		if fitted, err = metricOf(ctx, points, core.rows); err != nil {
			return nil, err
		}
	}
	return fitted, nil
}

// metricOf returns the divergence of the chosen points' covariance. A column that is
// constant among them keeps its own unit.
func metricOf(ctx context.Context, points geom.Points, chosen []int) (geom.Divergence, error) {
	points, err := points.Subset(chosen)
	if err != nil {
		return nil, err
	}
	dim, columns := points.Dim(), varying(points)
	root := make([]float64, dim*dim)
	for j := range dim {
		root[j*dim+j] = 1
	}
	if len(columns) == 0 {
		return geom.Mahalanobis{Root: root}, nil
	}
	points, err = mapRows(ctx, points, len(columns), func(image, point []float64) { copy(image, pick(point, columns)) })
	if err != nil {
		return nil, err
	}
	fitted, err := geom.FitMahalanobis(ctx, points)
	for k, x := range fitted.Root {
		root[columns[k/len(columns)]*dim+columns[k%len(columns)]] = x
	}
	return geom.Mahalanobis{Root: root}, err
}

// whiten returns images of the points whose Euclidean distances are those of a Mahalanobis
// divergence. They are taken about the origin given, so that a far point costs the rest no digits.
func whiten(ctx context.Context, points geom.Points, divergence geom.Divergence, origin []float64) (geom.Points, error) {
	dim, given := points.Dim(), divergence.(geom.Mahalanobis)
	root := given.Root
	if root == nil {
		var cholesky mat.Cholesky
		if !cholesky.Factorize(mat.NewSymDense(dim, given.Matrix)) {
			return geom.Points{}, geom.ErrSingular
		}
		root = mat.DenseCopyOf(cholesky.RawU()).RawMatrix().Data
	}
	return mapRows(ctx, points, dim, func(image, point []float64) {
		kernel.Dots(image, root, floats.SubTo(make([]float64, dim), point, origin))
	})
}

// peelWhitened peels the points' Euclidean images, so that they are whitened once
// and not for every peel.
func (p *Peeling) peelWhitened(ctx context.Context, options OutlierOptions) error {
	origin := p.Points.At(slices.Index(p.Scores, slices.Min(p.Scores)))
	measure, err := geom.NewMeasure(p.Options.Divergence, p.Options.Side, len(origin))
	if err != nil {
		return err
	}
	onPeel := options.OnPeel
	options.OnPeel = func(peel Peel) {
		// Whitening is linear, so the centre is the same mixture of the points as of their images.
		ball := &peel.Ball
		ball.Center, ball.Radius, ball.Measure = make([]float64, len(origin)), 0, measure
		for k, i := range ball.Support {
			floats.AddScaled(ball.Center, ball.Weights[k], floats.SubTo(make([]float64, len(origin)), p.Points.At(i), origin))
		}
		floats.Add(ball.Center, origin)
		for _, i := range union(ball.Support, peel.Removed) {
			ball.Radius = max(ball.Radius, ball.Distance(p.Points.At(i)))
		}
		ball.LowerBound = min(ball.LowerBound, ball.Radius)
		if p.Peels = append(p.Peels, peel); onPeel != nil {
			onPeel(peel)
		}
	}
	images := Peeling{Options: solver.Options{Divergence: geom.SquaredEuclidean{}}}
	if images.Points, err = whiten(ctx, p.Points, p.Options.Divergence, origin); err != nil {
		return err
	}
	return images.peel(ctx, options)
}

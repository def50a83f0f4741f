package analysis

import (
	"context"
	"fmt"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/solver"
)

// rowsPerColumn is the least that a covariance needs. With fewer, the rows it was not
// taken from all look far out.
const rowsPerColumn = 10

// inlierMetric returns the Mahalanobis divergence of the inliers' covariance. That of
// all the points would stretch toward the outliers, and hide them.
func inlierMetric(ctx context.Context, points geom.Points) (geom.Divergence, error) {
	pilot := Peeling{Points: points}
	if need := rowsPerColumn * pilot.freedom(); points.Len() < need {
		return nil, fmt.Errorf("mahalanobis needs %d rows for each column to find outliers: %d rows, and there are %d",
			rowsPerColumn, need, points.Len())
	}
	survivors, err := pilot.peel(ctx, OutlierOptions{})
	if err != nil {
		return nil, err
	}
	if pilot.Options.Divergence, err = metricOf(points, survivors); err != nil {
		return nil, err
	}
	if err := pilot.score(ctx, survivors); err != nil {
		return nil, err
	}
	// Peeling rounds off the cloud's long axes, so the good points that it took go back in.
	return metricOf(points, indicesWhere(points.Len(), func(i int) bool { return pilot.Scores[i] <= pilot.Threshold }))
}

// metricOf returns the divergence of the chosen points' covariance. A column that is
// constant among them keeps its own unit.
func metricOf(points geom.Points, chosen []int) (geom.Divergence, error) {
	points, err := points.Subset(chosen)
	if err != nil {
		return nil, err
	}
	var covariance, inverse mat.SymDense
	stat.CovarianceMatrix(&covariance, mat.NewDense(points.Len(), points.Dim(), points.Coords()), nil)
	low, high := points.Bounds()
	for j := range low {
		if low[j] == high[j] {
			covariance.SetSym(j, j, 1)
		}
	}
	var cholesky mat.Cholesky
	if !cholesky.Factorize(&covariance) || !(cholesky.Cond() < 1e13) || cholesky.InverseTo(&inverse) != nil {
		return nil, geom.ErrSingular
	}
	return geom.Mahalanobis{Matrix: mat.DenseCopyOf(&inverse).RawMatrix().Data}, nil
}

// peelWhitened peels the points' Euclidean images, so that they are whitened once
// and not for every peel.
func (p *Peeling) peelWhitened(ctx context.Context, options OutlierOptions) (survivors []int, err error) {
	space, err := geom.NewSpace(ctx, p.Points, p.Options.Divergence, p.Options.Side)
	if err != nil {
		return nil, err
	}
	onPeel := options.OnPeel
	options.OnPeel = func(peel Peel) {
		image := peel.Ball
		peel.Ball = space.BallAround(image.Center, image.LowerBound, union(image.Support, peel.Removed))
		peel.Ball.Support, peel.Ball.Weights = image.Support, image.Weights
		if p.Peels = append(p.Peels, peel); onPeel != nil {
			onPeel(peel)
		}
	}
	images := Peeling{Points: space.Working(), Options: solver.Options{Divergence: geom.SquaredEuclidean{}}}
	return images.peel(ctx, options)
}

package analysis

import (
	"context"
	"math"
	"slices"

	"github.com/netsim/netsim/geom"
)

const (
	// mostFits bounds the times that the cloud is measured again without its outliers.
	mostFits = 20
	// negligible is a share of the points too small to move a median or a quartile.
	negligible = 0.001
	// doubtful is a score that 7% of a Gaussian cloud is above. If over a tenth of the points
	// are, they may all be hiding each other, so the second fit is without them.
	doubtful = 1.5
)

// score sets the scores and the threshold, and the scale and metric that they are in.
// A fifth of bad rows nearly doubles a quartile, which would hide the nearest of them.
// So everything is measured again without the points above the threshold, until they
// stay the same.
func (p *Peeling) score(ctx context.Context, options OutlierOptions) error {
	points, n := p.Points, p.Points.Len()
	learnsMetric := geom.TraitsOf(options.Divergence).NeedsFit
	var first []ColumnScale
	fitTo := func(ordinary []int, rough bool) (err error) {
		if options.Scale == ScaleRobust && Scalable(options.Divergence) {
			err = p.scale(ctx, points, ordinary, first)
		}
		if err == nil && rough {
			p.Options.Divergence, err = coreMetric(ctx, p.Points, ordinary)
		} else if err == nil && learnsMetric {
			p.Options.Divergence, err = metricOf(ctx, p.Points, ordinary)
		}
		if err != nil {
			return err
		}
		return p.scoreAgainst(ctx, ordinary, learnsMetric && !rough)
	}
	p.Threshold = improbableScore(float64(n))
	ordinary := indicesWhere(n, func(int) bool { return true })
	for fit := range mostFits {
		// The three quarters have lost the cloud's long axes, so their metric is only a start.
		rough := learnsMetric && fit == 0
		if err := fitTo(ordinary, rough); err != nil {
			return err
		}
		before := len(ordinary)
		ordinary = p.scoringAtMost(p.Threshold)
		if 4*len(ordinary) < 3*n {
			return nil
		}
		if fit == 0 {
			first = p.Columns
			if near := p.scoringAtMost(doubtful); 10*len(near) < 9*n {
				ordinary = near
			}
		}
		if math.Abs(float64(before-len(ordinary))) <= negligible*float64(n) && !rough {
			break
		}
	}
	if learnsMetric {
		return p.unmask(ctx, ordinary, func(rest []int) error { return fitTo(rest, false) })
	}
	return nil
}

func (p *Peeling) scoringAtMost(score float64) []int {
	return indicesWhere(len(p.Scores), func(i int) bool { return p.Scores[i] <= score })
}

// scoreAgainst scores every point by the centre and the spread of the ordinary ones.
// gaveMetric says that the divergence is that of their covariance.
func (p *Peeling) scoreAgainst(ctx context.Context, ordinary []int, gaveMetric bool) error {
	c, err := newCloud(ctx, p.Points, p.Options, ordinary)
	if err != nil {
		return err
	}
	core, err := c.findCore(ctx, ordinary)
	if err != nil {
		return err
	}
	roots := make([]float64, len(core.distances))
	if err := forRows(ctx, c.points, func(i int) { roots[i] = c.root(core.distances[i]) }); err != nil {
		return err
	}
	// A point pulls the mean toward itself, which in a small set would make those outside
	// the core look far. So each is measured from the mean of the others.
	pull := math.Pow(float64(len(core.rows))/float64(max(len(core.rows)-1, 1)), 2.0/3)
	for _, i := range core.rows {
		roots[i] *= pull
	}
	if gaveMetric { // and likewise by the covariance of the others
		for _, i := range ordinary {
			roots[i] /= math.Cbrt(max(1-core.distances[i]*core.distances[i]/float64(len(ordinary)), 0.01))
		}
	}
	freedom := len(varying(p.Points))
	if domain := geom.TraitsOf(p.Options.Divergence).Domain; domain == geom.Simplex || domain == geom.Directions {
		freedom--
	}
	median, spread := medianAndSpread(pick(roots, ordinary), max(freedom, 1))
	if spread = max(spread, c.spreadOfLongestAxis(core, ordinary, median)); spread == 0 {
		spread = spreadOfFew(slices.Clone(roots))
	}
	for i, y := range roots {
		roots[i] = clamp((y-median)/spread, math.MaxFloat64)
	}
	p.Scores = roots
	return nil
}

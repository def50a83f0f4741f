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
func (p *Peeling) score(ctx context.Context, options OutlierOptions) (err error) {
	points, n := p.Points, p.Points.Len()
	learnsMetric := geom.TraitsOf(options.Divergence).NeedsFit
	var first []ColumnScale
	p.Threshold = improbableScore(float64(n))
	ordinary := indicesWhere(n, func(int) bool { return true })
	for fit := range mostFits {
		if options.Scale == ScaleRobust && Scalable(options.Divergence) {
			if err := p.scale(ctx, points, ordinary, first); err != nil {
				return err
			}
		}
		// The three quarters have lost the cloud's long axes, so their metric is only a start.
		rough := learnsMetric && fit == 0
		if rough {
			p.Options.Divergence, err = coreMetric(ctx, p.Points, ordinary)
		} else if learnsMetric {
			p.Options.Divergence, err = metricOf(ctx, p.Points, ordinary)
		}
		if err != nil {
			return err
		}
		if err := p.scoreAgainst(ctx, ordinary); err != nil {
			return err
		}
		before := len(ordinary)
		ordinary = p.scoringAtMost(p.Threshold)
		if 4*len(ordinary) < 3*n {
			break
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
	return nil
}

func (p *Peeling) scoringAtMost(score float64) []int {
	return indicesWhere(len(p.Scores), func(i int) bool { return p.Scores[i] <= score })
}

// scoreAgainst scores every point by the centre and the spread of the ordinary ones.
func (p *Peeling) scoreAgainst(ctx context.Context, ordinary []int) error {
	c, err := newCloud(ctx, p.Points, p.Options, ordinary)
	if err != nil {
		return err
	}
	core, roots, err := c.findCore(ctx, ordinary)
	if err != nil {
		return err
	}
	if err := forRows(ctx, c.points, func(i int) { roots[i] = c.root(roots[i]) }); err != nil {
		return err
	}
	// A point pulls the mean toward itself, which in a small set would make those outside
	// the core look far. So each is measured from the mean of the others.
	pull := math.Pow(float64(len(core))/float64(max(len(core)-1, 1)), 2.0/3)
	for _, i := range core {
		roots[i] *= pull
	}
	freedom := len(varying(p.Points))
	if domain := geom.TraitsOf(p.Options.Divergence).Domain; domain == geom.Simplex || domain == geom.Directions {
		freedom--
	}
	median, spread := medianAndSpread(pick(roots, ordinary), max(freedom, 1))
	if spread == 0 {
		spread = spreadOfFew(slices.Clone(roots))
	}
	for i, y := range roots {
		roots[i] = clamp((y-median)/spread, math.MaxFloat64)
	}
	p.Scores = roots
	return nil
}

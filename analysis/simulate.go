package analysis

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/netsim/netsim/internal/parallel"
)

// largestModel is the most dimensions that a simulated sample spans. The time to solve
// one grows with more than their cube.
const largestModel = 160

// model is the size of the samples that stand for one of n points in dim dimensions.
// The estimator's errors, relative to the radius, depend on nothing else.
type model struct {
	n, dim int
	// shrink is below 1 if the samples are smaller, in proportion. The squared errors
	// then scale back by this factor. Their scatter is left too wide, which is safe.
	shrink float64
}

func newModel(n, dim, largest int) model {
	shrink := min(1, float64(largest)/float64(min(n, dim)))
	return model{int(math.Round(shrink * float64(n))), int(math.Round(shrink * float64(dim))), shrink}
}

// affordableTrials returns how many samples take about a second of one core. It is
// reckoned from their size, since a clock would make results differ between runs.
func (m model) affordableTrials() int {
	rows, width := float64(min(m.n, shell(m.dim))), float64(min(m.n, m.dim))
	nanoseconds := 5000 + rows*(200+width*(50+width/2))
	// With one less than a multiple of 40, 2.5% of the ranks is a whole number.
	return 40*min(max(int(1e9/nanoseconds/40), 1), 250) - 1
}

// errorLaw is the estimator's simulated distribution, for a true radius of 1.
type errorLaw struct {
	radii  []float64 // estimated radii, sorted
	shifts []float64 // distances from the true centre over the estimated radius, sorted
}

func (m model) simulate(ctx context.Context, seed uint64, trials int, onProgress func(done, total int)) (errorLaw, error) {
	count := counter(trials, onProgress)
	law := errorLaw{make([]float64, trials), make([]float64, trials)}
	err := parallel.Each(ctx, trials, func(t int) error {
		ball, err := newSample(stream(seed, forInterval, t), m.n, m.dim).smallest(ctx)
		if err != nil {
			return err
		}
		law.radii[t] = math.Sqrt(1 - m.shrink + m.shrink*ball.Radius*ball.Radius)
		law.shifts[t] = math.Sqrt(m.shrink) * floats.Norm(ball.Center, 2) / law.radii[t]
		count()
		return nil
	})
	slices.Sort(law.radii)
	slices.Sort(law.shifts)
	return law, err
}

// tailRanks returns how many of the ranks from 1 to trials+1 make up no more than a
// share of them. The user's sample is as likely to take any rank among the simulated
// ones as any other, so intervals cut at ranks are exact for any number of trials.
func tailRanks(trials int, share float64) int { return int(float64(trials+1)*share + 1e-9) }

// leastTrials returns the fewest trials that leave a rank in each tail.
func leastTrials(confidence float64) int { return int(math.Ceil(2/(1-confidence)-1e-9)) - 1 }

// factors returns what an estimated radius is multiplied by to give the unbiased
// radius, the ends of its interval, and the reach of the centre's.
func (e errorLaw) factors(confidence float64) (unbiased, low, high, center float64) {
	trials := len(e.radii)
	tail := max(1, tailRanks(trials, (1-confidence)/2))
	return 1 / stat.Mean(e.radii, nil), 1 / e.radii[trials-tail], 1 / e.radii[tail-1],
		e.shifts[trials-max(1, tailRanks(trials, 1-confidence))]
}

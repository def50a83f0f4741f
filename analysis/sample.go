package analysis

import (
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/kernel"
	"github.com/netsim/netsim/solver"
)

// A purpose keeps the random numbers of one job apart from those of another.
type purpose uint64

const (
	forInterval purpose = iota + 1
	forSubsample
	forShape
	forTable
	forThinning
)

// stream returns the random numbers of one trial, so that trials can run in any order.
func stream(seed uint64, job purpose, trial int) *rand.Rand {
	mixer := rand.NewPCG(max(seed, 1), uint64(job)<<56|uint64(trial))
	return rand.New(rand.NewPCG(mixer.Uint64(), mixer.Uint64()))
}

// sample is n points from the uniform distribution on the unit ball, drawn from the
// outside in, so that a caller can stop when the rest cannot matter.
type sample struct {
	random    *rand.Rand
	n, dim    int
	width     int // the coordinates that are kept: n points span no more than n dimensions
	coords    []float64
	drawn     int
	logVolume float64 // of the ball through the next point, as a share of the unit ball
}

func newSample(random *rand.Rand, n, dim int) *sample {
	return &sample{random: random, n: n, dim: dim, width: min(n, dim), logVolume: -random.ExpFloat64() / float64(n)}
}

// reach returns the distance from the origin of the next point, and a bound on all later.
func (s *sample) reach() float64 { return math.Exp(s.logVolume / float64(s.dim)) }

// draw adds the next point.
func (s *sample) draw() {
	s.coords = append(s.coords, make([]float64, s.width)...)
	point := s.coords[s.drawn*s.width:]
	free := point
	if s.width < s.dim {
		// Turn the axes so that all that is new about this direction lies along one (Bartlett).
		free = point[:s.drawn]
		point[s.drawn] = math.Sqrt(distuv.ChiSquared{K: float64(s.dim - s.drawn), Src: s.random}.Rand())
	}
	for j := range free {
		free[j] = s.random.NormFloat64()
	}
	floats.Scale(s.reach()/math.Sqrt(kernel.Dot(point, point)), point)
	if s.drawn++; s.drawn < s.n {
		s.logVolume -= s.random.ExpFloat64() / float64(s.n-s.drawn)
	}
}

// first returns the outermost count points.
func (s *sample) first(count int) (geom.Points, error) {
	for s.drawn < min(count, s.n) {
		s.draw()
	}
	return geom.NewPoints(s.width, s.coords)
}

// rounded draws all the points, and rounds them to the given steps.
func (s *sample) rounded(steps []float64) (geom.Points, error) {
	if floats.Norm(steps, 2) > 0.5 { // so coarse a grid shapes the sample, along every axis
		s.width = s.dim
	}
	for s.drawn < s.n {
		s.draw()
	}
	roundToGrid(s.coords, s.width, steps, s.random)
	return s.first(s.n)
}

// shell is about how many of the outermost points can touch the smallest ball. It
// does not grow with n.
func shell(dim int) int { return 16 + int(1.5*math.Pow(float64(dim), 1.5)) }

// smallest returns the smallest ball of all n points. It draws them only until the
// ball holds the whole of the sphere that the rest are in.
func (s *sample) smallest(ctx context.Context) (geom.Ball, error) {
	for count := shell(s.dim); ; count *= 2 {
		points, err := s.first(count)
		if err != nil {
			return geom.Ball{}, err
		}
		ball, err := solver.Exact(ctx, points, solver.Options{})
		if err != nil || s.drawn == s.n || s.reach() <= ball.Radius-floats.Norm(ball.Center, 2) {
			return ball, err
		}
	}
}

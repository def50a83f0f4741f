package solver

import (
	"context"
	"errors"
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/metric"
	"github.com/netsim/netsim/internal/names"
	"github.com/netsim/netsim/learn"
)

// Corrective is the rule that remembers the winners, and jumps to the exact centre of
// those. It sees no point that has not won, and has no rate.
const Corrective = correctiveRule("corrective")

type correctiveRule string

func (r correctiveRule) String() string { return string(r) }

// Begin implements [learn.Rule], for a [*geom.Space].
func (correctiveRule) Begin(space learn.Space) learn.Update {
	if s, ok := space.(*geom.Space); ok {
		return (&winnersBall{space: s}).update
	}
	return func([]float64, learn.Lesson) error { return errors.New("the corrective rule needs a *geom.Space") }
}

// ParseRule returns the rule with the given name.
func ParseRule(name string) (learn.Rule, error) {
	return names.Parse[interface {
		learn.Rule
		String() string
	}]("rule", name, learn.Paper{}, Corrective)
}

// winnersBall is the smallest ball around the winners so far, by the fit that Exact uses.
type winnersBall struct {
	space   *geom.Space
	winners []int
	points  [][]float64
	fit     fit
	ranked  []metric.Far
}

// Contact gives the fit the point of the k-th winner.
func (b *winnersBall) Contact(dst []float64, k int, _ []float64) { copy(dst, b.points[k]) }

func (b *winnersBall) update(next []float64, lesson learn.Lesson) error {
	if !slices.Contains(b.winners, lesson.Index) {
		b.winners, b.points = append(b.winners, lesson.Index), append(b.points, slices.Clone(lesson.Winner))
		if b.fit == nil {
			b.fit = newFit(b.space, b, 0)
		}
		// A neuron always completes its phase, so this is not cancelled.
		if _, err := converge(context.Background(), b.fit, 0, b.farthest); err != nil {
			return err
		}
	}
	copy(next, b.fit.center())
	return nil
}

// farthest returns every winner above the floor: they are too few to be worth choosing among.
func (b *winnersBall) farthest(_ int, floor float64) ([]metric.Far, error) {
	b.ranked = b.ranked[:0]
	for k, point := range slices.Backward(b.points) {
		if distance := b.space.Distance(b.fit.center(), point); !(distance <= floor) {
			b.ranked = append(b.ranked, metric.Far{Index: k, Distance: distance})
		}
	}
	return b.ranked, nil
}

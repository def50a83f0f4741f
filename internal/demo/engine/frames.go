package engine

import (
	"context"
	"math"
	"slices"

	"github.com/netsim/netsim/internal/story"
	"github.com/netsim/netsim/solver"
)

// The picture travels with drifting points, so that all that is drawn of them stays
// true. A centre is drawn where it is among them, and printed where it really is.
func among(center []float64, drifted float64) []float64 {
	if drifted != 0 {
		center = slices.Clone(center)
		center[0] -= drifted
	}
	return center
}

// learned returns the ball about a W.
func (p *painter) learned(w []float64, drifted, radius float64, touching ...int) *ball {
	painted := p.ball(among(w, drifted), radius, touching...)
	painted.Center = cut(w)
	return painted
}

func (p *painter) step(event solver.UpdateEvent) step {
	return step{
		Cycle: event.Cycle, At: p.place(among(event.W, event.Drifted)), Distance: number(event.Distance),
		Radius: number(event.Radius), LowerBound: number(event.LowerBound), Gap: number(event.Gap),
	}
}

// frame returns a cycle, given what each point's neuron reported, or nil if that is unknown.
func (p *painter) frame(ctx context.Context, event solver.UpdateEvent, reported []float64) (painted *frame, err error) {
	w := among(event.W, event.Drifted)
	painted = &frame{
		step: p.step(event), Winner: p.index(event.Winner), Rate: event.Rate, Next: cut(event.Next), Drifted: event.Drifted,
		Pull: p.geodesic(w, p.subject.Points.At(event.Winner)), Move: p.geodesic(w, among(event.Next, event.Drifted)),
	}
	if len(event.Centers) > 0 {
		p.share(painted, event)
	} else {
		painted.Ball = p.learned(event.W, event.Drifted, event.Farthest, append([]int{event.Winner}, p.exact.Support...)...)
		if reported == nil || p.story.Imperfect {
			painted.Truth, _, _ = p.survey([][]float64{w}, event.Dead)
		}
	}
	if reported == nil {
		painted.Distances = painted.Truth
	} else {
		for _, i := range p.drawn {
			painted.Distances = append(painted.Distances, rounded(max(reported[i], 0))) // the dead report -Inf
		}
	}
	if reported == nil || !p.story.Imperfect {
		painted.Truth = nil
	}
	p.narrate(painted, event)
	painted.Survivors, err = p.survivors(ctx, event.Dead)
	return painted, err
}

// share paints a cycle of several centres. The frame's Ball is of the one that moves.
func (p *painter) share(painted *frame, event solver.UpdateEvent) {
	before := slices.Collect(slices.Chunk(event.Centers, len(event.W)))
	moved := event.Center
	if wasIdle := event.Rate == 1 && moved > 0 && moved >= event.Cycle-1; wasIdle {
		before = before[:moved]
		painted.Ball, painted.Pull = p.center(among(event.W, event.Drifted), 0), nil
	} else {
		before[moved] = event.W
	}
	drawn := make([][]float64, len(before))
	for k, w := range before {
		drawn[k] = among(w, event.Drifted)
	}
	var radii []float64
	painted.Truth, painted.Nearest, radii = p.survey(drawn, event.Dead)
	for k, w := range before {
		if k == moved {
			painted.Ball = p.learned(w, event.Drifted, radii[k])
		} else {
			painted.Others = append(painted.Others, p.learned(w, event.Drifted, radii[k]))
		}
	}
	for i, k := range painted.Nearest {
		if k == moved {
			painted.Nearest[i] = -1
		} else if k > moved {
			painted.Nearest[i]--
		}
	}
}

// survey returns each drawn point's true distance from the nearest centre, which that
// is, and how far each centre's farthest point is.
func (p *painter) survey(centers [][]float64, dead []int) (distances []rounded, nearest []int, radii []float64) {
	ruler := p.ruler
	radii = make([]float64, len(centers))
	for _, i := range p.drawn {
		least, owner := math.Inf(1), 0
		for k, center := range centers {
			ruler.Center = center
			if distance := ruler.Distance(p.subject.Points.At(i)); distance < least {
				least, owner = distance, k
			}
		}
		if _, is := slices.BinarySearch(dead, i); is {
			least = 0
		}
		distances, nearest, radii[owner] = append(distances, rounded(least)), append(nearest, owner), max(radii[owner], least)
	}
	return distances, nearest, radii
}

func (p *painter) narrate(painted *frame, event solver.UpdateEvent) {
	told := p.story
	told.Winner, told.Rate = story.Point(p.subject.RowOf(event.Winner), shorten(p.subject.LabelOf(event.Winner))), event.Rate
	if !p.settings.UsesRankNet() {
		told.Steps = event.Steps
	}
	if len(event.Centers) > 0 {
		told.Pulled = event.Center + 1
	}
	painted.Story, painted.Summary = told.Sentences(), told.Summary()
}

func (p *painter) result(final solver.Result) *result {
	painted := &result{
		Ball:       p.learned(final.Center, final.Drifted, final.Radius, p.exact.Support...),
		LowerBound: number(final.LowerBound), Gap: number(final.Gap()), Story: story.Ending(string(final.Stop), final.Cycles),
	}
	if final.Cover != nil {
		for _, other := range final.Cover.Balls {
			if !slices.Equal(other.Center, final.Center) {
				painted.Others = append(painted.Others, p.learned(other.Center, final.Drifted, other.Radius))
			}
		}
	}
	return painted
}

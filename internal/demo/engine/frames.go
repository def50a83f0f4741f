package engine

import (
	"github.com/netsim/netsim/internal/story"
	"github.com/netsim/netsim/solver"
)

func (p *painter) step(event solver.UpdateEvent) step {
	return step{
		Cycle: event.Cycle, At: p.place(event.W), Distance: number(event.Distance),
		Radius: number(event.Radius), LowerBound: number(event.LowerBound), Gap: number(event.Gap),
	}
}

// frame returns a cycle, given the distance of each point from W.
func (p *painter) frame(event solver.UpdateEvent, distance func(i int) float64) *frame {
	told := p.story
	told.Winner, told.Rate = story.Point(p.subject.RowOf(event.Winner), shorten(p.subject.LabelOf(event.Winner))), event.Rate
	painted := &frame{
		step: p.step(event), Ball: p.ball(event.W, event.Distance, append([]int{event.Winner}, p.exact.Support...)...),
		Winner: p.index(event.Winner), Rate: event.Rate, Next: cut(event.Next),
		Pull: p.geodesic(event.W, p.subject.Points.At(event.Winner)), Move: p.geodesic(event.W, event.Next),
		Story: told.Sentences(), Summary: told.Summary(),
	}
	for _, i := range p.drawn {
		painted.Distances = append(painted.Distances, rounded(distance(i)))
	}
	return painted
}

func (p *painter) result(final solver.Result) *result {
	return &result{
		Ball:       p.ball(final.Center, final.Radius, p.exact.Support...),
		LowerBound: number(final.LowerBound), Gap: number(final.Gap()), Story: story.Ending(string(final.Stop), final.Cycles),
	}
}

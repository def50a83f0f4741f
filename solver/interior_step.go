package solver

import "github.com/netsim/netsim/internal/kernel"

// aim sets the steps of Newton's method, toward the targets and a centre that is the weighted mean.
func (p *interior) aim() {
	combine(p.move, p.rows, p.targets)
	for j, x := range p.ball {
		p.move[j] -= p.curvature[j] * x
	}
	p.move[len(p.move)-1]-- // the weights sum to 1
	p.matrix.Solve(p.move)
	kernel.Dots(p.slackStep, p.rows, p.move)
	for k, step := range p.slackStep {
		p.weightStep[k] = p.targets[k] - p.weights[k] - p.ratios[k]*step
	}
}

// correct aims again, at products as small as the predictor showed to be within reach, and steps.
func (p *interior) correct(gap float64) {
	a, b := reach(p.weights, p.weightStep), reach(p.slacks, p.slackStep)
	left := 0.0
	for k, weight := range p.weights {
		left += (weight + a*p.weightStep[k]) * (p.slacks[k] + b*p.slackStep[k])
	}
	share := max(left/gap, 0)
	product := share * share * share * gap / float64(len(p.weights))
	for k, slack := range p.slacks {
		p.targets[k] = (product - p.weightStep[k]*p.slackStep[k]) / slack
	}
	p.aim()
	// Stop short of the edge, by less as the end comes near.
	caution := 1 - min(max(share, 1e-6), 0.02)
	a, b = caution*reach(p.weights, p.weightStep), caution*reach(p.slacks, p.slackStep)
	addScaled(p.weights, a, p.weightStep)
	addScaled(p.slacks, b, p.slackStep)
	addScaled(p.ball, b, p.move)
}

// reach returns how much of a step, up to all, leaves no value negative.
func reach(values, step []float64) float64 {
	length := 1.0
	for k, x := range step {
		if values[k] < -x*length {
			length = values[k] / -x
		}
	}
	return length
}

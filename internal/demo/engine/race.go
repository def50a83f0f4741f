package engine

import "github.com/netsim/netsim/network"

// raceSamples is the most steps of a competition that a frame carries.
const raceSamples = 48

// racer records the steps of MAXNET's latest cycle.
type racer struct {
	steps [][]rounded
	total int // in the run so far
}

func (r *racer) onStep(event network.StepEvent) error {
	activities := make([]rounded, len(event.Activities))
	for i, activity := range event.Activities {
		activities[i] = rounded(activity)
	}
	r.steps = append(r.steps[:event.Step-1], activities)
	r.total++
	return nil
}

// race returns the first steps whole, later ones at even strides, and the last. It is nil under RANKNET.
func (r *racer) race() *race {
	if len(r.steps) == 0 {
		return nil
	}
	painted := &race{Steps: len(r.steps), Total: r.total}
	stride := 1 + 2*len(r.steps)/raceSamples
	for k, activities := range r.steps {
		if k < raceSamples/2 || k%stride == 0 || k == len(r.steps)-1 {
			painted.At, painted.Activities = append(painted.At, k+1), append(painted.Activities, activities)
		}
	}
	return painted
}

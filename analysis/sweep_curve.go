package analysis

import (
	"cmp"
	"math"
	"slices"

	"github.com/netsim/netsim/solver"
)

const (
	// CurveSeeds is the most runs behind a curve: more would not change the picture.
	CurveSeeds = 1000
	// checkpointsPerDecade is how often a run's error is kept, as its cycles grow tenfold.
	checkpointsPerDecade = 16
)

// CurvePoint is the error that a cell's runs would have had, if stopped at a cycle.
type CurvePoint struct {
	Cycle int
	Error Quartiles
}

// checkpointAfter returns the next cycle at which a run's error is kept.
func checkpointAfter(cycle int) int {
	next := math.Floor(checkpointsPerDecade*math.Log10(float64(cycle)+0.5)) + 1
	return max(cycle+1, int(min(math.Round(math.Pow(10, next/checkpointsPerDecade)), math.MaxInt32)))
}

// checkpoints is the state of a run at a few of its cycles.
type checkpoints struct {
	marks []checkpoint
	next  int
}

type checkpoint struct {
	radius float64
	dead   []int
}

func (c *checkpoints) onUpdate(e solver.UpdateEvent) error {
	if e.Cycle >= c.next {
		c.marks, c.next = append(c.marks, checkpoint{e.Radius, e.Dead}), checkpointAfter(e.Cycle)
	}
	return nil
}

// curveOf ends at the last cycle of the longest run. It is nil if no errors were kept.
func curveOf(runs []Run) (curve []CurvePoint) {
	longest := slices.MaxFunc(runs, func(a, b Run) int { return cmp.Compare(a.Cycles, b.Cycles) })
	if longest.errors == nil {
		return nil
	}
	for k, cycle := 0, 1; ; k, cycle = k+1, checkpointAfter(cycle) {
		curve = append(curve, CurvePoint{min(cycle, longest.Cycles), quartilesOf(runs, func(r Run) float64 {
			if cycle < r.Cycles {
				return r.errors[k]
			}
			return r.Error
		})})
		if cycle >= longest.Cycles {
			return curve
		}
	}
}

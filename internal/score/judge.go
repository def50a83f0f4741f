package score

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/metric"
	"github.com/netsim/netsim/pointio"
)

// slack lets a point be outside by rounding alone, as one may be that another version
// measured, or that has a radius of its own to add.
const slack = 1 + 1e-13

// verdict is how a point lies to its ball: the nearest that holds it, or else the nearest.
type verdict struct {
	ball     int
	distance float64
	inside   bool
}

// isWorse reports whether v says more than other against a feature that has both points.
func (v verdict) isWorse(other verdict) bool {
	if v.inside != other.inside {
		return other.inside
	}
	return v.distance > other.distance
}

// judge finds verdicts. Many goroutines may use it at once.
type judge struct {
	*Result
	ruler        *metric.Ruler
	nearest      *metric.Nearest // nil if the balls have different matrices
	largestFirst []int
	byGroup      map[string]int // nil unless each row has a ball of its own
}

func newJudge(r *Result, byGroup bool) (*judge, error) {
	j := &judge{Result: r, ruler: (*metric.Ruler)(&r.Balls[0].Measure)}
	if byGroup && r.Groups == nil {
		return nil, fmt.Errorf("--group-by needs a result of solve --group-by, and %s has no groups", r.Name)
	}
	if byGroup {
		j.byGroup = map[string]int{}
		for b, name := range r.Groups {
			if _, taken := j.byGroup[name]; taken {
				return nil, fmt.Errorf("%s has several balls named %q, so --group-by cannot choose one; solve with --group-by, or another --label", r.Name, name)
			}
			j.byGroup[name] = b
		}
	}
	centers, shared := make([][]float64, len(r.Balls)), !r.traits().NeedsFit
	first, _ := r.Balls[0].Measure.Divergence().(geom.Mahalanobis)
	for b, ball := range r.Balls {
		own, _ := ball.Measure.Divergence().(geom.Mahalanobis)
		shared = shared && slices.Equal(own.Matrix, first.Matrix) && slices.Equal(own.Root, first.Root)
		centers[b], j.largestFirst = ball.Center, append(j.largestFirst, b)
	}
	slices.SortStableFunc(j.largestFirst, func(a, b int) int { return cmp.Compare(r.Balls[b].Radius, r.Balls[a].Radius) })
	if shared && !byGroup {
		j.nearest = metric.NewNearest(*j.ruler, centers, centers[0])
	}
	return j, nil
}

// verdicts returns those of a table's points from one index to another.
func (j *judge) verdicts(t *pointio.Table, from, to int) ([]verdict, error) {
	rows, verdicts := t.Coords[from*t.Dim:to*t.Dim], make([]verdict, to-from)
	if domain := j.traits().Domain; domain != geom.Anywhere && domain != geom.Places { // the reader checks places
		for i := from; i < to; i++ {
			if err := j.ruler.Check(t.Coords[i*t.Dim:][:t.Dim]); err != nil {
				return nil, fmt.Errorf("%s: %w", t.Where(i, -1), err)
			}
		}
	}
	nearest, distances := make([]int32, to-from), make([]float64, to-from)
	if j.nearest != nil {
		j.nearest.Find(nearest, distances, rows, j.ruler.Images(rows, j.Balls[0].Center))
	}
	for at := range verdicts {
		point, extent := rows[at*t.Dim:][:t.Dim], 0.0
		if t.Radii != nil {
			extent = t.Radii[from+at]
		}
		switch {
		case j.byGroup != nil:
			name := t.GroupNames[t.Groups[from+at]]
			b, known := j.byGroup[name]
			if !known {
				return nil, fmt.Errorf("%s: %s has no ball for the group %q", t.Where(from+at, -1), j.Name, name)
			}
			verdicts[at] = j.measure(b, point, extent)
		case j.nearest != nil:
			verdicts[at] = j.improve(j.verdict(int(nearest[at]), distances[at]+extent), point, extent, distances[at]+extent)
		default:
			verdicts[at] = j.improve(verdict{distance: math.Inf(1)}, point, extent, 0)
		}
	}
	return verdicts, nil
}

// improve tries the other balls, given that no centre is nearer than some distance.
func (j *judge) improve(v verdict, point []float64, extent, atLeast float64) verdict {
	if v.inside || len(j.Balls) == 1 && j.nearest != nil {
		return v
	}
	for _, b := range j.largestFirst {
		if j.Balls[b].Radius*slack < atLeast {
			break
		}
		if other := j.measure(b, point, extent); v.isWorse(other) {
			v = other
		}
	}
	return v
}

func (j *judge) measure(b int, point []float64, extent float64) verdict {
	ball := &j.Balls[b]
	// The ball of one point was fitted no matrix, so nothing else has a distance from it.
	if ball.Radius == 0 && geom.TraitsOf(ball.Measure.Divergence()).NeedsFit && !slices.Equal(point, ball.Center) {
		return verdict{b, math.Inf(1), false}
	}
	return j.verdict(b, (*metric.Ruler)(&ball.Measure).Distance(ball.Center, point)+extent)
}

func (j *judge) verdict(b int, distance float64) verdict {
	return verdict{b, distance, distance/slack <= j.Balls[b].Radius}
}

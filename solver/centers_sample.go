package solver

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/netsim/netsim/geom"
)

// sample is the sites that the search works on: all of them if they are few, and
// otherwise a random part that gains the sites which a plan leaves out. A lower bound
// for a sample is one for the whole.
type sample struct {
	*sites
	all     *sites
	members []int // the sample's sites among all, or nil if it has every one
}

const (
	leastSample   = 3000
	sampleForBall = 20
	// mostPasses is how often a plan is mended, to hold all the sites, before it is taken as it is.
	mostPasses = 12
	// harvest is about the most sites that one pass adds.
	harvest = 320
)

func newSample(all *sites, k int) *sample {
	count, size := all.points.Len(), leastSample+sampleForBall*k
	if count <= 2*size {
		return &sample{all, all, nil}
	}
	// A site from each stretch of the input, so that no order of the rows can mislead.
	members, random := make([]int, size), rand.New(rand.NewPCG(1, 2))
	for at := range members {
		from, to := int(int64(at)*int64(count)/int64(size)), int(int64(at+1)*int64(count)/int64(size))
		members[at] = from + random.IntN(to-from)
	}
	return &sample{all.subset(members), all, members}
}

// place is the whole search: a first plan, and then rounds that improve it on the
// sample and mend it for all the sites.
func (s *sites) place(k int) (Cover, error) {
	part := newSample(s, k)
	var local, best *plan
	within(s.budget, 0.2, func() { local, best = part.extend(part.start(k), k) })
	lower := part.pairBound(k)
	for settled := true; settled && lower < below(best.least()) && !s.budget.Spent(); {
		search := improver{sites: part.sites, k: k, best: local, lower: lower}
		if part.members == nil {
			search.run(0.85)
		} else {
			within(s.budget, 0.6, func() { search.run(0.5) })
		}
		var whole *plan
		size := part.points.Len()
		if local, whole = part.extend(search.best, k); whole.least() <= best.least() {
			best = whole
		}
		lower, settled = search.lower, part.points.Len() > size
	}
	cover, err := s.cover(best)
	cover.LowerBound, cover.Proved = min(lower, cover.Radius), err == nil && lower >= below(best.least())
	cover.sort()
	return cover, err
}

// extend mends a plan of the sample until its balls hold all the sites, and returns it
// as a plan of each.
func (s *sample) extend(local *plan, k int) (_, whole *plan) {
	if s.members == nil {
		return local, local
	}
	for pass := 1; ; pass++ {
		balls := slices.Clone(local.balls)
		for c := range balls {
			balls[c].Support = nil
			for _, i := range local.balls[c].Support {
				balls[c].Support = append(balls[c].Support, s.members[i])
			}
			balls[c].Support, balls[c].Weights = sortSupport(balls[c].Support, slices.Clone(balls[c].Weights))
		}
		whole = s.all.assign(balls)
		outside := leftOut(whole, local)
		if len(outside) == 0 || s.err() != nil {
			return local, whole
		}
		before := local.radius
		s.members = append(s.members, outside...)
		s.sites = s.all.subset(s.members)
		if local = s.assign(local.balls); pass >= mostPasses || pass >= 4 && s.budget.Spent() && len(local.balls) == k {
			return local, whole
		}
		// Sites far out, which the sample had missed, may call for another plan altogether.
		if local = s.polish(local, k, math.Inf(1)); local.radius > 1.2*before {
			if fresh := s.start(k); fresh.radius < local.radius {
				local = fresh
			}
		}
	}
}

// leftOut returns sites that are beyond their ball's reach in the sample. They are the
// farthest of each stretch of the input, which spreads them around the ball.
func leftOut(whole, local *plan) (outside []int) {
	count := len(local.balls)
	stretch := len(whole.nearest)/max(8, harvest/count) + 1
	farthest, reaches := make([]int, count), make([]float64, count)
	for from := 0; from < len(whole.nearest); from += stretch {
		for c := range count {
			farthest[c], reaches[c] = -1, local.reach(c)
		}
		for i := from; i < min(from+stretch, len(whole.nearest)); i++ {
			if c := whole.nearest[i]; whole.reaches[i] > reaches[c] {
				farthest[c], reaches[c] = i, whole.reaches[i]
			}
		}
		for _, i := range farthest {
			if i >= 0 {
				outside = append(outside, i)
			}
		}
	}
	return outside
}

// sort puts the largest ball first, and drops those that have no points.
func (c *Cover) sort() {
	var order []int
	for b, size := range c.Sizes {
		if size > 0 {
			order = append(order, b)
		}
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(c.Balls[b].Radius, c.Balls[a].Radius), slices.Compare(c.Balls[a].Center, c.Balls[b].Center))
	})
	places, balls, sizes := make([]int32, len(c.Balls)), make([]geom.Ball, len(order)), make([]int, len(order))
	for place, b := range order {
		places[b], balls[place], sizes[place] = int32(place), c.Balls[b], c.Sizes[b]
	}
	for i, b := range c.Assignment {
		c.Assignment[i] = places[b]
	}
	c.Balls, c.Sizes = balls, sizes
}

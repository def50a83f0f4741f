package solver

import (
	"math"
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/setcover"
)

// family knows which of a few sites can share a ball whose radius is under a limit. It
// keeps the largest such groups, as sites are added and the limit falls. Its sets count
// the sites in the order they were added.
//
// A set that is too wide must lose one of its ball's support points, so trying each of
// those finds the groups within it, in any dimension.
type family struct {
	*sites
	limit   float64
	members []int
	groups  []group
	// leastRefused is the least radius of the sets that were too wide. The groups would
	// be the same for any limit up to it.
	leastRefused float64
}

// group is a set of sites, and a ball that holds them.
type group struct {
	set    setcover.Set
	center []float64
	radius float64
}

func newFamily(s *sites, limit float64) *family {
	return &family{sites: s, limit: limit, groups: []group{{}}, leastRefused: math.Inf(1)}
}

func (f *family) sitesOf(set *setcover.Set) []int {
	chosen := make([]int, 0, set.Len())
	for e := range set.All() {
		chosen = append(chosen, f.members[e])
	}
	return chosen
}

// fits reports whether a ball is under the limit.
func (f *family) fits(ball geom.Ball) bool {
	if ball.LowerBound < f.limit {
		return true
	}
	f.leastRefused = min(f.leastRefused, ball.LowerBound)
	return false
}

// add takes in a site, and reports whether there was room for it.
func (f *family) add(site int) bool {
	newest := len(f.members)
	if newest == setcover.MaxElements || f.budget.Spent() {
		return false
	}
	var near, pinned setcover.Set
	for e, other := range f.members {
		if f.fits(f.fleetingBall([]int{other, site})) {
			near.Add(e)
		}
	}
	f.budget.Spend(30 * len(f.groups))
	f.members = append(f.members, site)
	pinned.Add(newest)

	var known setcover.Family
	var rest []setcover.Set
	for i := range f.groups {
		g := &f.groups[i]
		if g.center != nil && g.set.Within(&near) {
			if radius := max(g.radius, f.reach(g.center, site)); radius < f.limit {
				g.set.Add(newest)
				g.radius = radius
				known.Add(g.set)
				continue
			}
		}
		rest = append(rest, g.set)
	}
	wide := append(setcover.Restrict(f.budget, near, rest), setcover.Set{})
	for i := range wide {
		wide[i].Add(newest)
	}
	found := f.narrow(wide, pinned, &known)
	f.groups = slices.DeleteFunc(f.groups, func(g group) bool {
		return !g.set.Has(newest) && g.set.Within(&near) && known.Holds(f.budget, &g.set)
	})
	f.groups = append(f.groups, found...)
	return true
}

// tighten lowers the limit.
func (f *family) tighten(limit float64) {
	if limit >= f.limit {
		return
	}
	f.limit = limit
	var known setcover.Family
	var wide []setcover.Set
	f.groups = slices.DeleteFunc(f.groups, func(g group) bool {
		if g.radius < limit {
			known.Add(g.set)
		} else {
			wide = append(wide, g.set)
		}
		return g.radius >= limit
	})
	f.groups = append(f.groups, f.narrow(wide, setcover.Set{}, &known)...)
}

// cover returns k groups that hold every member. It starts from the last such cover.
func (f *family) cover(k int, last []setcover.Set) (cover []setcover.Set, found bool) {
	var elements setcover.Set
	for e := range f.members {
		elements.Add(e)
	}
	sets := make([]setcover.Set, len(f.groups))
	for i := range sets {
		sets[i] = f.groups[i].set
	}
	const swaps = 200
	if cover = setcover.Swap(f.budget, elements, sets, k, last, swaps); cover != nil {
		return cover, true
	}
	return setcover.Search(f.budget, elements, sets, k)
}

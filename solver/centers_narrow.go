package solver

import (
	"slices"

	"github.com/netsim/netsim/internal/setcover"
)

// narrow returns the largest groups within the wide sets that keep the pinned members,
// but none that is within a known set. It adds them to the known.
func (f *family) narrow(wide []setcover.Set, pinned setcover.Set, known *setcover.Family) (found []group) {
	// The largest sets go first, so that no group is found before one that holds it.
	bySize, seen := make([][]setcover.Set, len(f.members)+1), map[setcover.Set]bool{}
	push := func(set setcover.Set) {
		if f.budget.Spend(200); !seen[set] {
			seen[set], bySize[set.Len()] = true, append(bySize[set.Len()], set)
		}
	}
	for _, set := range wide {
		push(set)
	}
	pairs := clashes{f, pinned, make([]setcover.Set, len(f.members)), make([]setcover.Set, len(f.members))}
	for size := len(f.members); size > 0; size-- {
		for _, set := range bySize[size] {
			if f.budget.Spent() {
				return found
			}
			f.budget.Spend(12 * size)
			if known.Holds(f.budget, &set) {
				continue
			}
			if e := pairs.worst(&set); e >= 0 {
				push(set.Without(&pairs.with[e]))
				set.Remove(e)
				push(set)
				continue
			}
			ball := f.fleetingBall(f.sitesOf(&set))
			if f.fits(ball) {
				known.Add(set)
				found = append(found, group{set, slices.Clone(ball.Center), ball.Radius})
				continue
			}
			culprits := f.culprits(set, pinned, ball.Support)
			if len(culprits) == 2 {
				pairs.learn(culprits[0], set)
				pairs.learn(culprits[1], set)
			}
			for _, e := range culprits {
				smaller := set
				smaller.Remove(e)
				push(smaller)
			}
		}
	}
	return found
}

// clashes is the pairs of members that are known to be too wide beside the pinned ones.
// Without it, points on one circle would be given up in every order.
type clashes struct {
	*family
	pinned      setcover.Set
	with, tried []setcover.Set // for each member
}

// learn tries a member with each other one of a set.
func (c *clashes) learn(a int, set setcover.Set) {
	c.tried[a].Add(a)
	set = set.Without(&c.pinned)
	set = set.Without(&c.tried[a])
	for b := range set.All() {
		c.tried[a].Add(b)
		c.tried[b].Add(a)
		if c.fits(c.fleetingBall(append(c.sitesOf(&c.pinned), c.members[a], c.members[b]))) {
			continue
		}
		c.with[a].Add(b)
		c.with[b].Add(a)
	}
}

// worst returns the member that clashes with the most others of a set, or -1.
func (c *clashes) worst(set *setcover.Set) int {
	best, most := -1, 0
	for e := range set.All() {
		if others := set.And(&c.with[e]); others.Len() > most {
			best, most = e, others.Len()
		}
	}
	return best
}

// culprits returns members of a set, other than the pinned, that are too wide together
// with those: the support of its ball or, if it has no ball, as few as still have none.
func (f *family) culprits(set, pinned setcover.Set, support []int) (culprits []int) {
	free := set.Without(&pinned)
	for e := range free.All() {
		needed := slices.Contains(support, f.members[e])
		if support == nil {
			set.Remove(e)
			if needed = set == (setcover.Set{}) || f.fits(f.fleetingBall(f.sitesOf(&set))); needed {
				set.Add(e)
			}
		}
		if needed {
			culprits = append(culprits, e)
		}
	}
	return culprits
}

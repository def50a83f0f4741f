package solver

import (
	"context"
	"fmt"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/parallel"
)

// Groups returns the [ExactSubset] ball of each list of points, on all cores. Each group
// is solved as if it were alone, so it fits a Mahalanobis matrix of its own. The first
// group that has no ball gives a [*GroupError].
func Groups(ctx context.Context, points geom.Points, members [][]int, options Options) ([]geom.Ball, error) {
	options.Progress = nil // it is for one ball, on one goroutine
	balls := make([]geom.Ball, len(members))
	err := parallel.Each(ctx, len(members), func(g int) (err error) {
		if balls[g], err = ExactSubset(ctx, points, members[g], options); err != nil && ctx.Err() == nil {
			return &GroupError{g, err}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return balls, nil
}

// GroupError says which group failed, from 0.
type GroupError struct {
	Group int
	Err   error
}

// Error counts groups from 1, as people do.
func (e *GroupError) Error() string { return fmt.Sprintf("group %d: %v", e.Group+1, e.Err) }

func (e *GroupError) Unwrap() error { return e.Err }

// Members lists the points of each of count groups, given the group of each point, as
// in a [Cover.Assignment]. A point of group -1 is in none.
func Members(groups []int32, count int) [][]int {
	sizes := make([]int, count)
	for _, g := range groups {
		if g >= 0 {
			sizes[g]++
		}
	}
	members, room := make([][]int, count), make([]int, len(groups))
	for g, size := range sizes {
		members[g], room = room[:0:size], room[size:]
	}
	for i, g := range groups {
		if g >= 0 {
			members[g] = append(members[g], i)
		}
	}
	return members
}

package metric

import (
	"context"
	"slices"
)

// ResetToSubset makes it a scanner of some of another's points, which Choose sets.
// It must not have been a scanner of all.
func (s *Scanner) ResetToSubset(parent *Scanner) {
	*s = Scanner{
		space: parent.space, rows: s.rows[:0], parent: parent,
		center: append(s.center[:0], parent.center...), found: s.found[:0],
	}
}

// Choose sets the points of a subset, by their indices in the space. It keeps the slice.
func (s *Scanner) Choose(members []int) {
	s.members, s.count = members, len(members)
	s.width, s.screen = s.parent.width, s.parent.screen
	if s.parent.grid != nil {
		s.scattered = false
		_ = s.makeScreen(context.Background()) // few points, and no code of the caller's
		return
	}
	// Long rows fill the vectors where they lie.
	if s.scattered = s.width >= 48; s.scattered {
		return
	}
	s.rows = slices.Grow(s.rows[:0], s.count*s.width)[:s.count*s.width]
	rows, all, width := s.rows, s.parent.rows, s.width
	for k, i := range members {
		// Rows this short are copied faster by a loop than by a call.
		for j, x := range all[i*width:][:width] {
			rows[k*width+j] = x
		}
	}
}

func (s *Scanner) row(i int) []float64 { return s.rows[i*s.width : (i+1)*s.width] }

// index returns the index in the space of the point in a row.
func (s *Scanner) index(row int) int {
	if s.parent == nil {
		return row
	}
	return s.members[row]
}

package analysis

import (
	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/solver"
)

// Peeling is what [Outliers] found. Every index is that of the caller's point, from 0.
type Peeling struct {
	// Points and Options are what was peeled, and how it was measured. The balls are
	// in these coordinates, which are the caller's if Columns is nil.
	Points  geom.Points
	Options solver.Options
	Columns []ColumnScale

	// FarSide lists the places or directions that were set aside before the first peel,
	// because with them the points fit in no hemisphere. They are scored like the rest.
	FarSide []int
	Peels   []Peel

	// Scores says, for each point, by how many robust standard deviations it is farther
	// from the middle of the cloud than the median point is. Every score is finite, and
	// none depends on the peels, or on which points the options ask for.
	Scores []float64
	// Threshold is the score above which [MethodRobust] reports a point, unless it was
	// asked for the top few.
	Threshold float64
	// Outliers lists the points that the method reports, the highest score first.
	Outliers []Outlier
}

// Peel is one round: the smallest ball of the points that are left, and the contact
// points that were then removed. The last round may remove none.
type Peel struct {
	Ball    geom.Ball
	Removed []int // in rising order
}

// Outlier is a point that lies far out.
type Outlier struct {
	Index int
	Score float64
}

// Radii returns the successive radii, one a peel: the paper's Fig. 8.
func (p Peeling) Radii() []float64 {
	radii := make([]float64, len(p.Peels))
	for k, peel := range p.Peels {
		radii[k] = peel.Ball.Radius
	}
	return radii
}

// PeelOf returns, for each point, the peel that removed it, from 1, or 0 if none did.
func (p Peeling) PeelOf() []int {
	peelOf := make([]int, p.Points.Len())
	for k, peel := range p.Peels {
		for _, i := range peel.Removed {
			peelOf[i] = k + 1
		}
	}
	return peelOf
}

// Flags returns, for each point, whether it is an outlier.
func (p Peeling) Flags() []bool {
	flags := make([]bool, p.Points.Len())
	for _, outlier := range p.Outliers {
		flags[outlier.Index] = true
	}
	return flags
}

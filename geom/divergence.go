package geom

import (
	"github.com/netsim/netsim/internal/metric"
	"github.com/netsim/netsim/internal/names"
)

// Divergence says how far a point is from a centre. It is one of the types of this
// package; [Generator] makes one from any convex function. Nil means [Euclidean].
type Divergence interface {
	// String returns the name that the command line and results use.
	String() string
	traits() Traits
	// ruler returns the arithmetic for points of a dimension.
	ruler(dim int) (metric.Ruler, error)
}

// Divergences returns the divergences that [ParseDivergence] knows.
func Divergences() []Divergence {
	return []Divergence{
		Euclidean{}, SquaredEuclidean{}, Mahalanobis{}, KL{}, KLSimplex{},
		ItakuraSaito{}, Exponential{}, Logistic{}, Gaussian{}, Cosine{},
	}
}

// ParseDivergence returns the divergence with the given name.
func ParseDivergence(name string) (Divergence, error) {
	return names.Parse("divergence", name, Divergences()...)
}

// Side says which argument of a divergence D the centre c is.
type Side int

// The two sides. A symmetric divergence has the same ball on both.
const (
	First  Side = iota // the ball minimises the largest D(c, p)
	Second             // the ball minimises the largest D(p, c)
)

func (s Side) String() string { return names.Of(s, "first", "second") }

// ParseSide returns the side with the given name.
func ParseSide(name string) (Side, error) { return names.Parse("side", name, First, Second) }

package geom

import (
	"context"
	"fmt"
	"strings"
)

// Divergence says how far a point is from a centre. It is one of the types of this
// package; [Generator] makes one from any convex function. Nil means [Euclidean].
type Divergence interface {
	// String returns the name that the command line and results use.
	String() string
	// bind checks the space's points, and sets up its ruler.
	bind(ctx context.Context, s *Space) error
}

// Divergences returns the divergences that [ParseDivergence] knows.
func Divergences() []Divergence {
	return []Divergence{
		Euclidean{}, SquaredEuclidean{}, Mahalanobis{}, KL{}, KLSimplex{},
		ItakuraSaito{}, Exponential{}, Logistic{}, Gaussian{},
	}
}

// ParseDivergence returns the divergence with the given name.
func ParseDivergence(name string) (Divergence, error) {
	var names []string
	for _, divergence := range Divergences() {
		if divergence.String() == name {
			return divergence, nil
		}
		names = append(names, divergence.String())
	}
	return nil, fmt.Errorf("unknown divergence %q; choose from %s", name, strings.Join(names, ", "))
}

// Side says which argument of a divergence D the centre c is.
type Side int

// The two sides. A symmetric divergence has the same ball on both.
const (
	First  Side = iota // the ball minimises the largest D(c, p)
	Second             // the ball minimises the largest D(p, c)
)

func (s Side) String() string {
	if s == Second {
		return "second"
	}
	return "first"
}

// ParseSide returns the side with the given name.
func ParseSide(name string) (Side, error) {
	for _, side := range []Side{First, Second} {
		if side.String() == name {
			return side, nil
		}
	}
	return 0, fmt.Errorf("unknown side %q; choose first or second", name)
}

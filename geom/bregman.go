package geom

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/netsim/netsim/internal/metric"
)

// KL is the generalised Kullback-Leibler divergence Σ a·ln(a/b) - a + b, from
// F(x) = Σ x·ln x - x, for x ≥ 0. On the first side, a bin that is empty in any
// point is empty in the centre.
type KL struct{}

func (KL) String() string                  { return "kl" }
func (KL) traits() Traits                  { return Traits{Unit: Unitless, Domain: NonNegative, Separable: true} }
func (KL) ruler(int) (metric.Ruler, error) { return metric.KL(), nil }

// KLSimplex is [KL] with points and centres that each sum to 1. A point whose sum is off
// by no more than its own rounding, to a few decimals or to float16, is divided by it.
type KLSimplex struct{}

func (KLSimplex) String() string                  { return "kl-simplex" }
func (KLSimplex) traits() Traits                  { return Traits{Unit: Unitless, Domain: Simplex} }
func (KLSimplex) ruler(int) (metric.Ruler, error) { return metric.KLSimplex(), nil }

// ItakuraSaito is Σ a/b - ln(a/b) - 1, from F(x) = -Σ ln x, for x > 0. It compares
// power spectra, and does not depend on the unit of any column.
type ItakuraSaito struct{}

func (ItakuraSaito) String() string                  { return "itakura-saito" }
func (ItakuraSaito) traits() Traits                  { return Traits{Unit: Unitless, Domain: Positive, Separable: true} }
func (ItakuraSaito) ruler(int) (metric.Ruler, error) { return metric.ItakuraSaito(), nil }

// Exponential is Σ e^a - e^b - (a - b)·e^b, from F(x) = Σ e^x. Coordinates must be
// within ±700, where a float64 can hold e^x.
type Exponential struct{}

func (Exponential) String() string                  { return "exponential" }
func (Exponential) traits() Traits                  { return Traits{Unit: Unitless, Domain: Exponents, Separable: true} }
func (Exponential) ruler(int) (metric.Ruler, error) { return metric.Exponential(), nil }

// Logistic is Σ a·ln(a/b) + (1-a)·ln((1-a)/(1-b)), for 0 < x < 1: the
// Kullback-Leibler divergence between rows of independent probabilities.
type Logistic struct{}

func (Logistic) String() string { return "logistic" }
func (Logistic) traits() Traits {
	return Traits{Unit: Unitless, Domain: Probabilities, Separable: true}
}
func (Logistic) ruler(int) (metric.Ruler, error) { return metric.Logistic(), nil }

// Gaussian is the Kullback-Leibler divergence between normal distributions. Each
// point, and the centre, is a mean and a standard deviation.
type Gaussian struct{}

func (Gaussian) String() string { return "gaussian" }
func (Gaussian) traits() Traits { return Traits{Unit: Unitless, Domain: Normals, Dim: 2} }

func (Gaussian) ruler(dim int) (metric.Ruler, error) {
	if dim != 2 {
		return metric.Ruler{}, fmt.Errorf("gaussian needs 2 columns, a mean and a standard deviation, and the points have %d", dim)
	}
	return metric.Gaussian(), nil
}

// Generator is the Bregman divergence of a caller's strictly convex function,
// D(a, b) = F(a) - F(b) - (a - b)·∇F(b), on either side.
//
// Many goroutines call the functions at once. They must not keep or change their
// input, and should give NaN outside the domain. A panic in one becomes an error.
// D is computed as written, so it is accurate to about 1e-16 of F, not of itself. A
// radius that this would leave with under six digits is an error.
type Generator struct {
	Name            string // for results; "custom" if empty
	F               func(x []float64) float64
	Gradient        func(dst, x []float64)
	InverseGradient func(dst, y []float64)
}

func (g Generator) String() string { return cmp.Or(g.Name, "custom") }
func (Generator) traits() Traits   { return Traits{Unit: Unitless, Domain: Custom} }

func (g Generator) ruler(int) (metric.Ruler, error) {
	if g.F == nil || g.Gradient == nil || g.InverseGradient == nil {
		return metric.Ruler{}, errors.New("a generator needs F, Gradient and InverseGradient")
	}
	g.Name = g.String()
	return metric.Generated(metric.Generator(g)), nil
}

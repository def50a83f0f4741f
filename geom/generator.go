package geom

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
)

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

func (g Generator) bind(_ context.Context, s *Space) error {
	if g.F == nil || g.Gradient == nil || g.InverseGradient == nil {
		return errors.New("a generator needs F, Gradient and InverseGradient")
	}
	low, high := s.input.Bounds()
	f := &generated{g, floats.SubTo(high, high, low)}
	if err := s.curve(f); err != nil {
		return err
	}
	s.curved.generated = f
	first, back := s.input.At(0), make([]float64, s.Dim())
	g.InverseGradient(back, f.gradient(first))
	if !floats.EqualApprox(back, first, 1e-6) {
		return fmt.Errorf("the generator's InverseGradient does not undo its Gradient: %v came back as %v", first, back)
	}
	return nil
}

// generated is the form of a Generator.
type generated struct {
	Generator
	spread []float64 // of each column of the points
}

func (f *generated) gradient(x []float64) []float64 {
	gradient := make([]float64, len(x))
	f.Gradient(gradient, x)
	return gradient
}

func (f *generated) check(point []float64) *PointError {
	const domain = "where F and its gradient are finite"
	if j := slices.IndexFunc(f.gradient(point), func(y float64) bool { return !isFinite(y) }); j >= 0 {
		return outside(j, point[j], f.String(), domain)
	}
	if !isFinite(f.F(point)) {
		return &PointError{Column: -1, Reason: fmt.Sprintf("the point is outside the domain of %s (%s)", f, domain)}
	}
	return nil
}

func (f *generated) divergence(a, b []float64) float64 {
	atA, atB, tangent := f.F(a), f.F(b), 0.0
	for j, slope := range f.gradient(b) {
		tangent += (a[j] - b[j]) * slope
	}
	divergence := atA - atB - tangent
	if divergence < -1e-6*(1+math.Abs(atA)+math.Abs(atB)+math.Abs(tangent)) {
		return math.NaN() // more than rounding: F is not convex
	}
	return max(divergence, 0)
}

func (f *generated) noise(at []float64) float64 { return math.Abs(f.F(at)) * 0x1p-52 }

func (f *generated) offset(in coordinates, dst, from, to []float64) {
	if in == gradientCoordinates {
		from, to = f.gradient(from), f.gradient(to)
	}
	floats.SubTo(dst, to, from)
}

func (f *generated) shift(in coordinates, dst, from, step []float64) {
	if in == pointCoordinates {
		floats.AddTo(dst, from, step)
		return
	}
	gradient := f.gradient(from)
	floats.Add(gradient, step)
	f.InverseGradient(dst, gradient)
}

func (f *generated) metric(in coordinates, at []float64) (func(step []float64), error) {
	dim := len(at)
	hessian := blas64.Symmetric{Uplo: blas.Upper, N: dim, Stride: dim, Data: make([]float64, dim*dim)}
	for j := range dim {
		f.differentiate(hessian.Data[j*dim:][:dim], at, j)
	}
	root, ok := lapack64.Potrf(hessian)
	if !ok {
		return nil, fmt.Errorf("the generator %s is not strictly convex at %v", f, at)
	}
	return func(step []float64) {
		vector := blas64.Vector{N: dim, Inc: 1, Data: step}
		if in == pointCoordinates {
			blas64.Trmv(blas.NoTrans, root, vector)
		} else {
			blas64.Trsv(blas.Trans, root, vector)
		}
		floats.Scale(1/math.Sqrt2, step)
	}, nil
}

// differentiate sets dst to the derivative of the gradient along coordinate j. It
// fits its step so that it stays in the domain, and the gradient rises and looks straight.
// The result only steers Newton's method, so its error does not reach the ball.
func (f *generated) differentiate(dst, at []float64, j int) {
	here, probe := f.gradient(at)[j], slices.Clone(at)
	step := 1e-5 * cmp.Or(max(math.Abs(at[j]), f.spread[j]), 1)
	shortened := false
	for range 40 {
		probe[j] = at[j] + step
		above := f.gradient(probe)
		probe[j] = at[j] - step
		below := f.gradient(probe)
		floats.Scale(1/(2*step), floats.SubTo(dst, above, below))
		switch rise := above[j] - below[j]; {
		case rise <= 1e-10*math.Abs(here) && !shortened: // lost in the gradient's rounding
			step *= 16
		case math.Abs(above[j]+below[j]-2*here) <= 1e-3*rise:
			return
		default:
			step, shortened = step/16, true
		}
	}
}

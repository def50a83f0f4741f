package metric

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
)

// Generator is a caller's convex function, as geom.Generator documents it.
type Generator struct {
	Name            string
	F               func(x []float64) float64
	Gradient        func(dst, x []float64)
	InverseGradient func(dst, y []float64)
}

// Generated returns the ruler of a caller's function.
func Generated(g Generator) Ruler { return curved(&generated{Generator: g}) }

// generated is the form of a Generator.
type generated struct {
	Generator
	spread []float64 // of each column of the points
}

func (f *generated) fittedTo(points Points) (*generated, error) {
	first, back := points.At(0), make([]float64, points.dim)
	f.InverseGradient(back, f.gradient(first))
	if !floats.EqualApprox(back, first, 1e-6) {
		return nil, fmt.Errorf("the generator's InverseGradient does not undo its Gradient: %v came back as %v", first, back)
	}
	low, high := points.Bounds()
	return &generated{f.Generator, floats.SubTo(high, high, low)}, nil
}

func (f *generated) gradient(x []float64) []float64 {
	gradient := make([]float64, len(x))
	f.Gradient(gradient, x)
	return gradient
}

func (f *generated) check(point []float64) *PointError {
	const domain = "where F and its gradient are finite"
	if j := slices.IndexFunc(f.gradient(point), func(y float64) bool { return !isFinite(y) }); j >= 0 {
		return outside(j, point[j], f.Name, domain)
	}
	if !isFinite(f.F(point)) {
		return &PointError{Column: -1, Reason: fmt.Sprintf("the point is outside the domain of %s (%s)", f.Name, domain)}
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

func (f *generated) mix(in coordinates, dst, from, to []float64, share float64) {
	if slices.Equal(from, to) {
		copy(dst, from)
		return
	}
	step := make([]float64, len(dst))
	f.offset(in, step, from, to)
	floats.Scale(share, step)
	f.shift(in, dst, from, step)
}

func (f *generated) metric(in coordinates, at []float64) (func(step []float64), error) {
	dim := len(at)
	hessian := blas64.Symmetric{Uplo: blas.Upper, N: dim, Stride: dim, Data: make([]float64, dim*dim)}
	for j := range dim {
		f.differentiate(hessian.Data[j*dim:][:dim], at, j)
	}
	root, ok := lapack64.Potrf(hessian)
	if !ok {
		return nil, fmt.Errorf("the generator %s is not strictly convex at %v", f.Name, at)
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

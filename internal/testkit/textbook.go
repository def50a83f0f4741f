package testkit

import "github.com/netsim/netsim/geom"

// textbook is a convex function, with its gradient and the inverse of that.
type textbook struct {
	f                 func(x []wide) wide
	gradient, inverse func(x []wide) []wide
}

func separable(f, gradient, inverse func(wide) wide) textbook {
	each := func(g func(wide) wide) func([]wide) []wide {
		return func(x []wide) (y []wide) {
			for _, value := range x {
				y = append(y, g(value))
			}
			return y
		}
	}
	return textbook{func(x []wide) wide { return sum(each(f)(x)) }, each(gradient), each(inverse)}
}

func sum(values []wide) wide {
	total := widen(0)
	for _, x := range values {
		total = total.add(x)
	}
	return total
}

func textbookOf(domain geom.Domain) textbook {
	zero, one, two := widen(0), widen(1), widen(2)
	entropy := func(x wide) wide { return x.mul(x.log()).sub(x) }
	negativeInverse := func(x wide) wide { return widen(-1).div(x) }
	switch domain {
	case geom.NonNegative, geom.Simplex:
		return separable(entropy, wide.log, wide.exp)
	case geom.Positive:
		return separable(func(x wide) wide { return zero.sub(x.log()) }, negativeInverse, negativeInverse)
	case geom.Exponents:
		return separable(wide.exp, wide.exp, wide.log)
	case geom.Probabilities:
		return separable(func(x wide) wide { return entropy(x).add(entropy(one.sub(x))) },
			func(x wide) wide { return x.div(one.sub(x)).log() },
			func(y wide) wide { return one.div(one.add(zero.sub(y).exp())) })
	}
	// A normal distribution, by its moments m² + s² and m.
	variance := func(x []wide) wide { return x[0].sub(x[1].mul(x[1])) }
	return textbook{
		func(x []wide) wide { return variance(x).log().div(widen(-2)) },
		func(x []wide) []wide { return []wide{negativeInverse(two.mul(variance(x))), x[1].div(variance(x))} },
		func(y []wide) []wide {
			v := negativeInverse(two.mul(y[0]))
			m := y[1].mul(v)
			return []wide{m.mul(m).add(v), m}
		},
	}
}

func (b textbook) divergence(p, q []wide) wide {
	d := b.f(p).sub(b.f(q))
	for j, slope := range b.gradient(q) {
		d = d.sub(p[j].sub(q[j]).mul(slope))
	}
	return d
}

func widePoint(domain geom.Domain, point []float64) (x []wide) {
	for _, value := range point {
		x = append(x, widen(value))
	}
	if domain == geom.Normals {
		return []wide{x[0].mul(x[0]).add(x[1].mul(x[1])), x[0]}
	}
	return x
}

// WideDivergence returns D(a, b), for a built-in Bregman divergence that is not flat.
func WideDivergence(divergence geom.Divergence, a, b []float64) float64 {
	domain := geom.TraitsOf(divergence).Domain
	return textbookOf(domain).divergence(widePoint(domain, a), widePoint(domain, b)).narrow()
}

// WideCertificate returns, for a Bregman ball of points with no empty bins, the distance
// of the farthest from its centre, and the lower bound that its weights prove.
func WideCertificate(ball geom.Ball, points geom.Points) (radius, bound float64) {
	domain, first := geom.TraitsOf(ball.Measure.Divergence()).Domain, ball.Measure.Side() == geom.First
	book := textbookOf(domain)
	enter := func(point []float64) []wide { return widePoint(domain, point) }
	distance := func(center []wide, i int) wide {
		if first {
			return book.divergence(center, enter(points.At(i)))
		}
		return book.divergence(enter(points.At(i)), center)
	}
	for i := range points.Len() {
		if ball.Distance(points.At(i)) > ball.Radius*(1-1e-6) { // the others would only take time
			radius = max(radius, distance(enter(ball.Center), i).narrow())
		}
	}
	mean, total := enter(ball.Center), widen(0)
	for k, i := range ball.Support {
		x, weight := enter(points.At(i)), widen(ball.Weights[k])
		if total = total.add(weight); first {
			x = book.gradient(x)
		}
		for j := range mean {
			mean[j] = mean[j].mul(total.sub(weight)).add(x[j].mul(weight)).div(total)
		}
	}
	if first {
		mean = book.inverse(mean)
	}
	if whole := sum(mean); first && domain == geom.Simplex {
		for j := range mean {
			mean[j] = mean[j].div(whole)
		}
	}
	for k, i := range ball.Support {
		bound += distance(mean, i).mul(widen(ball.Weights[k])).div(total).narrow()
	}
	return radius, bound
}

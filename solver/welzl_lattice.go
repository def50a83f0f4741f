package solver

import (
	"math"
	"math/big"

	"github.com/netsim/netsim/internal/metric"
)

// lattice sees flat points as integers, in units of their least significant bit,
// so that Welzl's recursion never decides a tie wrongly.
type lattice struct {
	space  *metric.Space
	points metric.Points
	unit   int // the exponent of that bit
}

func newLattice(space *metric.Space, points metric.Points) lattice {
	l := lattice{space: space, points: points}
	for _, x := range points.Coords() {
		_, exponent := math.Frexp(x)
		l.unit = min(l.unit, exponent-53)
	}
	return l
}

func (l lattice) integer(x float64) *big.Int {
	fraction, exponent := math.Frexp(x)
	n := big.NewInt(int64(fraction * (1 << 53)))
	return n.Lsh(n, uint(exponent-53-l.unit))
}

// edge returns point i less point from.
func (l lattice) edge(from, i int) []*big.Int {
	edge := make([]*big.Int, l.points.Dim())
	for j, x := range l.points.At(i) {
		edge[j] = l.integer(x)
		edge[j].Sub(edge[j], l.integer(l.points.At(from)[j]))
	}
	return edge
}

func integerDot(a, b []*big.Int) *big.Int {
	var sum, product big.Int
	for j := range a {
		sum.Add(&sum, product.Mul(a[j], b[j]))
	}
	return &sum
}

// through puts the centre at the first point plus Σ λ·edge/2, where each edge e to
// another point needs e·Σ λ·edge = |e|².
func (l lattice) through(boundary []int) (circumball, bool) {
	first := boundary[0]
	var edges [][]*big.Int
	for _, i := range boundary[1:] {
		edges = append(edges, l.edge(first, i))
	}
	shares, denominator := solveGram(edges)
	diameter, center := make([]*big.Int, l.points.Dim()), make([]float64, l.points.Dim())
	for j := range diameter {
		diameter[j] = new(big.Int)
		for k, edge := range edges {
			diameter[j].Add(diameter[j], new(big.Int).Mul(shares[k], edge[j]))
		}
		half := new(big.Float).SetPrec(128).Quo(new(big.Float).SetInt(diameter[j]), new(big.Float).SetInt(denominator))
		center[j], _ = half.Add(half.SetMantExp(half, l.unit-1), big.NewFloat(l.points.At(first)[j])).Float64()
	}
	radius, dim := l.space.Distance(center, l.points.At(first)), float64(len(center))
	return circumball{center, radius, func(i int) bool {
		// Floats decide unless the point is within their error of the sphere.
		distance := l.space.Distance(center, l.points.At(i))
		if math.Abs(distance-radius) > (dim+16)*0x1p-48*(dim+distance+radius) {
			return distance > radius
		}
		edge := l.edge(first, i)
		square := integerDot(edge, edge)
		return square.Mul(square, denominator).Cmp(integerDot(edge, diameter)) > 0
	}}, true
}

// solveGram returns λ as numerators and a denominator, by Bareiss's elimination, whose
// divisions are exact. The recursion's edges are independent, so no pivot is 0.
func solveGram(edges [][]*big.Int) (numerators []*big.Int, denominator *big.Int) {
	size := len(edges)
	rows := make([][]*big.Int, size)
	for i, edge := range edges {
		for _, other := range edges {
			rows[i] = append(rows[i], integerDot(edge, other))
		}
		rows[i] = append(rows[i], new(big.Int).Set(rows[i][i]))
	}
	denominator = big.NewInt(1)
	var product big.Int
	for k, pivotRow := range rows {
		for i, row := range rows {
			for j := k + 1; j <= size && i != k; j++ {
				row[j].Mul(row[j], pivotRow[k]).Sub(row[j], product.Mul(row[k], pivotRow[j])).Quo(row[j], denominator)
			}
		}
		denominator = pivotRow[k]
	}
	for _, row := range rows {
		numerators = append(numerators, row[size])
	}
	return numerators, denominator
}

package solver

// gram is the factorisation L·D·L' of the matrix M = z_i·z_j + 1 of a basis. The
// added 1 makes M singular just when the points are affinely dependent. A member
// enters or leaves in time that is quadratic in their number.
type gram struct {
	lower      []float64 // the rows of L below its unit diagonal, packed
	pivots     []float64 // D
	ones       []float64 // L⁻¹ times a vector of ones
	scratch    []float64
	hasRemoved bool // a member has left since it was empty
}

func (g *gram) row(i int) []float64 { return g.lower[i*(i-1)/2:][:i] }

func (g *gram) empty() {
	g.lower, g.pivots, g.ones, g.hasRemoved = g.lower[:0], g.pivots[:0], g.ones[:0], false
}

// forward replaces v with L⁻¹v.
func (g *gram) forward(v []float64) {
	for i := 1; i < len(v); i++ {
		v[i] -= dot(g.row(i), v)
	}
}

// append adds a member, given its products with the others and then itself, which
// it overwrites. The last becomes the diagonal entry of M.
func (g *gram) append(products []float64) {
	for i := range products {
		products[i]++
	}
	count := len(g.pivots)
	column, diagonal := products[:count], products[count]
	g.forward(column)
	for i, x := range column {
		g.lower = append(g.lower, x/g.pivots[i])
	}
	g.pivots = append(g.pivots, diagonal-dot(g.row(count), column))
	g.ones = append(g.ones, 1-dot(g.row(count), g.ones))
}

// remove takes out member r. The rows after it absorb its column, by the rank-one
// update of Gill, Golub, Murray and Saunders (1974).
func (g *gram) remove(r int) {
	count := len(g.pivots)
	g.scratch, g.hasRemoved = resized(g.scratch, count), true
	carried, gains, alpha := g.ones, g.scratch, g.pivots[r] // ones is rebuilt below
	for i := r + 1; i < count; i++ {
		old, row := g.row(i), g.row(i-1)
		x := old[r]
		copy(row, old[:r])
		for j := r + 1; j < i; j++ {
			x -= carried[j] * old[j]
			row[j-1] = old[j] + gains[j]*x
		}
		pivot := g.pivots[i] + alpha*x*x
		carried[i], gains[i] = x, alpha*x/pivot
		alpha *= g.pivots[i] / pivot
		g.pivots[i-1] = pivot
	}
	count--
	g.lower, g.pivots, g.ones = g.lower[:count*(count-1)/2], g.pivots[:count], g.ones[:count]
	for i := r; i < count; i++ {
		g.ones[i] = 1 - dot(g.row(i), g.ones)
	}
}

// solve replaces v with M⁻¹(v - μ), for the number μ that makes the result sum to 0.
func (g *gram) solve(v []float64) {
	g.forward(v)
	across, along := 0.0, 0.0
	for i, one := range g.ones {
		share := one / g.pivots[i]
		across, along = across+share*v[i], along+share*one
	}
	mu := across / along
	for i, one := range g.ones {
		v[i] = (v[i] - mu*one) / g.pivots[i]
	}
	g.backward(v)
}

// dependence sets v to the weights that sum to 0, are 1 on the last member, and
// combine the members to nothing. The last must depend on the others.
func (g *gram) dependence(v []float64) {
	clear(v)
	v[len(v)-1] = 1
	g.backward(v)
}

// backward replaces v with L'⁻¹v.
func (g *gram) backward(v []float64) {
	for i := len(v) - 1; i > 0; i-- {
		addScaled(v, -v[i], g.row(i))
	}
}

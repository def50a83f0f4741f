package metric

import (
	"math"
	"slices"

	"github.com/netsim/netsim/internal/kernel"
)

// Nearest finds which of several centres is nearest to each point, all in the caller's
// terms. The order of the centres does not decide a tie. It never changes, so many
// goroutines may use it at once.
type Nearest struct {
	ruler   Ruler
	centers [][]float64
	order   []int // of the centres

	// In a flat space:
	images []float64 // of the centres, in order
	axis   int       // along which they are sorted

	// In a curved one, for each centre in order, its part of the law of cosines of
	// [Space.Conjugate] about the first:
	turns, bases []float64
	longestTurn  []float64 // in each coordinate
}

// Images returns the rows as a flat ruler sees them. Only images with the same origin,
// which is any point near the others, can be compared.
func (r *Ruler) Images(rows, origin []float64) []float64 {
	e, dim := r.embedding, len(origin)
	if e == nil {
		return rows
	}
	if w, ok := e.(*whitening); ok {
		e = &whitening{origin, w.root}
	}
	width := e.dim(dim)
	images := make([]float64, len(rows)/dim*width)
	for from := 0; from < len(rows)/dim; from += blockRows {
		to := min(from+blockRows, len(rows)/dim)
		e.embed(images[from*width:to*width], rows[from*dim:to*dim], dim)
	}
	return images
}

// NewNearest returns the finder for at least one centre, and for images with an origin.
func NewNearest(ruler Ruler, centers [][]float64, origin []float64) *Nearest {
	n := &Nearest{ruler: ruler, centers: centers, order: make([]int, len(centers))}
	for c := range n.order {
		n.order[c] = c
	}
	slices.SortStableFunc(n.order, func(a, b int) int { return slices.Compare(centers[a], centers[b]) })
	switch b, first := ruler.curved, centers[n.order[0]]; {
	case b == nil:
		n.lineUp(ruler.Images(slices.Concat(centers...), origin))
	case len(centers) > 2 && b.generated == nil && !slices.Contains(first, 0): // an empty bin breaks the law
		n.turns, n.longestTurn = make([]float64, len(centers)*len(first)), make([]float64, len(first))
		for at, c := range n.order {
			turn := n.turns[at*len(first):][:len(first)]
			b.form.offset(b.geodesic.other(), turn, first, centers[c])
			n.bases = append(n.bases, b.distance(centers[c], first))
			for j, x := range turn {
				n.longestTurn[j] = max(n.longestTurn[j], math.Abs(x))
			}
		}
	}
	return n
}

// Cost is about how long a point takes, in units of one number through a vector kernel.
func (n *Nearest) Cost() int {
	dim, count := len(n.centers[0]), len(n.centers)
	switch {
	case n.turns != nil:
		return (3*dim+2)*scalarCost + count*(dim+8)
	case n.ruler.curved != nil:
		return count * (dim + 1) * scalarCost
	case dim <= 3:
		count = min(count, 4*centerBlock)
	}
	return scalarCost + count*(dim+4)
}

// Find sets nearest[i] to the centre that is nearest to row i, and distances[i] to its
// [Ruler.Distance]. The rows must be in the ruler's domain.
func (n *Nearest) Find(nearest []int32, distances, rows, images []float64) {
	n.FindRoughly(nearest, distances, rows, images)
	if _, whitened := n.ruler.embedding.(*whitening); whitened {
		dim := len(n.centers[0])
		for i, c := range nearest {
			distances[i] = n.ruler.Distance(n.centers[c], rows[i*dim:][:dim])
		}
	}
}

// FindRoughly is Find, but a distance through a matrix has the rounding of the images.
func (n *Nearest) FindRoughly(nearest []int32, distances, rows, images []float64) {
	dim, width, squares := len(n.centers[0]), len(n.images)/len(n.centers), distances[:len(nearest)]
	switch {
	case n.ruler.curved != nil:
		n.findCurved(nearest, distances, rows)
		return
	case len(n.centers) <= fewCenters:
		n.byCenter(nearest, squares, images, width)
	default:
		for i := range nearest {
			nearest[i], squares[i] = n.sweep(images[i*width:][:width])
		}
	}
	for i, square := range squares {
		c := n.order[nearest[i]]
		if square > 1e-250 && square < 1e250 {
			distances[i] = n.ruler.unit.of(square, 1)
		} else if point := rows[i*dim:][:dim]; square != 0 || !slices.Equal(n.centers[c], point) {
			c, distances[i] = n.oneByOne(point, nil, 0)
		}
		nearest[i] = int32(c)
	}
}

// findCurved ranks the centres by dot products, and measures those that rounding leaves in doubt.
func (n *Nearest) findCurved(nearest []int32, distances, rows []float64) {
	b, first := n.ruler.curved, n.centers[n.order[0]]
	offset, scores := make([]float64, len(first)), make([]float64, len(n.bases))
	for i := range nearest {
		point, least, size := rows[i*len(first):][:len(first)], math.Inf(1), 0.0
		if n.turns != nil {
			b.form.offset(b.geodesic, offset, first, point)
			kernel.Dots(scores, n.turns, offset)
			for at, base := range n.bases {
				if scores[at] = base - scores[at]; scores[at] < least {
					least, size = scores[at], base
				}
			}
			for j, x := range offset {
				size += math.Abs(x) * n.longestTurn[j]
			}
		}
		c, distance := n.oneByOne(point, scores, least+1e-11*size)
		nearest[i], distances[i] = int32(c), distance
	}
}

// oneByOne measures each centre, but for those with a score above the ceiling.
func (n *Nearest) oneByOne(point, scores []float64, ceiling float64) (center int, least float64) {
	center, least = n.order[0], math.Inf(1)
	for at, c := range n.order {
		if at < len(scores) && scores[at] > ceiling {
			continue
		}
		if distance := n.ruler.Distance(n.centers[c], point); distance < least {
			center, least = c, distance
		}
	}
	return center, least
}

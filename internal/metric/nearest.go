package metric

import (
	"math"
	"slices"
	"sort"

	"github.com/netsim/netsim/internal/kernel"
)

// Nearest finds which of several centres is nearest to each point, all in the caller's
// terms. The order of the centres does not decide a tie. It never changes, so many
// goroutines may use it at once.
type Nearest struct {
	ruler   Ruler
	centers [][]float64
	order   []int // of the centres, along the axis

	// In a flat space:
	embedding embedding
	images    []float64 // of the centres, in order
	axis      int       // along which the images are most spread
}

// centerBlock is how many centres go through a kernel at once.
const centerBlock = 32

// NewNearest returns the finder for at least one centre.
func NewNearest(ruler Ruler, centers [][]float64) *Nearest {
	n := &Nearest{ruler: ruler, centers: centers, order: make([]int, len(centers)), embedding: ruler.embedding}
	for c := range n.order {
		n.order[c] = c
	}
	slices.SortStableFunc(n.order, func(a, b int) int { return slices.Compare(centers[a], centers[b]) })
	if ruler.curved != nil {
		return n
	}
	if w, ok := n.embedding.(*whitening); ok {
		n.embedding = &whitening{centers[n.order[0]], w.root}
	}
	images, width := n.embed(slices.Concat(centers...))
	low, high := Points{dim: width, coords: images}.Bounds()
	for j := range width {
		if high[j]-low[j] > high[n.axis]-low[n.axis] {
			n.axis = j
		}
	}
	sort.SliceStable(n.order, func(a, b int) bool { return images[n.order[a]*width+n.axis] < images[n.order[b]*width+n.axis] })
	for _, c := range n.order {
		n.images = append(n.images, images[c*width:][:width]...)
	}
	return n
}

func (n *Nearest) embed(rows []float64) (images []float64, width int) {
	dim := len(n.centers[0])
	if n.embedding == nil {
		return rows, dim
	}
	width = n.embedding.dim(dim)
	images = make([]float64, len(rows)/dim*width)
	n.embedding.embed(images, rows, dim)
	return images, width
}

// Cost is about how long a point takes, in units of one number through a vector kernel.
func (n *Nearest) Cost() int {
	dim, count := len(n.centers[0]), len(n.centers)
	switch {
	case n.ruler.curved != nil:
		return count * dim * scalarCost
	case dim <= 3:
		count = min(count, 4*centerBlock)
	}
	return 2*scalarCost + count*(dim+4)
}

// Find sets nearest[i] to the centre that is nearest to row i, and distances[i] to its
// [Ruler.Distance]. The rows must be in the ruler's domain.
func (n *Nearest) Find(nearest []int32, distances, rows []float64) {
	dim := len(n.centers[0])
	images, width := n.embed(rows)
	_, whitened := n.embedding.(*whitening)
	for i := range nearest {
		point := rows[i*dim:][:dim]
		c, square := 0, math.NaN()
		if n.images != nil {
			c, square = n.sweep(images[i*width:][:width])
		}
		switch {
		case !(square > 1e-250 && square < 1e250):
			c, distances[i] = n.oneByOne(point)
		case whitened: // the images were rounded about another origin
			distances[i] = n.ruler.Distance(n.centers[c], point)
		default:
			distances[i] = n.ruler.unit.of(square, 1)
		}
		nearest[i] = int32(c)
	}
}

// sweep goes outward along the axis from a point's image, a block of centres at a time,
// until that one coordinate puts the rest too far away.
func (n *Nearest) sweep(image []float64) (center int, square float64) {
	var squares [centerBlock]float64
	width, count, best := len(image), len(n.order), 0
	square = math.Inf(1)
	ahead := func(at int) float64 { return n.images[at*width+n.axis] - image[n.axis] }
	measure := func(from int) {
		block := squares[:min(centerBlock, count-from)]
		kernel.Sums(kernel.Squares, block, n.images[from*width:], image)
		for at, x := range block {
			if x < square {
				best, square = from+at, x
			}
		}
	}
	home := centerBlock * sort.Search((count-1)/centerBlock, func(b int) bool { return ahead((b+1)*centerBlock) > 0 })
	measure(home)
	for up, down := home+centerBlock, home; ; {
		goUp, goDown := up < count && ahead(up)*ahead(up) < square, down > 0 && ahead(down-1)*ahead(down-1) < square
		switch {
		case goUp && (!goDown || ahead(up) < -ahead(down-1)):
			measure(up)
			up += centerBlock
		case goDown:
			down -= centerBlock
			measure(down)
		default:
			return n.order[best], square
		}
	}
}

func (n *Nearest) oneByOne(point []float64) (center int, least float64) {
	center, least = n.order[0], math.Inf(1)
	for _, c := range n.order {
		if distance := n.ruler.Distance(n.centers[c], point); distance < least {
			center, least = c, distance
		}
	}
	return center, least
}

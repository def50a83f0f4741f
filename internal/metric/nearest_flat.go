package metric

import (
	"math"
	"sort"

	"github.com/netsim/netsim/internal/kernel"
)

const (
	// fewCenters are quicker taken one at a time, with the points in the vectors.
	fewCenters = 24
	// centerBlock is how many centres go through a kernel at once.
	centerBlock = 32
)

// lineUp sorts the centres along the axis on which their images are most spread.
func (n *Nearest) lineUp(images []float64) {
	width := len(images) / len(n.order)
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
}

// byCenter measures a block of images from one centre after another.
func (n *Nearest) byCenter(places []int32, squares, images []float64, width int) {
	var buffer [256]float64
	clear(places)
	kernel.Sums(kernel.Squares, squares, images, n.images[:width])
	for from := 0; from < len(places); from += len(buffer) {
		block := buffer[:min(len(buffer), len(places)-from)]
		least, at := squares[from:][:len(block)], places[from:][:len(block)]
		for c := 1; c < len(n.order); c++ {
			kernel.Sums(kernel.Squares, block, images[from*width:], n.images[c*width:][:width])
			for i, x := range block {
				// Squares are in the order of their bits, which compare without a branch.
				best, place := math.Float64bits(least[i]), at[i]
				if bits := math.Float64bits(x); bits < best {
					best, place = bits, int32(c)
				}
				least[i], at[i] = math.Float64frombits(best), place
			}
		}
	}
}

// sweep goes outward along the axis from a point's image, a block of centres at a time,
// until that one coordinate puts the rest too far away.
func (n *Nearest) sweep(image []float64) (place int32, square float64) {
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
			return int32(best), square
		}
	}
}

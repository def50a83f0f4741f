package metric

import (
	"cmp"
	"slices"
)

// Far is a point that a pass found, with its working distance.
type Far struct {
	Index    int
	Distance float64
}

// behind is a total order, so the result of a pass does not depend on how it was
// shared among cores. Of equal distances, the lowest index is ahead.
func (a Far) behind(b Far) bool {
	return a.Distance < b.Distance || a.Distance == b.Distance && a.Index > b.Index
}

// farthestHeap keeps the farthest points offered to it, up to its size.
type farthestHeap struct {
	heap  []Far // once full, the last-placed point is at the root
	size  int
	floor float64 // a later point must be farther than this to be kept
}

func (p *farthestHeap) offer(far Far) {
	switch {
	case len(p.heap) < p.size:
		if len(p.heap) == cap(p.heap) {
			p.heap = slices.Grow(p.heap, min(max(len(p.heap), 2048), p.size-len(p.heap)))
		}
		if p.heap = append(p.heap, far); len(p.heap) < p.size {
			return
		}
		for i := p.size/2 - 1; i >= 0; i-- {
			p.sink(i, p.heap[i])
		}
	case p.heap[0].behind(far):
		p.sink(0, far)
	}
	p.floor = p.heap[0].Distance
}

func (p *farthestHeap) sink(at int, far Far) {
	heap := p.heap
	for child := 2*at + 1; child < len(heap); at, child = child, 2*child+1 {
		if child+1 < len(heap) && heap[child+1].behind(heap[child]) {
			child++
		}
		if !heap[child].behind(far) {
			break
		}
		heap[at] = heap[child]
	}
	heap[at] = far
}

func sortFarthestFirst(found []Far) {
	if len(found) < 2 {
		return
	}
	slices.SortFunc(found, func(a, b Far) int {
		switch {
		case a.Distance > b.Distance:
			return -1
		case a.Distance < b.Distance:
			return 1
		}
		return cmp.Compare(a.Index, b.Index)
	})
}

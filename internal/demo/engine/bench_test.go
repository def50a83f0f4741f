package engine

import "testing"

// BenchmarkEdit is one move of a dragged point among 1,000.
func BenchmarkEdit(b *testing.B) {
	viewer := connect(b)
	points := viewer.open(shape(1000)).Stage.Generated
	for b.Loop() {
		viewer.open(shape(0, func(s *setup) { s.Points = points }))
	}
}

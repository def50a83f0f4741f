package engine

import (
	"fmt"
	"testing"
)

// BenchmarkEdit is one move of a dragged point among 1,000.
func BenchmarkEdit(b *testing.B) {
	viewer := connect(b)
	points := viewer.open(shape(1000)).Stage.Generated
	for b.Loop() {
		viewer.open(shape(0, func(s *setup) { s.Points = points }))
	}
}

// BenchmarkFrame is one cycle of 1,000 points and its reply. With GOOS=js it is the static site's engine.
func BenchmarkFrame(b *testing.B) {
	viewer := connect(b)
	viewer.open(shape(1000, func(s *setup) { s.Rate = "constant:0.05" }))
	for cycle := 2; b.Loop(); cycle++ {
		viewer.viewer.Answer(b.Context(), fmt.Appendf(nil, `{"seek": %d}`, cycle))
	}
}

// BenchmarkJump is the slider's way back from cycle 2,000 to 1,000, with the most points.
func BenchmarkJump(b *testing.B) {
	viewer := connect(b)
	viewer.open(shape(MaxPoints, func(s *setup) { s.Rate = "constant:0.05" }))
	viewer.seek(2000)
	for b.Loop() {
		viewer.seek(1)
		viewer.seek(1000)
	}
}

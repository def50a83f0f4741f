package metric

// Columns sets dst to the working coordinates, less w, of as many points as fill it: every
// stride-th from the first, in a flat space. It is laid out a coordinate after another, so
// that vector kernels can work on short points. squares gets their squared lengths.
func (s *Space) Columns(dst, squares, w []float64, first, stride int) {
	clear(squares)
	step := stride * len(w)
	for j, shift := range w {
		column, coords := dst[j*len(squares):][:len(squares)], s.source.coords[first*len(w)+j:]
		// As in frame.difference, shrink before subtracting and enlarge after.
		before, after := min(s.frame.scale, 1), max(s.frame.scale, 1)
		origin := s.frame.origin[j] * before
		for i := range column {
			x := float64((float64(coords[i*step]*before)-origin)*after) - shift
			column[i] = x
			squares[i] += float64(x * x)
		}
	}
}

package scene

// Geodesic returns the way that the update rule moves a centre toward a point.
func (v *View) Geodesic(from, to []float64) Path {
	along := v.geodesic(from, to)
	if along == nil {
		return nil
	}
	first, last := v.Project(from), v.Project(to)
	if v.Kind == Line || v.Kind == Plane && v.space.Flat() {
		return Path{first, last}
	}
	return refine(Path{first}, Point{}, Point{1}, first, last, v.extent.Half(), 0, func(share Point) Point {
		return v.Project(along(share[0]))
	})
}

// Along returns where the centre is drawn that lies a share of the way along a geodesic.
func (v *View) Along(from, to []float64, share float64) Point {
	if along := v.geodesic(from, to); along != nil {
		to = along(share)
	}
	return v.Project(to)
}

// geodesic returns the centre at each share of the way, or nil if an end cannot be measured.
func (v *View) geodesic(from, to []float64) func(share float64) []float64 {
	start, err := v.space.Import(from)
	if err != nil {
		return nil
	}
	end, err := v.space.Import(to)
	if err != nil {
		return nil
	}
	center := make([]float64, len(start))
	return func(share float64) []float64 {
		v.space.Toward(center, start, end, share)
		return v.space.Export(nil, center)
	}
}

package plot

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/netsim/netsim/internal/scene"
)

// Up to fewPoints are each drawn. More are thinned on a grid whose cells are smaller than a dot.
const fewPoints, gridSide = 3000, 180

// cloud returns the layers that show any number of points in a box. Where it thins
// them, a darker dot stands for more points. They are among so many in all, which sets their size.
func cloud(name string, color scene.Color, points []point, among int, box scene.Box) []layer {
	if among <= fewPoints {
		size := min(max(6/math.Pow(float64(among), 0.25), 0.9), 2.2)
		return []layer{{name: name, color: color.Tint(0.85), marks: points, size: vg.Length(size)}}
	}
	const shades = 8
	bins, fullest := scene.Thin(points, box, gridSide), 8
	for _, bin := range bins {
		fullest = max(fullest, bin.Count)
	}
	layers := make([]layer, shades)
	for i := range layers {
		layers[i] = layer{color: color.Tint(0.45 + 0.55*float64(i)/(shades-1)), size: 1.1 + 0.08*vg.Length(i)}
	}
	for _, bin := range bins {
		l := &layers[int(math.Sqrt(float64(bin.Count-1)/float64(fullest))*shades)]
		l.marks = append(l.marks, points[bin.First])
	}
	layers = slices.DeleteFunc(layers, func(l layer) bool { return l.marks == nil })
	if len(layers) > 0 {
		layers[0].name = name + " (darker where denser)"
	}
	return layers
}

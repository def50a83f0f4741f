package plot

import (
	"context"
	"fmt"

	"gonum.org/v1/plot/vg"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/solver"
)

// maxDensities is how many of the Gaussians get a curve, besides the contact ones.
const maxDensities = 60

func isGaussian(subject scene.Subject) bool { return subject.Traits().Domain == geom.Normals }

// bothCenters returns a subject's ball under each objective, given that under its own.
func bothCenters(ctx context.Context, subject scene.Subject, own geom.Ball) (minMax, minAvg geom.Ball, err error) {
	options := subject.Options
	if options.Objective == solver.MinAvg {
		options.Objective = solver.MinMax
		minMax, err = solver.Exact(ctx, subject.Points, options)
		return minMax, own, err
	}
	options.Objective = solver.MinAvg
	minAvg, err = solver.Exact(ctx, subject.Points, options)
	return own, minAvg, err
}

// densities returns the panel that shows Gaussians, and their two centres, as curves.
func densities(subject scene.Subject, minMax, minAvg geom.Ball) *panel {
	gaussians := subject.Points
	from, to := scene.DensityRange(gaussians, minMax.Center, minAvg.Center)
	curves := func(name string, color scene.Color, width vg.Length, of ...[]float64) layer {
		l := layer{name: name, color: color, width: width}
		for _, gaussian := range of {
			l.lines = append(l.lines, scene.Density(gaussian, from, to))
		}
		return l
	}
	var shown, contacts [][]float64
	for i := range min(gaussians.Len(), maxDensities) {
		shown = append(shown, gaussians.At(i*gaussians.Len()/min(gaussians.Len(), maxDensities)))
	}
	for _, i := range minMax.Support {
		contacts = append(contacts, gaussians.At(i))
	}
	name := "Gaussians"
	if len(shown) < gaussians.Len() {
		name = fmt.Sprintf("%d of the Gaussians", len(shown))
	}
	written := func(name string, center []float64) string {
		return fmt.Sprintf("%s: mean %s, s.d. %s", name, number(center[0], 5), number(center[1], 5))
	}
	average := curves(written("MINAVG", minAvg.Center), scene.MinAvgColor, 1.8, minAvg.Center)
	average.dashed = true
	p := &panel{title: "Densities", note: "The Gaussians, and their two centres", height: areaWidth}
	p.x.label, p.y.label = "value", "probability density"
	p.add(curves(name, scene.PointColor.Tint(0.55), 0.6, shown...),
		curves("contact Gaussians", scene.ContactColor, 0.9, contacts...),
		curves(written("MINMAX", minMax.Center), scene.ExactColor, 1.8, minMax.Center), average)

	// One very narrow Gaussian must not flatten the centres.
	peak := func(l layer) float64 { return scene.Bounds(l.lines...).Max[1] }
	centers := max(peak(p.layers[2]), peak(p.layers[3]))
	top := min(max(peak(p.layers[0]), peak(p.layers[1]), centers), 5*centers)
	p.show(scene.Box{Min: point{from, 0}, Max: point{to, 1.05 * top}}.Grow(0))
	return p
}

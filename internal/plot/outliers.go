package plot

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/internal/text"
)

// Peeling is what peeling contact points found. Its balls are in the subject's coordinates.
type Peeling struct {
	Subject  scene.Subject
	Radii    []float64   // one a peel
	Balls    []geom.Ball // of the first peels; may be fewer than Radii, or none
	Outliers []int       // from 0
	Peeled   []int       // the peel, from 1, that removed each point; 0 for a survivor
	Note     string      // how the columns were scaled
}

// Outliers draws Datta and Parui's Figs. 7 and 8 side by side: the points with their
// outliers, and the successive radii.
func Outliers(ctx context.Context, w io.Writer, f Format, p Peeling) error {
	points, err := p.points(ctx)
	if err != nil {
		return err
	}
	return figure{{{&points.panel}, {p.radii(points)}}}.write(w, f)
}

// maxPeels is how many of the first balls are drawn, besides the last.
const maxPeels = 8

func (p Peeling) points(ctx context.Context) (*plane, error) {
	var last geom.Ball
	if len(p.Balls) > 0 {
		last = p.Balls[len(p.Balls)-1]
	}
	// A projection then looks from among the inliers, and spreads the outliers out.
	last.Support = p.Outliers
	plane, err := newPlane(ctx, p.Subject, last)
	if err != nil {
		return nil, err
	}
	plane.title = titled("Outliers", p.Subject)
	plane.note = text.Count(len(p.Outliers), "outlier") + " among " + p.Subject.Description()
	plane.footer = sentences(p.Note, plane.footer)
	early := layer{color: scene.ExactColor.Tint(0.55), width: 0.6}
	if plane.view.Kind != scene.Radial {
		for _, ball := range p.Balls[:min(max(len(p.Balls)-1, 0), maxPeels)] {
			early.lines = append(early.lines, plane.view.Edge(ball.Center, ball.Radius))
			early.name = "first " + text.Count(len(early.lines), "ball")
		}
	}
	final := plane.view.Edge(last.Center, last.Radius)
	plane.frame(append(early.lines, final)...)

	isOutlier := make([]bool, len(plane.view.Points))
	for _, i := range p.Outliers {
		isOutlier[i] = true
	}
	var kept, peeled []point
	for i, at := range plane.view.Points {
		switch {
		case isOutlier[i]:
		case i < len(p.Peeled) && p.Peeled[i] > 0:
			peeled = append(peeled, at)
		default:
			kept = append(kept, at)
		}
	}
	plane.add(early)
	plane.addHollow("inliers", scene.PointColor, kept)
	plane.addHollow("peeled inliers", scene.ContactColor, peeled)
	if final != nil {
		plane.add(layer{name: fmt.Sprint("ball ", len(p.Balls)), color: scene.ExactColor, lines: []path{final}, width: 1.2})
	}
	outliers := layer{name: "outliers", color: scene.OutlierColor, size: 2.6}
	all := plane.at(p.Outliers)
	for _, bin := range scene.Thin(all, plane.box, gridSide) {
		outliers.marks = append(outliers.marks, all[bin.First])
	}
	plane.add(outliers)
	plane.name(p.Outliers)
	return plane, nil
}

// addHollow adds points as the paper's empty dots, if there is room to see the holes.
func (p *plane) addHollow(name string, color scene.Color, points []point) {
	if len(points) == 0 {
		return
	}
	layers := cloud(name, color, points, len(points), p.box)
	if len(p.view.Points) <= 400 {
		layers[0].shape, layers[0].size = ring, 2
	} else if len(points) <= fewPoints {
		layers[0].size = 1.1
	}
	p.add(layers...)
}

func (p Peeling) radii(of *plane) *panel {
	chart := &panel{title: "Successive radii", height: areaWidth, grid: true}
	chart.note = "Each peel removes the contact points of the smallest ball"
	chart.x, chart.y = axis{label: "peel", whole: true}, of.radiusAxis()
	line := make(path, len(p.Radii))
	for i, radius := range p.Radii {
		line[i] = point{float64(i + 1), radius / of.view.UnitSize}
	}
	found := layer{name: "the peel removed an outlier", color: scene.OutlierColor, size: 2.6}
	marked := make([]bool, len(line))
	for _, i := range p.Outliers {
		if i < len(p.Peeled) && p.Peeled[i] > 0 && p.Peeled[i] <= len(line) && !marked[p.Peeled[i]-1] {
			found.marks, marked[p.Peeled[i]-1] = append(found.marks, line[p.Peeled[i]-1]), true
		}
	}
	chart.add(lineLayer("radius", scene.ExactColor, 1.4, line), found)
	chart.fit()
	return chart
}

// sentences joins two texts, either of which may be empty.
func sentences(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return strings.TrimSuffix(first, ".") + ". " + second
}

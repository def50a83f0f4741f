package plot

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/netsim/netsim/internal/scene"
)

// Series is one line of a chart. A value that is not finite, or not positive on a
// logarithmic axis, leaves a break in the line.
type Series struct {
	Name   string
	X, Y   []float64
	Dashed bool
}

// Chart is lines on one pair of axes.
type Chart struct {
	Title, XLabel, YLabel string
	LogX, LogY            bool
	Series                []Series
}

// Charts draws charts side by side, in rows.
func Charts(w io.Writer, f Format, charts ...Chart) error {
	if len(charts) == 0 {
		return errors.New("there is no chart to draw")
	}
	var stacks []stack
	for _, chart := range charts {
		p := &panel{title: chart.Title, height: 190, grid: true}
		p.x, p.y = axis{label: chart.XLabel, log: chart.LogX, whole: true}, axis{label: chart.YLabel, log: chart.LogY}
		for i, series := range chart.Series {
			if len(series.X) != len(series.Y) {
				return fmt.Errorf("series %q has %d x values and %d y values", series.Name, len(series.X), len(series.Y))
			}
			line := make(path, len(series.X))
			for k, x := range series.X {
				line[k] = point{x, series.Y[k]}
				p.x.whole = p.x.whole && x == math.Round(x)
			}
			l := lineLayer(series.Name, scene.SeriesColor(i), 1.3, line)
			// Shapes tell the lines apart in grey, and when the colours have run out.
			l.dashed, l.shape = series.Dashed, []shape{dot, diamond, hoop}[i%3]
			if l.shape != dot {
				l.size *= 1.4
			}
			p.add(l)
		}
		p.fit()
		stacks = append(stacks, stack{p})
	}
	across := 2
	if len(stacks)%3 == 0 {
		across = 3
	}
	return figure(slices.Collect(slices.Chunk(stacks, across))).write(w, f)
}

// lineLayer returns a line, with its values marked if they are few.
func lineLayer(name string, color scene.Color, width float64, line path) layer {
	l := layer{name: name, color: color, lines: []path{line}, width: width}
	if len(line) <= 30 {
		l.marks, l.size = line, 2
	}
	return l
}

// fit sets the axes to show every line. A linear axis starts at 0 if that is not far off.
func (p *panel) fit() {
	for j, a := range []*axis{&p.x, &p.y} {
		var values path
		for _, l := range p.layers {
			for _, at := range slices.Concat(l.lines...) {
				if a.log {
					at[j] = math.Log(at[j])
				}
				values = append(values, point{at[j], 0})
			}
		}
		box := scene.Bounds(values)
		a.hidden = !slices.ContainsFunc(values, scene.Finite)
		if a.log && box.Half()[0] == 0 {
			box.Min[0], box.Max[0] = box.Min[0]-1.2, box.Max[0]+1.2
		}
		if j == 1 && !a.log && box.Min[0] > 0 && box.Min[0] < box.Max[0]*0.6 {
			box.Min[0] = 0
		}
		box = box.Grow(0.05)
		if a.low, a.high = box.Min[0], box.Max[0]; a.log {
			a.low, a.high = max(math.Exp(a.low), 1e-320), min(math.Exp(a.high), math.MaxFloat64)
		}
	}
}

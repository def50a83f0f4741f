package plot

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/netsim/netsim/internal/scene"
)

// Series is one line of a chart. A value that is not finite, or not positive on a
// logarithmic axis, leaves a break in the line.
type Series struct {
	Name      string
	X, Y      []float64
	Low, High []float64 // the edges of a shaded band, or nil
	Dashed    bool
}

// Distribution returns the share of the samples that are at or below each value.
func Distribution(name string, samples []float64) Series {
	s := Series{Name: name}
	for i, x := range slices.Sorted(slices.Values(samples)) {
		n := float64(len(samples))
		s.X, s.Y = append(s.X, x, x), append(s.Y, float64(i)/n, float64(i+1)/n)
	}
	return s
}

// Chart is lines on one pair of axes.
type Chart struct {
	Title, Note    string
	XLabel, YLabel string
	XNames         []string // words for x = 0, 1, 2 and so on, or nil for numbers
	LogX, LogY     bool
	Series         []Series
}

// Charts draws charts side by side, in rows.
func Charts(w io.Writer, f Format, charts ...Chart) error {
	if len(charts) == 0 {
		return errors.New("there is no chart to draw")
	}
	var stacks []stack
	for _, chart := range charts {
		p, err := chart.panel()
		if err != nil {
			return err
		}
		stacks = append(stacks, stack{p})
	}
	return inRows(stacks).write(w, f)
}

func (c Chart) panel() (*panel, error) {
	p := &panel{title: c.Title, note: c.Note, height: 190, grid: true}
	p.x, p.y = axis{label: c.XLabel, log: c.LogX && c.XNames == nil, whole: true, names: c.XNames}, axis{label: c.YLabel, log: c.LogY}
	var lines []layer
	for i, s := range c.Series {
		if len(s.X) != len(s.Y) || len(s.Low) != len(s.High) || len(s.Low) > 0 && len(s.Low) != len(s.X) {
			return nil, fmt.Errorf("series %q has %d x values and %d y values, and a band of %d and %d", s.Name, len(s.X), len(s.Y), len(s.Low), len(s.High))
		}
		var line, low, high path
		for k, x := range s.X {
			line, p.x.whole = append(line, point{x, s.Y[k]}), p.x.whole && x == math.Round(x)
			if k < len(s.Low) && scene.Finite(point{s.Low[k], s.High[k]}) && (!p.y.log || s.Low[k] > 0) && (!p.x.log || x > 0) {
				low, high = append(low, point{x, s.Low[k]}), append(high, point{x, s.High[k]})
			}
		}
		slices.Reverse(high)
		p.add(layer{color: scene.SeriesColor(i), lines: []path{append(low, high...)}, shade: 0.15})
		l := lineLayer(s.Name, scene.SeriesColor(i), 1.3, line)
		// Shapes tell the lines apart in grey, and when the colours have run out.
		if l.dashed, l.shape = s.Dashed, shape(i%3); l.shape != dot {
			l.size *= 1.4
		}
		lines = append(lines, l)
	}
	p.add(lines...)
	if p.fit(); c.XNames != nil {
		p.x.low, p.x.high = -0.5, float64(len(c.XNames))-0.5
	}
	return p, nil
}

// lineLayer returns a line, with its values marked if they are few.
func lineLayer(name string, color scene.Color, width vg.Length, line path) layer {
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
			a.low, a.high = math.Exp(min(max(a.low, -700), 699)), math.Exp(min(max(a.high, -699), 700))
		}
	}
}

package plot

import (
	"slices"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/netsim/netsim/internal/scene"
)

// A panel's measures, in points.
const (
	areaWidth  = 264
	textWidth  = areaWidth + 12
	leftMargin = 60
	panelWidth = leftMargin + areaWidth + 18
	lineHeight = 11
)

// panel is one pair of axes. Its legend lies under them, where it hides nothing.
type panel struct {
	title  string
	note   string // under the title
	footer string // under the legend
	x, y   axis
	height vg.Length // of the area inside the axes
	grid   bool
	layers []layer
	tags   []tag
}

func (p *panel) add(layers ...layer) { p.layers = append(p.layers, layers...) }

// show sets the ranges of the axes.
func (p *panel) show(box scene.Box) {
	p.x.low, p.y.low, p.x.high, p.y.high = box.Min[0], box.Min[1], box.Max[0], box.Max[1]
}

// draw draws the panel from its top left corner, and returns where it ends.
func (p *panel) draw(c draw.Canvas, corner vg.Point) (bottom vg.Length) {
	left, y := corner.X+leftMargin, corner.Y
	if title := letter(c, titleSize, ink); p.title != "" {
		y -= titleSize + 1
		title.write(left, y, title.fit(p.title, textWidth))
	}
	y = letter(c, smallSize, faintInk).paragraph(left, y-1, p.note) - 5
	c.Rectangle = vg.Rectangle{Min: vg.Point{X: left, Y: y - p.height}, Max: vg.Point{X: left + areaWidth, Y: y}}
	f, y := p.drawAxes(c)
	for _, l := range p.layers {
		l.draw(f)
	}
	c.StrokeLines(draw.LineStyle{Color: faintInk, Width: 0.5}, f.placeLine(scene.Box{Min: point{p.x.low, p.y.low}, Max: point{p.x.high, p.y.high}}.Corners())...)
	p.drawTags(f)
	return letter(c, smallSize, faintInk).paragraph(left, p.drawLegend(c, y), p.footer) - 9
}

// drawAxes draws the axes round an area, and returns where their labels end.
func (p *panel) drawAxes(area draw.Canvas) (f frame, bottom vg.Length) {
	axes := gonum.New()
	axes.BackgroundColor = nil
	f = frame{area, p.x.apply(&axes.X, area, areaWidth), p.y.apply(&axes.Y, area, p.height+20)}
	if faint := (draw.LineStyle{Color: scene.GuideColor.Tint(0.35), Width: 0.5}); p.grid {
		axes.Add(&plotter.Grid{Vertical: faint, Horizontal: faint})
	}
	// gonum gives the data what the labels leave over. Circles stay round, and panels
	// in line, only if that is the area exactly.
	whole := area
	for range 6 {
		data := axes.DataCanvas(whole)
		whole.Min, whole.Max = whole.Min.Add(area.Min.Sub(data.Min)), whole.Max.Add(area.Max.Sub(data.Max))
	}
	axes.Draw(whole)
	return f, whole.Min.Y
}

// drawLegend flows the named layers' keys into lines under a height, and returns where they end.
func (p *panel) drawLegend(c draw.Canvas, y vg.Length) (bottom vg.Length) {
	small, x := letter(c, smallSize, ink), c.Min.X+textWidth
	for _, l := range p.layers {
		if l.name == "" || len(l.marks) == 0 && !slices.ContainsFunc(l.lines, func(line path) bool { return len(line) > 0 }) {
			continue
		}
		key := vg.Length(8)
		if l.width > 0 {
			key = 18
		}
		name := small.fit(l.name, areaWidth-key)
		width := key + 4 + small.Width(name)
		if x+width > c.Min.X+textWidth {
			x, y = c.Min.X, y-lineHeight-1
		}
		if l.size > 0 {
			l.size = min(max(l.size, 1.6), 4)
		}
		l.paint(c, [][]vg.Point{{{X: x, Y: y + 3.5}, {X: x + key, Y: y + 3.5}}}, []vg.Point{{X: x + key/2, Y: y + 3.5}})
		small.write(x+key+4, y, name)
		x += width + 11
	}
	return y - 1
}

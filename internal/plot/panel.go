package plot

import (
	"slices"

	"github.com/netsim/netsim/internal/scene"
)

// A panel's measures, in points.
const (
	areaWidth  = 264
	leftMargin = 60
	panelWidth = leftMargin + areaWidth + 18
	lineHeight = 11
	tickLength = 3
)

// panel is one pair of axes. Its legend lies under them, where it hides nothing.
type panel struct {
	title  string
	notes  []string // under the title
	footer string   // under the legend
	x, y   axis
	height float64 // of the area inside the axes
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
func (p *panel) draw(c canvas, face *typeface, corner point) (bottom float64) {
	left, y := corner[0]+leftMargin, corner[1]
	paragraph := func(words string) {
		for _, line := range face.wrap(words, smallSize, areaWidth+12) {
			y += lineHeight
			c.text(lettering{words: line, at: point{left, y}, size: smallSize, color: faintInk})
		}
	}
	if p.title != "" {
		y += titleSize + 1
		c.text(lettering{words: face.fit(p.title, titleSize, areaWidth+12), at: point{left, y - 1}, size: titleSize, color: ink})
	}
	for _, note := range p.notes {
		paragraph(note)
	}
	y += 6
	f := frame{p.x, p.y, scene.Box{Min: point{left, y}, Max: point{left + areaWidth, y + p.height}}}
	y = p.drawAxes(c, face, f)
	for _, l := range p.layers {
		l.draw(c, f)
	}
	c.stroke([]path{outlineOf(f.area)}, faintInk, 0.6, false)
	p.drawTags(c, face, f)
	y = p.drawLegend(c, face, left, y)
	paragraph(p.footer)
	return y + 9
}

func outlineOf(box scene.Box) path {
	return path{box.Min, {box.Max[0], box.Min[1]}, box.Max, {box.Min[0], box.Max[1]}, box.Min}
}

// drawAxes draws the ticks and the labels, and returns where they end.
func (p *panel) drawAxes(c canvas, face *typeface, f frame) (bottom float64) {
	left, top, right, base := f.area.Min[0], f.area.Min[1], f.area.Max[0], f.area.Max[1]
	var marks, grid []path
	ticks, xSuffix := p.x.ticks(6.5)
	for _, t := range ticks {
		x := f.place(point{t.value, p.y.low})[0]
		marks, grid = append(marks, path{{x, base}, {x, base + tickLength}}), append(grid, path{{x, top}, {x, base}})
		c.text(lettering{words: t.label, at: point{x, base + 13}, size: smallSize, color: ink, anchor: 0.5})
	}
	ticks, ySuffix := p.y.ticks(min(p.height/18, 6.5))
	widest := 0.0
	for _, t := range ticks {
		y := f.place(point{p.x.low, t.value})[1]
		marks, grid = append(marks, path{{left - tickLength, y}, {left, y}}), append(grid, path{{left, y}, {right, y}})
		c.text(lettering{words: t.label, at: point{left - 5, y + 3}, size: smallSize, color: ink, anchor: 1})
		widest = max(widest, face.width(t.label, smallSize))
	}
	if p.grid {
		c.stroke(grid, scene.GuideColor.Tint(0.35), 0.5, false)
	}
	c.stroke(marks, faintInk, 0.6, false)

	// A long name gives way to the offset and the unit, without which the ticks would mislead.
	label := func(name, suffix string, at point, room float64, upward bool) {
		size := labelSize
		if face.width(face.clean(name)+suffix, size) > room {
			size = smallSize - 1
		}
		words := face.fit(name, size, max(room-face.width(suffix, size), 30)) + suffix
		c.text(lettering{words: words, at: at, size: size, color: ink, anchor: 0.5, upward: upward})
	}
	middle := f.area.Center()
	label(p.y.label, ySuffix, point{max(left-widest-12, left-leftMargin+10), middle[1]}, p.height+30, true)
	if p.x.label+xSuffix == "" {
		return base + 14
	}
	label(p.x.label, xSuffix, point{middle[0], base + 26}, areaWidth, false)
	return base + 30
}

// drawLegend flows the named layers' keys into lines, and returns where they end.
func (p *panel) drawLegend(c canvas, face *typeface, left, y float64) (bottom float64) {
	const gap = 11
	x := left + areaWidth
	for _, l := range p.layers {
		if l.name == "" || len(l.marks) == 0 && !slices.ContainsFunc(l.lines, func(line path) bool { return len(line) > 0 }) {
			continue
		}
		key := 8.0
		if l.width > 0 {
			key = 18
		}
		name := face.fit(l.name, smallSize, areaWidth-key)
		width := key + 4 + face.width(name, smallSize)
		if x+width > left+areaWidth+12 {
			x, y = left, y+lineHeight+1
		}
		var lines []path
		var marks []point
		if l.width > 0 {
			lines = []path{{{x, y - 3}, {x + key, y - 3}}}
		}
		if l.size > 0 {
			marks, l.size = []point{{x + key/2, y - 3}}, min(max(l.size, 1.6), 4)
		}
		l.paint(c, lines, marks)
		c.text(lettering{words: name, at: point{x + key + 4, y}, size: smallSize, color: ink})
		x += width + gap
	}
	return y + 1
}

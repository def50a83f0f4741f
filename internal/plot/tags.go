package plot

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// tag names a place in a panel.
type tag struct {
	at       point
	words    string
	fallback string // for words that are blank, or in a script that cannot be drawn
	faint    bool
}

// drawTags puts each tag beside its place, on the side where it covers least. A tag
// that has no room is left out.
func (p *panel) drawTags(f frame) {
	const room, clearance = 100, 5
	var taken []vg.Rectangle
	for _, t := range p.tags {
		style := letter(f.Canvas, smallSize, ink)
		if t.faint {
			style = letter(f.Canvas, smallSize-1.5, faintInk.Tint(0.8))
		}
		words := style.fit(t.words, room)
		if strings.TrimSpace(words) == "" || strings.Contains(words, "□") {
			words = t.fallback
		}
		half := vg.Point{X: style.Width(words)/2 + 1, Y: style.Font.Size / 2}
		best, least := vg.Rectangle{}, math.Inf(1)
		for _, side := range [][2]vg.Length{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}} {
			apart := vg.Length(clearance / math.Hypot(side[0].Points(), side[1].Points()))
			middle := f.place(t.at).Add(vg.Point{X: side[0] * (half.X + apart), Y: side[1] * (half.Y + apart)})
			box := vg.Rectangle{Min: middle.Sub(half), Max: middle.Add(half)}
			overlaps := slices.ContainsFunc(taken, func(other vg.Rectangle) bool {
				return box.Min.X < other.Max.X && other.Min.X < box.Max.X && box.Min.Y < other.Max.Y && other.Min.Y < box.Max.Y
			})
			if !overlaps && f.Contains(box.Min) && f.Contains(box.Max) {
				if cost := p.covered(f, draw.Canvas{Rectangle: box}); cost < least {
					best, least = box, cost
				}
			}
		}
		if math.IsInf(least, 1) || t.faint && least > 0 {
			continue
		}
		taken = append(taken, best)
		f.SetColor(translucent(paper, 0.7))
		f.Fill(best.Path())
		style.write(best.Min.X+1, best.Min.Y+0.7, words)
	}
}

// covered returns how much a tag would hide.
func (p *panel) covered(f frame, box draw.Canvas) (cost float64) {
	for _, l := range p.layers {
		reach := draw.Crop(box, -l.size, l.size, -l.size, l.size)
		for _, mark := range l.marks {
			if reach.Contains(f.place(mark)) {
				cost += math.Pow(l.size.Points(), 3)
			}
		}
		for _, line := range l.lines {
			for _, corner := range line {
				if l.width >= 1 && box.Contains(f.place(corner)) {
					cost += 0.3 // a line still reads with a piece missing
				}
			}
		}
	}
	return cost
}

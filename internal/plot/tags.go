package plot

import (
	"math"
	"strings"

	"github.com/netsim/netsim/internal/scene"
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
func (p *panel) drawTags(c canvas, face *typeface, f frame) {
	const room, clearance = 100, 5
	var taken []scene.Box
	for _, t := range p.tags {
		at, size, color := f.place(t.at), smallSize, ink
		if t.faint {
			size, color = smallSize-1.5, faintInk.Tint(0.8)
		}
		words := face.fit(t.words, size, room)
		if strings.TrimSpace(words) == "" || strings.Contains(words, "□") {
			words = t.fallback
		}
		half := point{face.width(words, size)/2 + 1, size / 2}
		var best scene.Box
		least := math.Inf(1)
		for _, side := range []point{{1, 0}, {-1, 0}, {0, -1}, {0, 1}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}} {
			apart := clearance / math.Hypot(side[0], side[1])
			x, y := at[0]+side[0]*(half[0]+apart), at[1]+side[1]*(half[1]+apart)
			box := scene.Box{Min: point{x - half[0], y - half[1]}, Max: point{x + half[0], y + half[1]}}
			if cost := p.covered(f, box, taken); cost < least {
				best, least = box, cost
			}
		}
		if math.IsInf(least, 1) || t.faint && least > 0 {
			continue
		}
		taken = append(taken, best)
		c.fill(outlineOf(best), paper, 0.7)
		c.text(lettering{words: words, at: point{best.Center()[0], best.Max[1] - size/6}, size: size, color: color, anchor: 0.5})
	}
}

// covered returns how much a tag would hide, or +Inf if it cannot go there.
func (p *panel) covered(f frame, box scene.Box, taken []scene.Box) (cost float64) {
	if !f.area.Contains(box.Min) || !f.area.Contains(box.Max) {
		return math.Inf(1)
	}
	for _, other := range taken {
		if box.Min[0] < other.Max[0] && other.Min[0] < box.Max[0] && box.Min[1] < other.Max[1] && other.Min[1] < box.Max[1] {
			return math.Inf(1)
		}
	}
	for _, l := range p.layers {
		reach := scene.Box{Min: point{box.Min[0] - l.size, box.Min[1] - l.size}, Max: point{box.Max[0] + l.size, box.Max[1] + l.size}}
		for _, mark := range l.marks {
			if reach.Contains(f.place(mark)) {
				cost += l.size * l.size * l.size
			}
		}
		if l.width < 1 {
			continue
		}
		for _, line := range l.lines {
			for _, corner := range line {
				if box.Contains(f.place(corner)) {
					cost += 0.3 // a line still reads with a piece missing
				}
			}
		}
	}
	return cost
}

package watch

import (
	"math"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/clip"

	"github.com/netsim/netsim/internal/scene"
)

// ink stands for the terminal's own colour of text.
const ink scene.Color = 0

func paint(color scene.Color, words string) string {
	if color == ink {
		return words
	}
	return lipgloss.NewStyle().Foreground(color).Render(words)
}

// canvas is a grid of characters that shows a box. Braille gives each 2 × 4 dots, which
// are about square, but only one colour: the last that is drawn there.
type canvas struct {
	columns, rows int
	box           scene.Box
	cells         []cell
	opaque        bool // a colour wipes the dots of another, so that a line shows through a cloud
}

type cell struct {
	letter rune // in place of the dots
	dots   uint8
	color  scene.Color
}

func newCanvas(columns, rows int, box scene.Box) *canvas {
	return &canvas{columns: columns, rows: rows, box: box, cells: make([]cell, columns*rows)}
}

// locate returns a point's place in dots, from the top left.
func (c *canvas) locate(p scene.Point) orb.Point {
	half := c.box.Half()
	return orb.Point{(p[0]/2 - c.box.Min[0]/2) / half[0] * float64(2*c.columns), (c.box.Max[1]/2 - p[1]/2) / half[1] * float64(4*c.rows)}
}

// at returns the cell that holds a dot, or nil.
func (c *canvas) at(dot orb.Point) *cell {
	if !(dot[0] >= 0 && dot[0] < float64(2*c.columns) && dot[1] >= 0 && dot[1] < float64(4*c.rows)) {
		return nil
	}
	return &c.cells[int(dot[1])/4*c.columns+int(dot[0])/2]
}

func (c *canvas) set(dot orb.Point, color scene.Color) {
	if to := c.at(dot); to != nil && to.letter == 0 {
		if c.opaque && to.color != color {
			to.dots = 0
		}
		to.dots |= [4][2]uint8{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}[int(dot[1])%4][int(dot[0])%2]
		to.color = color
	}
}

func (c *canvas) dot(p scene.Point, color scene.Color) { c.set(c.locate(p), color) }

func (c *canvas) mark(p scene.Point, letter rune, color scene.Color) {
	if to := c.at(c.locate(p)); to != nil {
		*to = cell{letter: letter, color: color}
	}
}

func (c *canvas) stroke(color scene.Color, paths ...scene.Path) {
	for _, path := range paths {
		c.line(path, color)
	}
}

func (c *canvas) line(path scene.Path, color scene.Color) {
	bound := orb.Bound{Max: orb.Point{float64(2 * c.columns), float64(4 * c.rows)}}
	for i := 1; i < len(path); i++ {
		a, b := c.locate(path[i-1]), c.locate(path[i])
		if !(math.Hypot(a[0]-b[0], a[1]-b[1]) < 1e12) {
			continue
		}
		for _, piece := range clip.LineString(bound, orb.LineString{a, b}) {
			a, b = piece[0], piece[len(piece)-1]
			steps := max(math.Abs(b[0]-a[0]), math.Abs(b[1]-a[1]), 1)
			for k := 0.0; k < steps; k++ {
				c.set(orb.Point{a[0] + (b[0]-a[0])*k/steps, a[1] + (b[1]-a[1])*k/steps}, color)
			}
		}
	}
}

// lines returns the rows, each as wide as the canvas.
func (c *canvas) lines() (lines []string) {
	for row := range c.rows {
		var line strings.Builder
		var run []rune
		color := ink
		for _, cell := range c.cells[row*c.columns:][:c.columns] {
			switch {
			case cell.letter != 0:
			case cell.dots != 0:
				cell.letter = '⠀' + rune(cell.dots)
			default:
				cell.letter, cell.color = ' ', color
			}
			if cell.color != color {
				line.WriteString(paint(color, string(run)))
				run, color = run[:0], cell.color
			}
			run = append(run, cell.letter)
		}
		lines = append(lines, line.String()+paint(color, string(run)))
	}
	return lines
}

package plot

import (
	"encoding/xml"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/plot/vg/draw"

	"github.com/netsim/netsim/internal/scene"
)

// drawing is an SVG file, read back as a person would read it: by its ticks and labels.
type drawing struct {
	t     require.TestingT
	Paths []struct {
		D     string `xml:"d,attr"`
		Style string `xml:"style,attr"`
	} `xml:"g>path"`
	Texts []struct {
		X     float64 `xml:"x,attr"`
		Y     float64 `xml:"y,attr"`
		Words string  `xml:",chardata"`
	} `xml:"g>text"`
	Turned []string `xml:"g>g>text"`
}

func readSVG(t require.TestingT, file []byte) drawing {
	d := drawing{t: t}
	require.NoError(t, xml.Unmarshal(file, &d))
	require.NotRegexp(t, "NaN|Inf|%!", string(file))
	return d
}

func drawn(t testing.TB, p picture) drawing { return readSVG(t, render(t, p, SVG)) }

func (d drawing) words() []string {
	all := slices.Clone(d.Turned)
	for _, text := range d.Texts {
		all = append(all, text.Words)
	}
	return all
}

func (d drawing) number(words string) float64 {
	x, err := strconv.ParseFloat(strings.NewReplacer("−", "-", " ", "").Replace(words), 64)
	require.NoError(d.t, err)
	return x
}

// strokes returns the lines of a style, on the page.
func (d drawing) strokes(style string) (lines []path) {
	for _, p := range d.Paths {
		if !strings.HasSuffix(p.Style, style) {
			continue
		}
		for _, piece := range strings.Split(strings.TrimSuffix(p.D, "Z"), "M")[1:] {
			var line path
			for corner := range strings.SplitSeq(piece, "L") {
				x, y, _ := strings.Cut(corner, ",")
				line = append(line, point{d.number(x), d.number(y)})
			}
			lines = append(lines, line)
		}
	}
	return lines
}

func styleOf(color scene.Color, width float64) string {
	return fmt.Sprintf("stroke:%s;stroke-width:%v", strings.ToUpper(color.String()), width)
}

// reading is one panel of a drawing.
type reading struct {
	drawing
	area  scene.Box
	ticks [2]path // each one's place on the page, and the number beside it
	log   [2]bool
}

// panel returns the panel that was drawn k-th.
func (d drawing) panel(k int) reading {
	frames := slices.DeleteFunc(d.strokes(styleOf(faintInk, 0.5)), func(line path) bool { return len(line) != 5 })
	r := reading{drawing: d, area: scene.Bounds(frames[k])}
	for _, mark := range d.strokes(styleOf(faintInk, 0.5)) {
		box := scene.Bounds(mark)
		for j := range 2 {
			along, across := box.Min[j], box.Max[1-j]-r.area.Min[1-j]
			if box.Half()[j] > 0 || math.Abs(box.Half()[1-j]-1.5) > 0.1 || math.Abs(across) > 1 || along < r.area.Min[j]-0.1 || along > r.area.Max[j]+0.1 {
				continue
			}
			// The label is the text whose middle or end is nearest to the tick's tip.
			nearest, least := "", math.Inf(1)
			for _, text := range d.Texts {
				width := letter(draw.Canvas{}, smallSize, ink).Width(text.Words).Points()
				if apart := math.Hypot(text.X+width*float64(j+1)/2-box.Min[0], 3-text.Y-box.Min[1]); apart < least {
					nearest, least = text.Words, apart
				}
			}
			r.ticks[j] = append(r.ticks[j], point{along, d.number(nearest)})
		}
	}
	return r
}

// value reads a place on the page off the axes, by their first and last ticks.
func (r reading) value(at point) (value point) {
	for j, ticks := range r.ticks {
		require.GreaterOrEqual(r.t, len(ticks), 2, "ticks")
		first, last := ticks[0], ticks[len(ticks)-1]
		share := (at[j] - first[0]) / (last[0] - first[0])
		if value[j] = first[1] + share*(last[1]-first[1]); r.log[j] {
			value[j] = first[1] * math.Pow(last[1]/first[1], share)
		}
	}
	return value
}

// lines returns the values along each line of a style that lies in the panel.
func (r reading) lines(style string) (lines []path) {
	for _, line := range r.strokes(style) {
		if r.area.Grow(0.001).Contains(line[0]) {
			for i, at := range line {
				line[i] = r.value(at)
			}
			lines = append(lines, line)
		}
	}
	return lines
}

// marks returns the middles of short lines: dots, or the two arms of each cross.
func (r reading) marks(style string) (marks path) {
	for _, line := range r.lines(style) {
		marks = append(marks, scene.Bounds(line).Center())
	}
	return marks
}

// unscaled undoes what the label of an axis says of its ticks.
func (d drawing) unscaled(label string, x float64) float64 {
	parts := regexp.MustCompile(`^\w+( [−+] [^,]+)?(?:, in units of (.+))?$`).FindStringSubmatch(label)
	if parts[2] != "" {
		x *= d.number(parts[2])
	}
	if parts[1] != "" {
		x -= d.number(parts[1])
	}
	return x
}

package watch

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/internal/story"
	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/solver"
)

// layers draws the three layers, each under its barrier, with bars so many rows high.
// The top one comes first, as in the paper's figure.
func (m *model) layers(width, bars int) []string {
	f, n := m.frame(), len(m.view.Points)
	shown := min(n, width, len(f.reports.values))
	each := min(width/shown, 6)

	arrow := ""
	if m.winnerKnown() {
		at, name := f.Winner*shown/n*each+(each-1)/2, m.winnerName()
		if arrow = strings.Repeat(" ", at) + "▲ " + name; at > width/2 {
			name = cut(name, at-1)
			arrow = strings.Repeat(" ", at-1-columnsOf(name)) + name + " ▲"
		}
	}
	competition, middle, risen := strings.ToUpper(solver.PartName(m.Plan.Competition)), f.ranks, m.risen(rankPhase)
	if steps := f.activities; len(steps) > 0 {
		// Here the bars start as the distances, and all but one sink.
		middle, risen = steps[min(int(risen/0.7*float64(len(steps))), len(steps)-1)], math.Ceil(risen)
		competition += ", " + text.Count(f.Steps, "step")
	}
	bottom := text.Count(n, "neuron")
	if shown < n {
		bottom = fmt.Sprintf("%d of %s", shown, text.Count(n, ""))
	}
	top := "top neuron"
	if m.Plan.Centers > 1 {
		top = fmt.Sprintf("top %d of %d", f.Center+1, m.Plan.Centers)
	}
	return slices.Concat(
		[]string{m.barrier(updatePhase, top, width), m.weight(), paint(scene.WinnerColor, arrow), m.barrier(rankPhase, competition, width)},
		m.bars(middle, risen, shown, each, bars),
		[]string{m.barrier(distancePhase, bottom, width)},
		m.bars(f.reports, m.risen(distancePhase), shown, each, bars))
}

// risen returns how much of a phase's work is on show, from 0 to 1.
func (m *model) risen(phase int) float64 {
	return min(max(float64(m.phase-phase)+m.progress, 0), 1)
}

// barrier draws the line that holds a layer until the one before has finished.
func (m *model) barrier(phase int, who string, width int) string {
	state, line, color := "done", "─", scene.PointColor
	switch {
	case m.racing():
		state, color = "running", ink
	case phase == m.phase:
		state, line, color = "released", "╌", ink
	case phase > m.phase:
		state, line = "at barrier", "━"
	}
	head := cut(story.Phases()[phase]+": "+who, width-len(state)-3)
	return paint(color, head+" "+strings.Repeat(line, width-columnsOf(head)-len(state)-2)+" "+state)
}

// bars draws some of a layer's neurons. A column that stands for many shows the winner
// if it has that, or else a dead one, or else its first.
func (m *model) bars(layer neurons, risen float64, shown, each, height int) []string {
	f, n := m.frame(), len(m.view.Points)
	c := newCanvas(shown*each, height, scene.Box{})
	for k := range shown {
		share, color := layer.values[k*len(layer.values)/shown]/layer.largest, scene.PointColor
		first := (k*n + shown - 1) / shown
		next, _ := slices.BinarySearch(f.Dead, first)
		if k == f.Winner*shown/n {
			if share = 1; m.winnerKnown() {
				color = scene.WinnerColor
			}
		} else if next < len(f.Dead) && f.Dead[next]*shown/n == k {
			c.cells[(height-1)*c.columns+k*each+(each-1)/2].letter = '×'
			continue
		}
		if !(share > 0) {
			continue
		}
		eighths := int(math.Ceil(min(share, 1) * risen * float64(8*height)))
		for row := height - 1; eighths > 0; row, eighths = row-1, eighths-8 {
			for column := range max(each-1, 1) {
				c.cells[row*c.columns+k*each+column] = cell{letter: '▁' + rune(min(eighths, 8)-1), color: color}
			}
		}
	}
	return c.lines()
}

// weight writes the start of W, where it really is, with the digits that matter at the picture's size.
func (m *model) weight() string {
	f := m.frame()
	w := f.W
	switch m.phase {
	case done:
		w = m.result.Center
	case updatePhase:
		w = f.Next
	}
	var coordinates []string
	for _, x := range w[:min(len(w), 3)] {
		coordinates = append(coordinates, text.Number(x, text.Digits(x, m.home.Half()[0], 4)))
	}
	if m.view.Kind == scene.Map {
		coordinates = []string{text.Number(w[0], 8), text.Number(w[1], 8)}
	}
	if len(w) > 3 {
		coordinates = append(coordinates[:2], "…")
	}
	return paint(scene.LearnedColor, "W") + " (" + strings.Join(coordinates, ", ") + ")"
}

func (m *model) winnerName() string {
	winner := m.frame().Winner
	return story.Point(m.Subject.RowOf(winner), cut(text.Plain(m.Subject.LabelOf(winner)), 20))
}

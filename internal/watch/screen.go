package watch

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/internal/story"
	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/learn"
	"github.com/netsim/netsim/solver"
)

// Below these sizes the layers go, and then the picture too.
const fullWidth, fullHeight, leastHeight = 64, 20, 6

func columnsOf(words string) int { return ansi.StringWidth(words) }

func cut(words string, width int) string { return ansi.Truncate(words, max(width, 0), "…") }

// draw returns the screen, which fits the terminal.
func (m *model) draw() string {
	var lines []string
	switch {
	case m.helping:
		lines = []string{m.title(), ""}
		for _, key := range keys() {
			lines = append(lines, fmt.Sprintf("  %-7s %s", key[0], key[1]))
		}
		lines = append(lines, "", m.legend(), m.view.Caption)
	case len(m.frames) == 0:
		lines = []string{m.title(), "", "Starting the neurons. Q quits."}
	case m.height < leastHeight || m.width < leastHeight:
		lines = slices.Concat([]string{m.status()}, m.figures())
	case m.width < fullWidth || m.height < fullHeight:
		lines = slices.Concat(m.plane(m.width, m.height-3), m.figures(), []string{m.status()})
	default:
		lines = m.drawAll()
	}
	lines = lines[:min(len(lines), m.height)]
	for i, line := range lines {
		lines[i] = cut(line, m.width)
	}
	return strings.Join(lines, "\n")
}

func (m *model) drawAll() []string {
	const sentenceRows = 3
	rows, side := m.height-sentenceRows-3, min(max(m.width*2/5, 37), 72)
	network := slices.Concat(m.layers(side, max(rows/8, 1)), m.figures())
	network = append(network, m.gapChart(side, rows-len(network))...)
	body := m.plane(m.width-side-2, rows)
	for i := range body {
		body[i] += "  " + network[i]
	}
	sentence := strings.Split(ansi.Wrap(m.sentence(), m.width, "")+"\n\n", "\n")[:sentenceRows]
	return slices.Concat([]string{m.title()}, body, []string{m.legend()}, sentence, []string{m.status()})
}

// title says what is running.
func (m *model) title() string {
	facts := []string{cut(text.Plain(filepath.Base(cmp.Or(m.Subject.Name, "netsim"))), 28), m.Subject.Description(), scene.Describe(m.Plan.Settings)}
	if wiring, _ := m.Plan.WiringFor(len(m.view.Points)); m.Plan.Sequential {
		facts = append(facts, "sequential")
	} else {
		facts = append(facts, wiring.String(), solver.PartName(m.Plan.Barrier)+" barrier")
	}
	for len(facts) > 3 && columnsOf(strings.Join(facts, "; ")) > m.width {
		facts = facts[:len(facts)-1]
	}
	return strings.Join(facts, "; ")
}

func (m *model) legend() string {
	items := []string{
		paint(scene.LearnedColor, "W ⠒ its ball"), paint(scene.WinnerColor, "◆ winner"),
		paint(scene.ExactColor, "⠒ exact"), paint(scene.ContactColor, "o contact"),
	}
	if len(m.frames) > 0 {
		if dead := len(m.frame().Dead); dead > 0 {
			items = append(items, "× "+text.Count(dead, "")+" dead")
		}
		if drifted := m.frame().Drifted; drifted != 0 {
			items = append(items, "following a drift of "+text.Number(drifted, 3))
		}
	}
	if m.view.Kind == scene.Radial {
		items = append(items, fmt.Sprintf("projected from %d dimensions", m.Subject.Points.Dim()))
	}
	if m.zoom != 1 {
		items = append(items, "zoom "+text.Number(m.zoom, 7))
	}
	return strings.Join(items, "  ")
}

// sentence says what is happening, in the page's words.
func (m *model) sentence() string {
	if m.phase == done {
		return story.Ending(string(m.result.Stop), m.result.Cycles)
	}
	f, config := m.frame(), m.Plan
	_, paper := config.Rule.(learn.Paper)
	cycle := story.Cycle{
		N: len(m.view.Points) - len(f.Dead), Winner: m.winnerName(), Rate: f.Rate, Tree: f.tree,
		Imperfect: len(config.Defects) > 0 || config.Delay > 0, Custom: !paper && config.Rule != solver.Corrective,
		Curved: config.Divergence != nil && story.Curved(config.Divergence.String(), config.Side.String()),
	}
	if !config.UsesRankNet() {
		cycle.Steps = f.Steps
	}
	if config.Centers > 1 {
		cycle.Pulled = f.Center + 1
	}
	if m.racing() {
		return cycle.Summary()
	}
	return cycle.Sentences()[m.phase]
}

// status gives the cycle and the pace, and as many of the keys as there is room for.
func (m *model) status() string {
	pace, space := text.Count(int(m.speed), "cycle")+"/s", "pause"
	switch {
	case m.phase == done:
		pace, space = "finished", "again"
	case !m.playing:
		pace, space = "paused", "play"
	case m.speed == 0:
		pace = "gathering pace"
	case m.speed < 1:
		pace = text.Number(m.speed, 2) + " cycles/s"
	}
	line := fmt.Sprintf("cycle %s, %s", text.Count(m.frame().Cycle, ""), pace)
	hints := []string{"Space " + space, "← → phase", "S F speed", "? help", "Q quit"}
	for len(hints) > 1 && columnsOf(line+strings.Join(hints, "  ")) >= m.width {
		hints = hints[1:]
	}
	keys := strings.Join(hints, "  ")
	return line + strings.Repeat(" ", max(m.width-columnsOf(line+keys), 1)) + paint(scene.PointColor, keys)
}

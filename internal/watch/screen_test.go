package watch

import (
	"context"
	"math"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/experiment"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/layer"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

// sitting is a model with a real engine behind it, and the test in place of a terminal.
type sitting struct {
	*model
	messages chan tea.Msg
}

func sit(t *testing.T, o Options) sitting {
	ctx, stop := context.WithCancel(t.Context())
	o = solved(t, o)
	f := newFeed(ctx, o)
	m, err := newModel(ctx, o, f)
	require.NoError(t, err)
	s := sitting{m, make(chan tea.Msg, 3)}
	f.send = func(message tea.Msg) { s.messages <- message }
	ended := make(chan ending)
	go func() { ended <- f.run() }()
	t.Cleanup(func() { stop(); <-ended })
	s.update(tea.WindowSizeMsg{Width: 80, Height: 24})
	return s
}

// update delivers a message, and then the engine's answers to it.
func (s sitting) update(message tea.Msg) {
	for s.Update(message); s.waiting; {
		s.Update(<-s.messages)
	}
}

// press types keys, lets the animation end if it is paused, and returns the screen's text.
func (s sitting) press(keys string) string {
	for _, key := range keys {
		if arrow, ok := map[rune]rune{'←': tea.KeyLeft, '→': tea.KeyRight}[key]; ok {
			key = arrow
		}
		s.update(tea.KeyPressMsg{Code: key})
	}
	if !s.playing {
		s.pass(time.Second)
	}
	return ansi.Strip(s.screen)
}

func (s sitting) pass(d time.Duration) { s.update(s.lastTick.Add(d)) }

func (s sitting) playToTheEnd() string {
	for s.playing, s.speed = true, 10000; s.phase != done; {
		s.pass(time.Second)
	}
	return ansi.Strip(s.screen)
}

func planOf(settings solver.Settings) experiment.Plan {
	return experiment.Plan{Config: network.Config{Settings: settings}}
}

func solved(t testing.TB, o Options) Options {
	best, err := o.Plan.Optimum(t.Context(), o.Subject.Points, solver.Result{})
	require.NoError(t, err)
	o.Optimum = best.Balls
	return o
}

func triangle(t testing.TB, settings solver.Settings) Options {
	settings.Start = []float64{2, 1}
	subject := scene.Subject{Name: "three.csv", Points: testkit.Points(t, []float64{1, 2}, []float64{9, 2}, []float64{1, 8})}
	return Options{Subject: subject, Plan: planOf(settings)}
}

func generated(t testing.TB, n, dim int, divergence geom.Divergence, settings solver.Settings) Options {
	settings.Divergence = divergence
	points := testkit.Generate(t, generate.Spec{N: n, Dim: dim, Shape: "ball", Seed: 1, Divergence: divergence})
	return Options{Subject: scene.Subject{Points: points, Options: solver.Options{Divergence: divergence}}, Plan: planOf(settings)}
}

func TestArrowsStepThroughThePhases(t *testing.T) {
	s := sit(t, triangle(t, solver.Settings{}))
	first := s.press(" ")
	assert.Regexp(t, `(?s)three.csv; 3 points; paper rule.*Update: .* at barrier.*W \(2, 1\).*Rank: RANKNET ━+ at barrier.*Distance: 3 neurons ╌+ released`, first)
	assert.NotContains(t, first, "▲")
	assert.Regexp(t, `(?s)▲ point 2.*Rank: .* released.*Distance: .* done.*The one for point 2 counts all 3`, strings.Join(strings.Fields(s.press("→")), " "))
	assert.Regexp(t, `(?s)Update: .* released.*radius 7.07107 +exact 5\n.*The top neuron moves W.*cycle 1, paused`, s.press("→"))
	assert.Contains(t, s.press("→"), "cycle 2, paused")
	assert.Equal(t, first, s.press("←←←←"))
	assert.Contains(t, s.press("...."), "cycle 4, paused")
	assert.Contains(t, s.press(","), "cycle 3, paused")
}

func TestTheCircleIsRoundAndCentredOnW(t *testing.T) {
	s := sit(t, triangle(t, solver.Settings{}))
	assert.Contains(t, s.playToTheEnd(), "Converged after")
	s.press("te")
	var dots []scene.Point
	var w scene.Point
	for row, line := range s.plane(40, 18) {
		for column, letter := range []rune(ansi.Strip(line)) {
			if at := (scene.Point{float64(2*column + 1), float64(4*row + 2)}); letter == 'W' {
				w = at
			} else if letter != ' ' {
				dots = append(dots, at)
			}
		}
	}
	require.Greater(t, len(dots), 50)
	for _, at := range dots {
		assert.InDelta(t, 32, math.Hypot(at[0]-w[0], at[1]-w[1]), 4.5)
	}
}

func TestSpeedKeysSetThePace(t *testing.T) {
	s := sit(t, generated(t, 20, 2, nil, solver.Settings{Cycles: 1000}))
	assert.Contains(t, s.press("fff"), "10 cycles/s")
	for range 200 {
		s.pass(10 * time.Millisecond)
	}
	assert.InDelta(t, 20, s.frame().Cycle, 2)
	assert.Contains(t, s.press("sss"), "0.4 cycles/s")
}

func TestEveryKindOfRunFitsEveryTerminal(t *testing.T) {
	places := scene.Subject{Points: testkit.Points(t, []float64{179, 10}, []float64{-178, 12}), Options: solver.Options{Divergence: geom.GreatCircle{}}}
	places.Name, places.Label = "\x1b]0;x\a東京.csv", func(int) string { return "\x1b[2J東京\n" + strings.Repeat("東", 99) }
	sequential := generated(t, 2000, 2, nil, solver.Settings{})
	sequential.Plan.Sequential = true
	for want, o := range map[string]Options{
		"sequential":                   sequential,
		"groups’ winners":              generated(t, 1100, 2, nil, solver.Settings{}),
		"projected from 40 dimensions": generated(t, 50, 40, geom.KL{}, solver.Settings{}),
		"projected from 3 dimensions":  generated(t, 50, 3, geom.Cosine{}, solver.Settings{}),
		"itakura-saito, first side":    generated(t, 50, 1, geom.ItakuraSaito{}, solver.Settings{}),
		"1 point;":                     generated(t, 1, 2, nil, solver.Settings{}),
		"inhibit each other":           generated(t, 9, 2, nil, solver.Settings{Competition: layer.MaxNet{}}),
		"Top neuron 2 moves":           generated(t, 50, 2, nil, solver.Settings{Centers: 3}),
		"× 1 dead":                     triangle(t, solver.Settings{Kills: []solver.Kill{{Points: []int{1}, Cycle: 2}}}),
		"following a drift of 1":       triangle(t, solver.Settings{Drift: 0.1}),
		"jumps to the exact centre":    triangle(t, solver.Settings{Rule: solver.Corrective}),
		" km ":                         {Subject: places, Plan: planOf(solver.Settings{Divergence: geom.GreatCircle{}})},
	} {
		t.Run(want, func(t *testing.T) {
			o.Plan.Cycles = 4
			s := sit(t, o)
			seen := s.press(" v")
			for s.phase != done {
				seen += s.press("→")
				for _, size := range [][2]int{{200, 60}, {64, 20}, {40, 10}, {7, 6}, {1, 1}, {0, 0}, {80, 24}} {
					s.update(tea.WindowSizeMsg{Width: size[0], Height: size[1]})
					require.NotRegexp(t, "\x1b[^[]|\x1b\\[[0-9;]*[^0-9;m]|\a|NaN|%!", s.screen, "only colours are sent")
					lines := strings.Split(s.screen, "\n")
					require.LessOrEqual(t, len(lines), max(size[1], 1))
					for _, line := range lines {
						require.LessOrEqual(t, columnsOf(line), size[0])
					}
				}
			}
			assert.Contains(t, seen, want)
			assert.Contains(t, s.press("?"), "play or pause")
		})
	}
}

func TestTheExactBallIsThatOfTheSurvivors(t *testing.T) {
	s := sit(t, triangle(t, solver.Settings{Kills: []solver.Kill{{Points: []int{1}, Cycle: 2}}}))
	assert.Contains(t, s.press("."), "exact 5\n")
	assert.Contains(t, s.press("."), "exact 3\n")
}

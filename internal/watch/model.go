package watch

import (
	"context"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/scene"
)

// frameRate is how many times a second the picture may change.
const frameRate = 60

// model is the state of the view. Only the program's goroutine uses it.
type model struct {
	Options
	player
	view *scene.View
	home scene.Box // that shows the points and their best balls
	log  []logged

	width, height                  int
	zoom                           float64
	trail, exact, voronoi, helping bool

	pressed     []string // steps that wait for the engine's answer to an earlier one
	interrupted bool     // by Ctrl-C, which a raw terminal gives as a key
	lastTick    time.Time
	screen      string
}

// logged is a cycle that has passed: where its centre went, and the gap.
type logged struct {
	cycle, center int
	from, to      scene.Point
	gap           float64
}

func newModel(ctx context.Context, o Options, f *feed) (*model, error) {
	var focus geom.Ball
	if len(o.Optimum) == 1 {
		focus = o.Optimum[0]
	}
	view, err := scene.NewView(ctx, o.Subject, focus)
	if err != nil {
		return nil, err
	}
	o.Plan.Config = o.Plan.WithDefaults()
	m := &model{Options: o, view: view, zoom: 1, trail: true, exact: true}
	// The frames that can be stepped back to hold at most a few million coordinates.
	room := min(max(4<<20/(o.Subject.Points.Dim()*(o.Plan.Centers+2)), 2), 600)
	m.player = player{room: room, orders: f.orders, playing: true, waiting: true}
	m.home = view.Frame(view.Edges(o.Optimum)...)
	return m, nil
}

func nextTick() tea.Cmd {
	return tea.Every(time.Second/frameRate, func(now time.Time) tea.Msg { return now })
}

func (m *model) Init() tea.Cmd {
	m.lastTick = time.Now()
	return nextTick()
}

func (m *model) View() tea.View { return tea.View{Content: m.screen, AltScreen: true} }

func (m *model) Update(message tea.Msg) (_ tea.Model, command tea.Cmd) {
	switch message := message.(type) {
	case time.Time:
		seconds := message.Sub(m.lastTick).Seconds()
		if m.lastTick, command = message, nextTick(); !m.tick(seconds) {
			return m, command
		}
	case frame:
		for _, c := range message.passed {
			from, to := c.Move()
			m.log = append(m.log, logged{c.Cycle, c.Center, m.view.Project(from), m.view.Project(to), c.Gap})
		}
		message.passed = nil
		m.receive(message)
		m.tick(0) // the engine need not rest while this frame is drawn
	case ending:
		if message.result.Center == nil || len(m.frames) == 0 {
			return m, tea.Quit // there is only an error to show
		}
		m.finish(message.result)
	case tea.WindowSizeMsg:
		m.width, m.height = message.Width, message.Height
	case tea.KeyPressMsg:
		command = m.press(strings.ToLower(message.String()))
	}
	for len(m.pressed) > 0 && !m.waiting {
		m.step(m.pressed[0])
		m.pressed = m.pressed[1:]
	}
	m.screen = m.draw()
	return m, command
}

// keys returns the keys and what they do. They are the page's, and q.
func keys() [][2]string {
	return [][2]string{
		{"Space", "play or pause"}, {"← →", "a phase back, or on"}, {", .", "a cycle back, or on"},
		{"S F", "slower, faster"}, {"R", "replay the latest cycles"}, {"+ - 0", "zoom in on W, out, fit"},
		{"T E V", "trail, exact ball, Voronoi"}, {"?", "this help"}, {"Q", "quit, and print the summary"},
	}
}

func (m *model) press(key string) tea.Cmd {
	m.helping = key == "?" && !m.helping
	switch key {
	case "q", "ctrl+c":
		m.interrupted = key != "q"
		return tea.Quit
	case "ctrl+z":
		return tea.Suspend
	case "space":
		if m.phase == done {
			m.step("r")
		} else {
			m.playing = !m.playing
		}
	case "left", "right", ",", ".", "r":
		m.playing, m.pressed = false, append(m.pressed, key)
	case "s", "f":
		m.changeSpeed(key == "f")
	case "+", "=":
		m.zoom = min(2*m.zoom, 1<<20)
	case "-":
		m.zoom = max(m.zoom/2, 1.0/16)
	case "0":
		m.zoom = 1
	case "t":
		m.trail = !m.trail
	case "e":
		m.exact = !m.exact
	case "v":
		m.voronoi = !m.voronoi
	}
	return nil
}

func (m *model) step(key string) {
	switch key {
	case "left":
		m.backPhase()
	case "right":
		m.stepPhase()
	case ",":
		m.backCycle()
	case ".":
		m.stepCycle()
	case "r":
		m.index, m.phase, m.progress, m.owed, m.playing = 0, distancePhase, 0, 0, true
	}
}

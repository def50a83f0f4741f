package report

import (
	"cmp"
	"fmt"
	"runtime"
	"strings"

	"github.com/netsim/netsim/internal/experiment"
	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/learn"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

// Settings has the keys that name every setting of a run, but for its seeds.
type Settings struct {
	Engine      string `json:"engine"`
	Rule        string `json:"rule"`
	Wiring      string `json:"wiring"`
	FanIn       int    `json:"fan_in,omitempty"`
	Barrier     string `json:"barrier"`
	Competition string `json:"competition"`
	Rate        string `json:"rate"`
	TopNeurons  int    `json:"top_neurons"`
	Shape       string `json:"shape,omitempty"`

	Noise float64  `json:"noise"`
	Bits  int      `json:"bits"`
	Delay int      `json:"delay"`
	Loss  float64  `json:"loss"`
	Kill  []string `json:"kill"`
	Drift float64  `json:"drift"`

	Start     any     `json:"start"`     // "random", "first" or coordinates
	StopRule  string  `json:"stop_rule"` // "gap", "step", or "cycles" for exactly MaxCycles
	Tolerance float64 `json:"tolerance"`
	MaxCycles int     `json:"max_cycles"`
}

// SettingsOf returns the settings of a plan for n points. The shape is "" for a file's.
// A part that the run does not have is "none".
func SettingsOf(plan experiment.Plan, n int, shape string) Settings {
	c := plan.WithDefaults()
	s := Settings{
		Engine: plan.Engine(), Rule: solver.PartName(c.Rule), Wiring: "none", Barrier: "none",
		Competition: solver.PartName(c.Competition), Rate: "none", TopNeurons: c.Centers, Shape: shape,
		Noise: plan.Noise, Bits: plan.Bits, Delay: c.Delay, Loss: plan.Loss, Kill: append([]string{}, plan.Kill...), Drift: c.Drift,
		Start: "random", StopRule: c.Stop.String(), Tolerance: c.Tolerance, MaxCycles: c.MaxCycles,
	}
	if wiring, _ := c.WiringFor(n); !plan.Sequential { // the plan was checked
		s.Wiring, s.Barrier = wiring.String(), solver.PartName(c.Barrier)
		if wiring == network.Tree {
			s.FanIn = cmp.Or(c.FanIn, network.DefaultFanIn)
		}
	}
	if c.Rate != nil {
		s.Rate = solver.PartName(c.Rate)
	}
	if c.Start != nil {
		s.Start = c.Start
	} else if c.StartAtFirst {
		s.Start = "first"
	}
	if c.Cycles > 0 {
		s.StopRule, s.MaxCycles = "cycles", c.Cycles
	}
	return s
}

// SetUp says what is running.
func (r Run) SetUp() *Summary {
	s, n := new(Summary), r.Data.Points.Len()
	settings := SettingsOf(r.Plan, n, r.Shape)
	r.Data.Describe(s)
	if r.Plan.Sequential {
		s.Add("engine", "sequential, with no goroutines")
	} else {
		wiring := settings.Wiring + " wiring"
		if settings.FanIn > 0 {
			wiring += fmt.Sprintf(" with fan-in %d", settings.FanIn)
		}
		s.Add("engine", "network, %s, %s on %s", wiring, text.Count(r.Plan.Goroutines(n), "goroutine"), text.Count(runtime.GOMAXPROCS(0), "core"))
	}
	parts := []string{settings.Competition, settings.Rule + " rule"}
	if settings.Rate != "none" {
		parts = append(parts, "rate "+settings.Rate)
	}
	if !r.Plan.Sequential {
		parts = append(parts, settings.Barrier+" barrier")
	}
	if settings.TopNeurons > 1 {
		parts = append(parts, text.Count(settings.TopNeurons, "top neuron"))
	}
	s.Add("parts", "%s", strings.Join(parts, ", "))
	if caveat := learn.Caveat(r.Plan.Rate); caveat != "" {
		s.Add("", "%s", caveat)
	}
	if defects := describeDefects(r.Plan); len(defects) > 0 {
		s.Add("defects", "%s", strings.Join(defects, ", "))
	}
	return s
}

func describeDefects(plan experiment.Plan) (defects []string) {
	if plan.Delay > 0 {
		defects = append(defects, fmt.Sprint("delay ", plan.Delay))
	}
	for _, defect := range plan.Defects {
		defects = append(defects, solver.PartName(defect))
	}
	for _, kill := range plan.Kill {
		defects = append(defects, "kill "+text.Plain(kill))
	}
	if plan.Drift != 0 {
		defects = append(defects, fmt.Sprint("drift ", plan.Drift))
	}
	return defects
}

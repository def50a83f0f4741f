// Package bench measures what a cycle of the network costs, beside the wake floor,
// the sequential solver and the critical path.
//
// A [Sweep] lists cells, and gives each trial of each cell a fresh process. Go keeps
// the records of ended goroutines and reuses them out of order, so in one process a
// cell would seem smaller, and could run slower, for every cell that came before it.
package bench

import (
	"cmp"
	"errors"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

// Cell is one network to be measured.
type Cell struct {
	N           int    `json:"n"`
	Dim         int    `json:"dim"`
	Divergence  string `json:"divergence"`
	Side        string `json:"side"`
	Rule        string `json:"rule"`
	Wiring      string `json:"wiring"` // never auto
	Auto        bool   `json:"auto"`   // whether auto chose the wiring
	FanIn       int    `json:"fan_in,omitempty"`
	Cores       int    `json:"cores"`
	Shape       string `json:"shape"`
	Seed        uint64 `json:"seed"`
	Barrier     string `json:"barrier"`
	Competition string `json:"competition"`
}

// correctiveCycles is how much of a corrective run is measured, at most.
const correctiveCycles = 100

// settings returns what the cell's names stand for.
func (c Cell) settings() (generate.Spec, network.Config, error) {
	config := network.Config{FanIn: c.FanIn, Settings: solver.Settings{Seed: c.Seed, MaxCycles: correctiveCycles}}
	var errs [6]error
	config.Divergence, errs[0] = geom.ParseDivergence(c.Divergence)
	config.Side, errs[1] = geom.ParseSide(c.Side)
	config.Rule, errs[2] = solver.ParseRule(c.Rule)
	config.Wiring, errs[3] = network.ParseWiring(c.Wiring)
	config.Barrier, errs[4] = network.ParseBarrier(c.Barrier)
	config.Competition, errs[5] = network.ParseCompetition(c.Competition)
	return generate.Spec{N: c.N, Dim: c.Dim, Shape: c.Shape, Seed: c.Seed, Divergence: config.Divergence}, config, errors.Join(errs[:]...)
}

// resolve names the wiring and the fan-in that the network will really have. It
// returns an error if the cell is past a limit, or its parts do not go together.
func (c *Cell) resolve() error {
	spec, config, err := c.settings()
	if err != nil {
		return err
	}
	wiring, err := config.WiringFor(c.N)
	c.Wiring, c.Auto = wiring.String(), config.Wiring == network.Auto
	if wiring == network.Tree {
		c.FanIn = cmp.Or(c.FanIn, network.DefaultFanIn)
	}
	return cmp.Or(config.Validate(), err, spec.Validate())
}

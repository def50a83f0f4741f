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
	N          int    `json:"n"`
	Dim        int    `json:"dim"`
	Divergence string `json:"divergence"`
	Side       string `json:"side"`
	Rule       string `json:"rule"`
	Wiring     string `json:"wiring"` // never auto
	Auto       bool   `json:"auto"`   // whether auto chose the wiring
	FanIn      int    `json:"fan_in,omitempty"`
	Cores      int    `json:"cores"`
	Shape      string `json:"shape"`
	Seed       uint64 `json:"seed"`
}

// correctiveCycles is how much of a corrective run is measured, at most.
const correctiveCycles = 100

// settings returns what the cell's names stand for.
func (c Cell) settings() (generate.Spec, network.Config, error) {
	divergence, errDivergence := geom.ParseDivergence(c.Divergence)
	side, errSide := geom.ParseSide(c.Side)
	rule, errRule := solver.ParseRule(c.Rule)
	wiring, errWiring := network.ParseWiring(c.Wiring)
	return generate.Spec{N: c.N, Dim: c.Dim, Shape: c.Shape, Seed: c.Seed, Divergence: divergence},
		network.Config{Wiring: wiring, FanIn: c.FanIn, Settings: solver.Settings{
			Divergence: divergence, Side: side, Rule: rule, Seed: c.Seed, MaxCycles: correctiveCycles,
		}},
		errors.Join(errDivergence, errSide, errRule, errWiring)
}

// resolve names the wiring and the fan-in that the network will really have. It
// returns an error if the cell is past a limit.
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
	return cmp.Or(err, spec.Validate())
}

// Figures is what was measured of a cell. Times are in seconds, for one cycle.
type Figures struct {
	Cycles   int     `json:"cycles"` // how many were timed
	Median   float64 `json:"median_seconds"`
	P99      float64 `json:"p99_seconds"`
	Distance float64 `json:"distance_seconds"`
	Rank     float64 `json:"rank_seconds"`
	Update   float64 `json:"update_seconds"`

	Goroutines     int     `json:"goroutines"`
	Messages       int64   `json:"messages"`
	Comparisons    int64   `json:"comparisons"`
	BytesPerNeuron float64 `json:"bytes_per_neuron"`

	Floor        float64 `json:"floor_seconds"`
	Relay        float64 `json:"relay_seconds"`
	Sequential   float64 `json:"sequential_seconds"`
	CriticalPath float64 `json:"critical_path_seconds"`
}

// varying lists the figures that differ from one repeat to the next.
func (f *Figures) varying() []*float64 {
	return []*float64{
		&f.Median, &f.P99, &f.Distance, &f.Rank, &f.Update, &f.BytesPerNeuron,
		&f.Floor, &f.Relay, &f.Sequential, &f.CriticalPath,
	}
}

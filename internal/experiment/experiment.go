// Package experiment turns the settings that a user typed into a run, on either engine.
package experiment

import (
	"cmp"
	"context"
	"fmt"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/neuron"
	"github.com/netsim/netsim/solver"
)

// Plan is a run as the command line gives it. Bind completes its Config.
type Plan struct {
	network.Config
	Sequential bool

	Noise, Loss float64
	Bits        int
	Kill        []string // each as solver.ParseKill reads it

	// The seeds as typed, where 0 is a seed like any other.
	TypedSeed      uint64
	TypedStartSeed *uint64 // nil means TypedSeed
}

// LibrarySeed keeps the seed 0 apart from 1, which is what the libraries take 0 for.
func LibrarySeed(seed uint64) uint64 { return cmp.Or(seed, 1<<53-1) }

// StartSeedAsTyped returns the seed of the random start.
func (p Plan) StartSeedAsTyped() uint64 { return *cmp.Or(p.TypedStartSeed, &p.TypedSeed) }

// Engine returns the engine's name.
func (p Plan) Engine() string {
	if p.Sequential {
		return "sequential"
	}
	return "network"
}

func (p Plan) defects() (defects []neuron.Defect) {
	if p.Noise != 0 {
		defects = append(defects, neuron.Noise(p.Noise))
	}
	if p.Bits != 0 {
		defects = append(defects, neuron.Bits(p.Bits))
	}
	if p.Loss != 0 {
		defects = append(defects, neuron.Loss(p.Loss))
	}
	return defects
}

// Check reports what is wrong with a plan for n points, before they are at hand. An n
// of 0 means that their number is not known yet.
func (p Plan) Check(n int) error {
	p.Defects = p.defects()
	if p.Sequential {
		return cmp.Or(p.Settings.Validate(), p.CheckSize(n))
	}
	_, err := p.WiringFor(n)
	return cmp.Or(p.Validate(), err)
}

// Bind returns the plan for some points, with a Config that is ready to run. Its errors
// are faults of the plan.
func (p Plan) Bind(subject scene.Subject) (Plan, error) {
	if dim := subject.Points.Dim(); p.Start != nil && len(p.Start) != dim {
		return p, fmt.Errorf("--start has %s, and the points have %d", text.Count(len(p.Start), "coordinate"), dim)
	}
	p.Divergence, p.Side = subject.Options.Divergence, subject.Options.Side
	p.Seed, p.StartSeed = LibrarySeed(p.TypedSeed), LibrarySeed(p.StartSeedAsTyped())
	p.Defects, p.Kills = p.defects(), nil
	for _, typed := range p.Kill {
		kill, err := solver.ParseKill(typed, subject.Points.Len(), subject.Row, subject.Label)
		if err != nil {
			return p, err
		}
		p.Kills = append(p.Kills, kill)
	}
	return p, p.Settings.Validate()
}

// Run runs a bound plan, as [network.Run] does. The sequential engine leaves the
// result's wiring and goroutines zero.
func (p Plan) Run(ctx context.Context, points geom.Points, observer solver.Observer) (result network.Result, err error) {
	p.Observer = observer
	if p.Sequential {
		result.Result, err = solver.Sequential(ctx, points, p.Settings)
		return result, err
	}
	return network.Run(ctx, points, p.Config)
}

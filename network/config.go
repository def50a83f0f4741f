package network

import (
	"cmp"
	"fmt"
	"time"

	"github.com/netsim/netsim/clock"
	"github.com/netsim/netsim/internal/names"
	"github.com/netsim/netsim/layer"
	"github.com/netsim/netsim/neuron"
	"github.com/netsim/netsim/solver"
)

// Config describes a network and its run. Zero values are the defaults. The rule, the
// rate, the competition and the defects are in its Settings.
type Config struct {
	solver.Settings
	Barrier clock.Barrier
	Wiring  Wiring
	// FanIn is the number of neurons in each RANKNET of a tree, at least 2. 0 means
	// DefaultFanIn. It is for Tree, and makes Auto choose Tree.
	FanIn int
	// OnPhase, if not nil, hears how long each phase took, as an observer does.
	OnPhase func(PhaseEvent) error
}

// PhaseEvent is the wall time of one phase, without that of its observer.
type PhaseEvent struct {
	Phase   string // "distance", "rank" or "update"
	Elapsed time.Duration
	Steps   int // 1, but for a competition that takes more
}

// Wiring is how a middle neuron hears its peers. The winner is the same with each.
type Wiring int

// The wirings.
const (
	Auto Wiring = iota // Bus up to AutoBusPoints, or if the competition is not RANKNET; otherwise Tree
	Mesh               // a message from each peer: the paper's Fig. 5, literally
	Bus                // one read-only frame of all the distances
	Tree               // small buses, whose winners compete a level up
)

// The most points that each wiring takes, and the defaults.
const (
	MaxPoints     = 1_000_000
	MaxBusPoints  = 100_000
	MaxMeshPoints = 4096
	AutoBusPoints = 1024
	DefaultFanIn  = 128
)

// ErrTooLarge reports more points than a wiring or a competition takes.
var ErrTooLarge = solver.ErrTooLarge

func (w Wiring) String() string { return names.Of(w, "auto", "mesh", "bus", "tree") }

// ParseWiring returns the wiring with the given name.
func ParseWiring(name string) (Wiring, error) {
	return names.Parse("wiring", name, Auto, Mesh, Bus, Tree)
}

// ParseBarrier returns the barrier with the given name.
func ParseBarrier(name string) (clock.Barrier, error) {
	return names.Parse[interface {
		clock.Barrier
		fmt.Stringer
	}]("barrier", name, clock.Relay{}, clock.Central{}, clock.Broadcast{}, clock.Handoff{})
}

// ParseCompetition returns the competition with the given name.
func ParseCompetition(name string) (neuron.Competition, error) {
	return names.Parse[interface {
		neuron.Competition
		fmt.Stringer
	}]("competition", name, neuron.RankNet{}, layer.MaxNet{})
}

// WithDefaults returns the config with the default in place of each zero value, but
// for the wiring and the fan-in, which depend on the points.
func (c Config) WithDefaults() Config {
	c.Settings = c.Settings.WithDefaults()
	if c.Barrier == nil {
		c.Barrier = clock.Relay{}
	}
	return c
}

// Validate reports settings that are out of range, or do not go together.
func (c Config) Validate() error {
	switch {
	case c.Wiring < Auto || c.Wiring > Tree:
		return fmt.Errorf("the wiring is %v", c.Wiring)
	case c.FanIn < 0 || c.FanIn == 1 || c.FanIn > MaxBusPoints:
		return fmt.Errorf("the fan-in is %d; it must be from 2 to %d", c.FanIn, MaxBusPoints)
	case c.FanIn != 0 && (c.Wiring == Mesh || c.Wiring == Bus):
		return fmt.Errorf("only a tree has a fan-in, and the wiring is %v", c.Wiring)
	case (c.FanIn != 0 || c.Wiring == Tree) && !c.UsesRankNet():
		return fmt.Errorf("a tree is made of RANKNETs; %s needs the bus or the mesh", solver.PartName(c.Competition))
	case c.Wiring == Mesh && c.Barrier == clock.Handoff{}:
		return clock.ErrTakesTurns
	}
	return c.Settings.Validate()
}

// WiringFor returns the wiring that a network of n points would have. If that, or the
// competition, cannot take so many, it returns an error that wraps ErrTooLarge.
func (c Config) WiringFor(n int) (Wiring, error) {
	wiring := c.Wiring
	if wiring == Auto {
		wiring = Tree
		if c.FanIn == 0 && (n <= AutoBusPoints || !c.UsesRankNet()) {
			wiring = Bus
		}
	}
	var err error
	switch {
	case n > MaxPoints:
		err = tooLarge("network", MaxPoints, "the exact solver (netsim solve)")
	case wiring == Mesh && n > MaxMeshPoints:
		err = tooLarge("mesh", MaxMeshPoints, "the bus or tree wiring")
	case wiring == Bus && n > MaxBusPoints:
		err = tooLarge("bus", MaxBusPoints, "the tree wiring")
	}
	return wiring, cmp.Or(c.CheckSize(n), err)
}

func tooLarge(what string, limit int, instead string) error {
	return fmt.Errorf("%w: a %s takes at most %d; use %s", ErrTooLarge, what, limit, instead)
}

// Goroutines returns how many neurons a network of n points has, each with a goroutine.
func (c Config) Goroutines(n int) int {
	count := 2*n + max(c.Centers, 1)
	if wiring, _ := c.WiringFor(n); wiring == Tree {
		for fanIn := cmp.Or(c.FanIn, DefaultFanIn); n > fanIn && fanIn > 1; count += n {
			n = (n + fanIn - 1) / fanIn
		}
	}
	return count
}

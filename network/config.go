package network

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/netsim/netsim/solver"
)

// Config describes a network and its run. Zero values are the defaults.
type Config struct {
	solver.Settings
	Wiring Wiring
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
}

// Wiring is how a middle neuron hears its peers. The winner is the same with each.
type Wiring int

// The wirings.
const (
	Auto Wiring = iota // Bus up to AutoBusPoints, or if the observer wants ranks; otherwise Tree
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

// ErrTooLarge reports more points than a wiring takes.
var ErrTooLarge = errors.New("too many points")

func wiringNames() []string { return []string{"auto", "mesh", "bus", "tree"} }

func (w Wiring) String() string {
	if w < Auto || w > Tree {
		return fmt.Sprintf("unknown (%d)", int(w))
	}
	return wiringNames()[w]
}

// ParseWiring returns the wiring with the given name.
func ParseWiring(name string) (Wiring, error) {
	if i := slices.Index(wiringNames(), name); i >= 0 {
		return Wiring(i), nil
	}
	return 0, fmt.Errorf("unknown wiring %q; choose from %s", name, strings.Join(wiringNames(), ", "))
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
	}
	return c.Settings.Validate()
}

// WiringFor returns the wiring that a network of n points would have. If that
// cannot take so many, it returns an error that wraps ErrTooLarge.
func (c Config) WiringFor(n int) (Wiring, error) {
	wiring := c.Wiring
	if wiring == Auto {
		wiring = Tree
		if c.FanIn == 0 && (n <= AutoBusPoints || c.Observer.OnRank != nil) {
			wiring = Bus
		}
	}
	limit, instead := MaxPoints, "the exact solver (netsim solve)"
	switch {
	case n > MaxPoints:
	case wiring == Mesh:
		limit, instead = MaxMeshPoints, "the bus or tree wiring"
	case wiring == Bus:
		limit, instead = MaxBusPoints, "the tree wiring"
	}
	if n <= limit {
		return wiring, nil
	}
	what := "network"
	if limit < MaxPoints {
		what = wiring.String()
	}
	return wiring, fmt.Errorf("%w: a %s takes at most %d; use %s", ErrTooLarge, what, limit, instead)
}

func (c Config) fanIn() int { return cmp.Or(c.FanIn, DefaultFanIn) }

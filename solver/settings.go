package solver

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/names"
	"github.com/netsim/netsim/learn"
	"github.com/netsim/netsim/neuron"
)

// Settings describes a run of the paper's algorithm, by [Sequential] or by the
// network. Zero values are the defaults.
type Settings struct {
	Divergence geom.Divergence
	Side       geom.Side
	// Centers is the number of top neurons, which divide the points among themselves. 0 means 1.
	Centers int

	// The parts. Each may be one of the caller's own.
	Rule        learn.Rule
	Rate        learn.Rate // nil is harmonic, or 19/(t+20) for several centres
	Competition neuron.Competition
	Defects     []neuron.Defect // in the order that they act

	// Delay makes the bottom layer hear the W of so many cycles ago, or the first.
	Delay int
	Kills []Kill
	// Drift moves every point along the first axis as each cycle begins, by this many
	// times the first exact radius. It needs the Euclidean divergence.
	Drift float64

	// Start is the first W. If it is nil, W starts at random in the points' bounding
	// box, or at the first point if StartAtFirst is set or all the points are the same.
	Start        []float64
	StartAtFirst bool
	Seed         uint64 // of the defects and the random start; 0 means 1
	StartSeed    uint64 // of the random start alone; 0 means Seed

	Stop      StopRule
	Tolerance float64 // of the stop rule; 0 means the rule's default
	Cycles    int     // if above 0, run exactly this many, with no stop rule
	MaxCycles int     // 0 means DefaultMaxCycles

	Observer Observer
	// Progress is that of [Options], for the search of [Settings.Optimum].
	Progress func(gap float64)
}

// The default cycle limit, and the greatest Delay and Drift.
const (
	DefaultMaxCycles = 100_000
	MaxDelay         = 10_000
	MaxDrift         = 1000
)

// StopRule is the test that ends a run.
type StopRule int

const (
	// StopOnGap stops when radius / lower bound - 1 is within the tolerance. With
	// several centres, it also stops when the radius has rested.
	StopOnGap StopRule = iota
	// StopOnStep is the paper's own: W moved by less than the tolerance times the
	// radius. It measures the rate, not the error.
	StopOnStep
)

func (r StopRule) String() string { return names.Of(r, "gap", "step") }

// ParseStopRule returns the stop rule with the given name.
func ParseStopRule(name string) (StopRule, error) {
	return names.Parse("stop rule", name, StopOnGap, StopOnStep)
}

// WithDefaults returns the settings with the default in place of each zero value.
func (s Settings) WithDefaults() Settings {
	tolerance := 1e-4
	switch s.Rule {
	case nil:
		s.Rule = learn.Paper{}
	case Corrective:
		tolerance = 1e-12
	}
	switch {
	case s.Rate != nil || s.Rule == Corrective:
	case s.Centers > 1:
		// Long early steps shake the centres out of the poorest local optima.
		s.Rate = learn.Inverse{C: 19, K: 20}
	default:
		s.Rate = learn.Harmonic{}
	}
	if s.Competition == nil {
		s.Competition = neuron.RankNet{}
	}
	s.Centers, s.Seed = cmp.Or(s.Centers, 1), cmp.Or(s.Seed, 1)
	s.StartSeed = cmp.Or(s.StartSeed, s.Seed)
	s.Tolerance, s.MaxCycles = cmp.Or(s.Tolerance, tolerance), cmp.Or(s.MaxCycles, DefaultMaxCycles)
	return s
}

// Imperfect reports whether the neurons or the points misbehave. A run then gives its
// last W in place of its best, since only the monitor could know which that was.
func (s Settings) Imperfect() bool {
	return len(s.Defects) > 0 || s.Delay > 0 || len(s.Kills) > 0 || s.Drift != 0
}

// UsesRankNet reports whether the competition is the paper's.
func (s Settings) UsesRankNet() bool {
	_, is := s.Competition.(neuron.RankNet)
	return is || s.Competition == nil
}

// Validate reports settings that are out of range, or do not go together.
func (s Settings) Validate() error {
	err := cmp.Or(s.validateRanges(), s.validatePairs(), learn.Validate(s.Rate))
	for _, defect := range s.Defects {
		err = cmp.Or(err, neuron.Validate(defect))
	}
	for _, kill := range s.Kills {
		err = cmp.Or(err, kill.validate(cmp.Or(s.Cycles, s.MaxCycles, DefaultMaxCycles)))
	}
	return err
}

func (s Settings) validateRanges() error {
	switch {
	case s.Stop != StopOnGap && s.Stop != StopOnStep:
		return fmt.Errorf("the stop rule is %v", s.Stop)
	case !(s.Tolerance >= 0 && s.Tolerance <= math.MaxFloat64):
		return fmt.Errorf("the tolerance is %v; it must be a number above 0", s.Tolerance)
	case s.Cycles < 0 || s.MaxCycles < 0:
		return errors.New("a number of cycles cannot be negative")
	case s.Centers < 0 || s.Centers > MaxCenters:
		return fmt.Errorf("the number of centres is %d; it must be from 1 to %d", s.Centers, MaxCenters)
	case s.Delay < 0 || s.Delay > MaxDelay:
		return fmt.Errorf("the delay is %d cycles; it must be from 0 to %d", s.Delay, MaxDelay)
	case !(math.Abs(s.Drift) <= MaxDrift):
		return fmt.Errorf("the drift is %v radii a cycle; it can be at most %d", s.Drift, MaxDrift)
	}
	return nil
}

func (s Settings) validatePairs() error {
	switch {
	case s.Start != nil && s.StartAtFirst:
		return errors.New("there are two starts: a point, and the first")
	case s.Rule == Corrective && s.Rate != nil:
		return errors.New("the corrective rule has no rate")
	case s.Rule == Corrective && s.Centers > 1:
		return errors.New("the corrective rule never gives up a winner, so it cannot share the points among several centres")
	case s.Rule == Corrective && s.Drift != 0:
		return errors.New("the corrective rule remembers where its winners were, so it cannot follow a drift")
	case s.Stop == StopOnStep && s.Centers > 1:
		return errors.New("several centres stop when the radius has rested, and not on a step")
	case s.Drift != 0 && geom.TraitsOf(s.Divergence).Unit != geom.Length:
		return fmt.Errorf("a drift is in radii along the first axis, and the radius of %v is no such length", s.Divergence)
	}
	return nil
}

// ErrTooLarge reports more points than a wiring or a competition takes.
var ErrTooLarge = errors.New("too many points")

// maxCompetitors is the limit of a competition that states none: each neuron hears all.
const maxCompetitors = 100_000

// CheckSize returns an error that wraps [ErrTooLarge] if the competition cannot take n
// points. A competition states its limit with a method MaxPoints() int.
func (s Settings) CheckSize(n int) error {
	limit := maxCompetitors
	if limited, ok := s.Competition.(interface{ MaxPoints() int }); ok {
		limit = min(limit, limited.MaxPoints())
	}
	if s.UsesRankNet() || n <= limit {
		return nil
	}
	return fmt.Errorf("%w: %s takes at most %d; use ranknet", ErrTooLarge, PartName(s.Competition), limit)
}

// PartName returns what results call a part: its String, or else the name of its type.
func PartName(part any) string {
	if named, ok := part.(fmt.Stringer); ok {
		return named.String()
	}
	return fmt.Sprintf("%T", part)
}

package solver

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/netsim/netsim/geom"
)

// Settings describes a run of the paper's algorithm, by [Sequential] or by the
// network. Zero values are the defaults.
type Settings struct {
	Divergence geom.Divergence
	Side       geom.Side
	Rule       Rule
	Rate       Rate // of the paper's rule

	// Start is the first W. If it is nil, W starts at random in the points' bounding
	// box, or at the first point if StartAtFirst is set. If all the points are the
	// same, W starts on them.
	Start        []float64
	StartAtFirst bool
	Seed         uint64 // of the random start; 0 means 1

	Stop      StopRule
	Tolerance float64 // of the stop rule; 0 means the rule's default
	Cycles    int     // if above 0, run exactly this many, with no stop rule
	MaxCycles int     // 0 means DefaultMaxCycles

	Observer Observer
}

// DefaultMaxCycles is the cycle limit of a run that sets none.
const DefaultMaxCycles = 100_000

// Rule is how the top neuron moves W.
type Rule int

const (
	// Paper moves W a share α(t) of the way to the winner.
	Paper Rule = iota
	// Corrective remembers the winners, and jumps to the exact centre of those.
	Corrective
)

func ruleNames() []string { return []string{"paper", "corrective"} }

func (r Rule) String() string { return nameOf(r, ruleNames()) }

// ParseRule returns the rule with the given name.
func ParseRule(name string) (Rule, error) { return parseName[Rule]("rule", name, ruleNames()) }

// DefaultTolerance returns the tolerance of a run that sets none.
func (r Rule) DefaultTolerance() float64 {
	if r == Corrective {
		return 1e-12
	}
	return 1e-4
}

// StopRule is the test that ends a run.
type StopRule int

const (
	// StopOnGap stops when radius / lower bound - 1 is within the tolerance.
	StopOnGap StopRule = iota
	// StopOnStep is the paper's own: W moved by less than the tolerance times the
	// radius. It measures the rate, not the error.
	StopOnStep
)

func stopRuleNames() []string { return []string{"gap", "step"} }

func (r StopRule) String() string { return nameOf(r, stopRuleNames()) }

// ParseStopRule returns the stop rule with the given name.
func ParseStopRule(name string) (StopRule, error) {
	return parseName[StopRule]("stop rule", name, stopRuleNames())
}

// Validate reports settings that are out of range, or do not go together.
func (s Settings) Validate() error {
	switch {
	case s.Rule != Paper && s.Rule != Corrective:
		return fmt.Errorf("the rule is %v", s.Rule)
	case s.Stop != StopOnGap && s.Stop != StopOnStep:
		return fmt.Errorf("the stop rule is %v", s.Stop)
	case s.Rule == Corrective && s.Rate != Rate{}:
		return errors.New("the corrective rule has no rate")
	case !(s.Tolerance >= 0 && s.Tolerance <= math.MaxFloat64):
		return fmt.Errorf("the tolerance is %v; it must be a number above 0", s.Tolerance)
	case s.Cycles < 0 || s.MaxCycles < 0:
		return errors.New("a number of cycles cannot be negative")
	case s.Start != nil && s.StartAtFirst:
		return errors.New("there are two starts: a point, and the first")
	}
	return s.Rate.validate()
}

func (s Settings) withDefaults() Settings {
	s.Seed = cmp.Or(s.Seed, 1)
	s.Tolerance = cmp.Or(s.Tolerance, s.Rule.DefaultTolerance())
	s.MaxCycles = cmp.Or(s.MaxCycles, DefaultMaxCycles)
	return s
}

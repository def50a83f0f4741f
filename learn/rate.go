package learn

import (
	"fmt"
	"math"
)

// Rate is the learning rate α(t), with t from 0. It must lie from 0 to 1. Nil means
// [Harmonic]. Results use its String method, if it has one.
type Rate interface{ At(t int) float64 }

// Harmonic is 2/(t+3).
type Harmonic struct{}

// Power is 1/(t+2)^P, for P above 0.
type Power float64

// Constant is one rate for ever, between 0 and 1.
type Constant float64

// Geometric is Q^(t+1), for Q between 0 and 1.
type Geometric float64

// Inverse is C/(t+K), for C above 0 and at most K.
type Inverse struct{ C, K float64 }

// At implements [Rate].
func (Harmonic) At(t int) float64 { return 2 / float64(t+3) }

// At implements [Rate].
func (p Power) At(t int) float64 { return inside(math.Pow(float64(t+2), -float64(p))) }

// At implements [Rate].
func (a Constant) At(int) float64 { return float64(a) }

// At implements [Rate].
func (q Geometric) At(t int) float64 { return inside(math.Pow(float64(q), float64(t+1))) }

// At implements [Rate].
func (r Inverse) At(t int) float64 { return inside(r.C / (float64(t) + r.K)) }

// inside keeps a rate off 0, and off 1, which could put W on the edge of its domain.
func inside(rate float64) float64 { return min(max(rate, 0x1p-1022), 1-0x1p-53) }

func (Harmonic) String() string    { return "harmonic" }
func (p Power) String() string     { return fmt.Sprint("power:", float64(p)) }
func (a Constant) String() string  { return fmt.Sprint("constant:", float64(a)) }
func (q Geometric) String() string { return fmt.Sprint("geometric:", float64(q)) }
func (r Inverse) String() string   { return fmt.Sprintf("inverse:%v:%v", r.C, r.K) }

// Caveat says why one of this package's rates may never reach the centre, or is empty.
// The paper's proof needs a rate that falls to 0 and has an infinite sum.
func Caveat(rate Rate) string {
	_, constant := rate.(Constant)
	_, geometric := rate.(Geometric)
	switch power, _ := rate.(Power); {
	case constant:
		return "this rate does not decay, so W keeps jumping and never settles"
	case geometric || power > 1:
		return "this rate decays too fast (its sum is finite), so W can freeze in the wrong place"
	}
	return ""
}

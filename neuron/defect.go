package neuron

import (
	"fmt"
	"math"
	"math/rand/v2"
)

// Defect is a filter on a bottom neuron's output. Every neuron calls it, at once, so it
// keeps no state: a run is then the same under any schedule.
type Defect interface {
	// Filter returns what the neuron reports in place of the reading's distance.
	Filter(Reading) float64
}

// Reading is one neuron's distance in one cycle.
type Reading struct {
	Distance     float64 // in the unit of the radius
	Last         float64 // the neuron's last report; NaN if it has made none
	Cycle, Index int
	Seed         uint64
}

// Random returns a number that is uniform between 0 and 1, and depends only on the
// seed, the cycle, the neuron and the stream. Different streams are independent.
func (r Reading) Random(stream uint32) float64 {
	var source rand.PCG
	source.Seed(r.Seed, uint64(r.Cycle)<<32|uint64(stream))
	source.Seed(source.Uint64(), uint64(r.Index))
	return (float64(source.Uint64()>>12) + 0.5) * 0x1p-52
}

// Noise multiplies a distance by max(0, 1 + S·g), where g is standard normal.
type Noise float64

// Filter implements [Defect].
func (s Noise) Filter(r Reading) float64 {
	normal := math.Sqrt2 * math.Erfinv(2*r.Random('n')-1)
	if gain := 1 + float64(float64(s)*normal); gain > 0 {
		return r.Distance * gain
	}
	return 0
}

// Bits rounds a distance to so many significant bits.
type Bits int

// Filter implements [Defect].
func (b Bits) Filter(r Reading) float64 {
	fraction, exponent := math.Frexp(r.Distance)
	return math.Ldexp(math.RoundToEven(fraction*float64(uint64(1)<<b)), exponent-int(b))
}

// Loss is the probability that a report is lost, so that the last one is heard again.
type Loss float64

// Filter implements [Defect].
func (p Loss) Filter(r Reading) float64 {
	if !math.IsNaN(r.Last) && r.Random('l') < float64(p) {
		return r.Last
	}
	return r.Distance
}

func (s Noise) String() string { return fmt.Sprint("noise ", float64(s)) }
func (b Bits) String() string  { return fmt.Sprint("bits ", int(b)) }
func (p Loss) String() string  { return fmt.Sprint("loss ", float64(p)) }

// Validate reports a defect that is nil, or one of this package's that is out of range.
func Validate(defect Defect) error {
	valid, need := true, ""
	switch d := defect.(type) {
	case nil:
		valid, need = false, "a value"
	case Noise:
		valid, need = d >= 0 && d <= math.MaxFloat64, "a number, at least 0"
	case Bits:
		valid, need = d >= 1 && d <= 53, "from 1 to 53 bits"
	case Loss:
		valid, need = d >= 0 && d <= 1, "a probability from 0 to 1"
	}
	if !valid {
		return fmt.Errorf("the defect %q needs %s", fmt.Sprint(defect), need)
	}
	return nil
}

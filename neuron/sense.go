package neuron

// Sense is how every bottom neuron measures. They share it, and only read it.
type Sense struct {
	Space   Space
	Defects []Defect // in the order that they act
	Seed    uint64   // of the defects' random numbers
}

// Space says what distance means.
type Space interface {
	// Distance returns the working distance of a point from the centre w. It is the
	// square of a length, since a root would change no rank.
	Distance(w, point []float64) float64
	// InUnits converts a working distance from w to the unit of the radius.
	InUnits(w []float64, distance float64) float64
}

// Spoil passes a neuron's working distance from w through the defects. It returns the
// report, which is in the unit of the radius, and keeps it in last.
func (s *Sense) Spoil(cycle, index int, w []float64, distance float64, last *float64) float64 {
	distance = s.Space.InUnits(w, distance)
	for _, defect := range s.Defects {
		distance = defect.Filter(Reading{Distance: distance, Last: *last, Cycle: cycle, Index: index, Seed: s.Seed})
	}
	*last = distance
	return distance
}

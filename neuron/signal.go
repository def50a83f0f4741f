package neuron

// Point is one of the points to be enclosed, in working coordinates.
type Point struct {
	Index  int
	Coords []float64
}

// Signal is what travels up the network: a point, and its distance from W.
type Signal struct {
	Point    *Point
	Distance float64
}

// Axon is a neuron's way out, to the one neuron above it.
type Axon struct {
	// To has room for one signal, so firing never blocks, and wakes nobody: the
	// neuron above sleeps until its own phase.
	To chan<- Signal
	// Slot, on a bus, is this axon's own place in the frame of distances that the
	// layer above will receive. Otherwise it is nil.
	Slot *float64
}

// Fire sends a signal up.
func (a Axon) Fire(signal Signal) {
	if a.Slot != nil {
		*a.Slot = signal.Distance
	}
	a.To <- signal
}

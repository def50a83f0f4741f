package neuron

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Point is one of the points to be enclosed.
type Point struct {
	Index   int
	Coords  []float64 // in working coordinates
	Nearest int       // which W is nearest, if there are several
}

// Signal is what travels up the network: a point, and its distance from W.
type Signal struct {
	Point    *Point
	Distance float64
}

// Axon is a neuron's way out, to the one neuron above it.
type Axon struct {
	// To has room for the signal, so firing never blocks, and wakes nobody: the neuron
	// above sleeps until its own phase.
	To chan<- Signal
	// Slot, on a bus, is this axon's own place in the frame of distances that the
	// layer above will receive. Otherwise it is nil.
	Slot *float64
}

// ErrUnheard reports a neuron that has slept through its phase, or was fired twice in one.
var ErrUnheard = errors.New("the neuron above still holds another signal")

// Fire sends a signal up.
func (a Axon) Fire(signal Signal) error {
	if a.Slot != nil {
		*a.Slot = signal.Distance
	}
	select {
	case a.To <- signal:
		return nil
	default:
		return ErrUnheard
	}
}

// The ways in which a phase can fail to hand on exactly one signal.
var (
	ErrQuiet          = errors.New("the neuron below did not fire")
	ErrNoWinner       = errors.New("no winner")
	ErrSeveralWinners = errors.New("several winners")
)

// receive takes the signal that the phase before has left in a channel. It never waits:
// those neurons have all finished, so one that is quiet now will stay so.
func receive(in <-chan Signal) (signal Signal, err error) {
	select {
	case signal = <-in:
		return signal, nil
	default:
		return signal, ErrQuiet
	}
}

// NotOneWinner returns the error of n neurons among which those listed, from 0, fired.
func NotOneWinner(n int, winners []int) error {
	const mostNamed = 8
	if len(winners) == 0 {
		return fmt.Errorf("%w: none of the %d neurons fired", ErrNoWinner, n)
	}
	var named []string
	for _, i := range slices.Sorted(slices.Values(winners))[:min(len(winners), mostNamed)] {
		named = append(named, strconv.Itoa(i+1))
	}
	if len(winners) > mostNamed {
		named = append(named, fmt.Sprintf("and %d more", len(winners)-mostNamed))
	}
	return fmt.Errorf("%w: neurons %s fired", ErrSeveralWinners, strings.Join(named, ", "))
}

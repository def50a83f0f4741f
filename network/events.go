package network

import "github.com/netsim/netsim/solver"

// The observer and its events are those of [solver.Sequential], so one observer
// serves both engines.
type (
	// Observer hears about each phase of a cycle. See [solver.Observer].
	Observer = solver.Observer
	// DistanceEvent is what the bottom layer computed.
	DistanceEvent = solver.DistanceEvent
	// StepEvent is one step of a competition.
	StepEvent = solver.StepEvent
	// RankEvent is what the middle layer computed.
	RankEvent = solver.RankEvent
	// UpdateEvent is what the top neuron did.
	UpdateEvent = solver.UpdateEvent
)

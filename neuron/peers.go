package neuron

// Peers is how a middle neuron learns the distances in its RANKNET.
type Peers interface {
	// Hear returns them by place, the neuron's own included.
	Hear(frame []float64, own float64) []float64
}

// Bus reads the distances from a stretch of the frame, which nobody writes during
// the rank phase.
type Bus struct{ From, To int }

// Hear returns the stretch.
func (b *Bus) Hear(frame []float64, _ float64) []float64 { return frame[b.From:b.To] }

// Mesh has a link to every peer, as Fig. 5 draws it.
type Mesh struct {
	Place   int
	Inboxes []chan Message // by place, each with room for a message from every peer
	Heard   []float64      // as long as Inboxes
}

// Message is a distance on its way from one middle neuron to another.
type Message struct {
	From     int
	Distance float64
}

// Hear tells every peer the neuron's distance, and blocks until all have told theirs.
func (m *Mesh) Hear(_ []float64, own float64) []float64 {
	for _, inbox := range m.Inboxes {
		inbox <- Message{m.Place, own}
	}
	for range m.Inboxes {
		message := <-m.Inboxes[m.Place]
		m.Heard[message.From] = message.Distance
	}
	return m.Heard
}

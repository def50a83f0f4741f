// Package learn says how the top neuron moves its weight vector W: a [Rule] makes the
// move, and a [Rate] says how far. [Paper] is Eq. (4) of Datta and Parui.
package learn

// Paper is the paper's rule, Eq. (4), where P is the winner's point:
//
//	W(t+1) = W(t) + α(t)·(P - W(t))
//
// Under a Bregman divergence W takes the same share of the geodesic to P.
type Paper struct{}

func (Paper) String() string { return "paper" }

// Begin implements [Rule].
func (Paper) Begin(space Space) Update {
	return func(next []float64, lesson Lesson) error {
		space.Toward(next, lesson.W, lesson.Winner, lesson.Rate)
		return nil
	}
}

// Rule is how a top neuron answers a winner. Nil means [Paper]. Results use its String
// method, if it has one.
type Rule interface {
	// Begin returns one neuron's update, which may keep what it needs between calls.
	// It is called again whenever the points change.
	Begin(Space) Update
}

// Update sets next to the new W. It must not change or keep the lesson's slices.
type Update func(next []float64, lesson Lesson) error

// Lesson is what a top neuron knows in one cycle.
type Lesson struct {
	W, Winner []float64
	Index     int     // of the winner among the points
	Rate      float64 // α(t), where t counts the neuron's earlier lessons
}

// Space is the geometry that a rule works in. Its vectors are in working coordinates:
// Euclidean points are shifted and scaled to about unit size, so that no digits are lost.
type Space interface {
	// Toward sets dst to the centre that lies a share of the way from one vector to
	// another. In Euclidean space that is from + share·(to - from).
	Toward(dst, from, to []float64, share float64)
	// Distance is the divergence of a point from a centre, or the square of a length.
	Distance(w, point []float64) float64
}

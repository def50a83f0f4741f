package engine

// step is a cycle as the charts and the trail need it.
type step struct {
	Cycle      int    `json:"cycle"`
	At         place  `json:"at"`
	Distance   number `json:"distance"`
	Radius     number `json:"radius"`
	LowerBound number `json:"lowerBound"`
	Gap        number `json:"gap"`
}

// frame is one cycle in full.
type frame struct {
	step
	Ball      *ball     `json:"ball"`   // about W, through the farthest point
	Next      []float64 `json:"next"`   // W after the update, cut like a ball's centre
	Winner    int       `json:"winner"` // -1 if the run had no cycle
	Rate      float64   `json:"rate"`
	Pull      path      `json:"pull,omitempty"` // from W to the winner
	Move      path      `json:"move,omitempty"` // from W to the next W
	Distances []rounded `json:"distances"`
	Ranks     []int     `json:"ranks,omitempty"`
	Upper     [][]int   `json:"upper,omitempty"`
	Recent    path      `json:"recent,omitempty"` // W in the last few cycles, with no gaps
	Steps     []step    `json:"steps,omitempty"`  // since the frame before, thinned
	Story     [3]string `json:"story"`            // of each phase
	Summary   string    `json:"summary"`          // of them all
	Result    *result   `json:"result,omitempty"`

	Race      *race     `json:"race,omitempty"`
	Truth     []rounded `json:"truth,omitempty"`     // the distances, if the neurons misreport them
	Survivors *optimum  `json:"survivors,omitempty"` // in place of the stage's, once a neuron has died
	Drifted   float64   `json:"drifted,omitempty"`
	Others    []*ball   `json:"others,omitempty"`  // of the centres that stay
	Nearest   []int     `json:"nearest,omitempty"` // each point's among those, or -1 for Ball
}

// race is the steps of a competition that takes many.
type race struct {
	Steps      int         `json:"steps"`
	Total      int         `json:"total"`      // in the run so far
	At         []int       `json:"at"`         // the steps that are given
	Activities [][]rounded `json:"activities"` // after each of those
}

type result struct {
	Others     []*ball `json:"others,omitempty"`
	Ball       *ball   `json:"ball"`
	LowerBound number  `json:"lowerBound"`
	Gap        number  `json:"gap"`
	Story      string  `json:"story"`
}

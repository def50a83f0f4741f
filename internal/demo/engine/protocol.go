package engine

import (
	"math"
	"strconv"

	"github.com/netsim/netsim/internal/scene"
)

// The messages between the page and the engine, in JSON; page/types.js repeats them.
// A page always comes from the program that it talks to, and a replay carries its own,
// so they may change freely. Indices count the points that are drawn, from 0.

// request asks for one thing.
type request struct {
	Open *setup       `json:"open,omitempty"`
	Seek int          `json:"seek,omitempty"` // a cycle, earlier or later
	Look *look        `json:"look,omitempty"`
	Read *upload      `json:"read,omitempty"`
	Lift *scene.Point `json:"lift,omitempty"` // which point is drawn here?
}

type reply struct {
	Error  string    `json:"error,omitempty"`
	Stage  *stage    `json:"stage,omitempty"`
	Frame  *frame    `json:"frame,omitempty"`
	Extras *extras   `json:"extras,omitempty"`
	Table  *table    `json:"table,omitempty"`
	Point  []float64 `json:"point,omitempty"` // none outside the domain
}

// A place is a position in the picture: two coordinates, or three in a solid view.
// It is nil if it cannot be drawn.
type (
	place = []float64
	path  = []place
)

// stage is all that stays the same during a run.
type stage struct {
	Name        string    `json:"name"`
	N           int       `json:"n"` // may be more than are drawn
	Dim         int       `json:"dim"`
	Divergence  string    `json:"divergence"`
	Side        string    `json:"side"`
	Rule        string    `json:"rule"`
	Rate        string    `json:"rate"`
	Caveat      string    `json:"caveat"`
	Wiring      string    `json:"wiring"`
	Competition string    `json:"competition"`
	Centers     int       `json:"centers"`
	Faults      string    `json:"faults"`    // of the reports, in words
	Imperfect   bool      `json:"imperfect"` // so the radius is the latest, and not the best
	Drift       float64   `json:"drift"`
	Kills       []death   `json:"kills,omitempty"`
	Goroutines  int       `json:"goroutines"`
	Messages    int64     `json:"messages"` // in a cycle; 0 if unknown
	Limiters    int64     `json:"limiters"`
	Levels      []int     `json:"levels"`          // the middle neurons in each level; only a tree has several
	GroupSize   int       `json:"groupSize"`       // of each RANKNET
	Start       []float64 `json:"start,omitempty"` // unless it is random

	Kind    scene.Kind  `json:"kind"`
	Axes    []string    `json:"axes"`
	Caption string      `json:"caption"`
	Equal   bool        `json:"equal"` // the axes share a scale
	Box     [2]place    `json:"box"`
	Points  []place     `json:"points"`
	Coords  [][]float64 `json:"coords"`           // the first few of each point
	Matrix  [][]float64 `json:"matrix,omitempty"` // of Mahalanobis, if the sums have room for it
	Rows    []int       `json:"rows"`
	Labels  []string    `json:"labels,omitempty"`
	// Generated holds the coordinates of a generated shape, for the page to edit.
	Generated [][]float64 `json:"generated,omitempty"`

	optimum
	Averages  []*ball       `json:"averages,omitempty"`
	Cells     []cell        `json:"cells,omitempty"`
	Edges     []path        `json:"edges,omitempty"`
	Bisectors []path        `json:"bisectors,omitempty"`
	Geodesics []path        `json:"geodesics,omitempty"`
	Graticule []path        `json:"graticule,omitempty"`
	Curve     path          `json:"curve,omitempty"` // of F, above a line
	Densities []path        `json:"densities,omitempty"`
	Peeled    []peeledRound `json:"peeled,omitempty"`
}

// optimum is the answer that the network never sees.
type optimum struct {
	Exact    *ball   `json:"exact,omitempty"`
	Contacts []int   `json:"contacts,omitempty"`
	Lesser   []*ball `json:"lesser,omitempty"` // the other balls of several centres
	Unproved bool    `json:"unproved,omitempty"`
	Dead     []int   `json:"dead,omitempty"`
}

// solid is the kind of view that shows three coordinates as they are.
const solid scene.Kind = "solid"

type cell struct {
	Site    int  `json:"site"` // -1 if its point is not drawn
	Outline path `json:"outline"`
}

// ball is a centre and a radius, with their pictures.
type ball struct {
	Name     string    `json:"name,omitempty"`
	Center   []float64 `json:"center"` // whole in a live run; a replay may have only its start
	Radius   number    `json:"radius"`
	At       place     `json:"at"`
	Outline  []path    `json:"outline,omitempty"`
	Density  path      `json:"density,omitempty"`
	Tangents []path    `json:"tangents,omitempty"` // of F
	Heights  []path    `json:"heights,omitempty"`  // of F above each tangent: the divergences
}

// number is null in JSON if it is not finite. rounded is too, and has six digits.
type (
	number  float64
	rounded float64
)

func (x number) MarshalJSON() ([]byte, error)  { return marshalFloat(float64(x), -1), nil }
func (x rounded) MarshalJSON() ([]byte, error) { return marshalFloat(float64(x), 6), nil }

func marshalFloat(x float64, digits int) []byte {
	if math.IsInf(x, 0) || math.IsNaN(x) {
		return []byte("null")
	}
	return strconv.AppendFloat(nil, x, 'g', digits, 64)
}

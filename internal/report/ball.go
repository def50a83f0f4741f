package report

import (
	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/source"
	"github.com/netsim/netsim/solver"
)

// Input has the keys that say what a result is of.
type Input struct {
	N          int      `json:"n"`
	Dim        int      `json:"dim"`
	Divergence string   `json:"divergence"`
	Side       string   `json:"side"`
	Columns    []string `json:"columns,omitempty"`
	Unused     []string `json:"unused_columns,omitempty"`
	Skipped    int      `json:"skipped,omitempty"`
	CRS        string   `json:"crs,omitempty"`
}

// Ball is the stored form of one ball, or of several. It has all that is needed to
// measure new points against them.
type Ball struct {
	Input
	Center     []float64 `json:"center,omitempty"`
	Centers    []Center  `json:"centers,omitempty"` // in place of Center
	Radius     float64   `json:"radius"`            // the largest
	LowerBound float64   `json:"lower_bound"`
	// Matrix is the Mahalanobis matrix, row after row, and Root the factor of a fitted one.
	Matrix []float64 `json:"matrix,omitempty"`
	Root   []float64 `json:"root,omitempty"`
}

// Center is one of several balls.
type Center struct {
	Center  []float64      `json:"center"`
	Radius  float64        `json:"radius"`
	N       int            `json:"n"`
	Support []SupportPoint `json:"support,omitempty"`
}

// SupportPoint is a point that determines a ball.
type SupportPoint struct {
	Row    int     `json:"row"`
	Label  string  `json:"label"`
	Weight float64 `json:"weight"`
}

// InputOf returns the keys of a dataset.
func InputOf(data *source.Dataset) Input {
	keys := Input{N: data.Points.Len(), Dim: data.Points.Dim(), Divergence: data.Options.Divergence.String(), Side: data.Options.Side.String()}
	if t := data.Table; t != nil {
		keys.Columns, keys.Unused, keys.Skipped, keys.CRS = t.Columns, t.Unused, t.Skipped, t.CRS
	}
	return keys
}

// BallOf returns the stored form of a dataset's ball.
func BallOf(data *source.Dataset, ball geom.Ball) Ball {
	fitted, _ := ball.Measure.Divergence().(geom.Mahalanobis)
	return Ball{Input: InputOf(data), Center: ball.Center, Radius: ball.Radius, LowerBound: ball.LowerBound, Matrix: fitted.Matrix, Root: fitted.Root}
}

// CoverOf returns the stored form of several balls that hold a dataset.
func CoverOf(data *source.Dataset, cover solver.Cover) Ball {
	keys := BallOf(data, geom.Ball{Radius: cover.Radius, LowerBound: cover.LowerBound, Measure: cover.Balls[0].Measure})
	for c, ball := range cover.Balls {
		keys.Centers = append(keys.Centers, Center{ball.Center, ball.Radius, cover.Sizes[c], SupportOf(data, ball)})
	}
	return keys
}

// SupportOf returns a ball's support, by the dataset's rows and labels. It is not nil.
func SupportOf(data *source.Dataset, ball geom.Ball) []SupportPoint {
	support := make([]SupportPoint, len(ball.Support))
	for k, i := range ball.Support {
		support[k] = SupportPoint{data.Row(i), data.Label(i), ball.Weights[k]}
	}
	return support
}

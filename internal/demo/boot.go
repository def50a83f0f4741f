package demo

import (
	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/demo/engine"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/internal/story"
	"github.com/netsim/netsim/solver"
)

// boot is what the page knows before it asks for anything.
type boot struct {
	Wire        string                 `json:"wire"` // to the engine: "socket" or "worker"; a replay has none
	Colors      map[string]scene.Color `json:"colors"`
	Phases      [3]string              `json:"-"`
	Speeds      []float64              `json:"speeds"`
	SeveralRate string                 `json:"severalRate"` // the default with several centres
	Shapes      []string               `json:"shapes"`
	Divergences []string               `json:"divergences"`
	Limits      map[string]int         `json:"limits"`
	Replay      *engine.Replay         `json:"replay,omitempty"`
}

func newBoot(wire string) boot {
	b := boot{
		Wire: wire,
		Colors: map[string]scene.Color{
			"point": scene.PointColor, "learned": scene.LearnedColor, "exact": scene.ExactColor,
			"contact": scene.ContactColor, "winner": scene.WinnerColor, "bound": scene.BoundColor,
			"average": scene.MinAvgColor, "outlier": scene.OutlierColor, "guide": scene.GuideColor,
		},
		Phases: story.Phases(), Speeds: story.Speeds(), Shapes: generate.Shapes(),
		SeveralRate: solver.PartName(solver.Settings{Centers: 2}.WithDefaults().Rate),
		Limits: map[string]int{
			"points": engine.MaxPoints, "dim": engine.MaxDim, "fileBytes": engine.MaxFileBytes,
			"centers": engine.MaxCenters, "delaunay": engine.MaxDelaunayPoints,
		},
	}
	for _, divergence := range geom.Divergences() {
		b.Divergences = append(b.Divergences, divergence.String())
	}
	return b
}

package experiment

import (
	"context"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
)

// Cell returns a bound plan as a cell of a sweep, whose seeds are each a [LibrarySeed]. A run is
// then the one that the plan gives with that seed. The spec is nil for the points of a file.
func (p Plan) Cell(name string, points geom.Points, spec *generate.Spec) analysis.Cell {
	cell := analysis.Cell{Name: name, Config: p.Config, OnNetwork: !p.Sequential}
	if p.TypedStartSeed == nil {
		cell.Config.StartSeed = 0
	}
	if spec == nil {
		cell.Points = points
		return cell
	}
	cell.Generate = func(ctx context.Context, seed uint64) (geom.Points, error) {
		seeded := *spec
		if seeded.Seed = seed; seed == LibrarySeed(0) {
			seeded.Seed = 0
		}
		return seeded.PointsContext(ctx)
	}
	return cell
}

package engine

import (
	"fmt"
	"time"

	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/network"
)

// The limits keep a class from exhausting the lecturer's laptop. docs/demo.md states them.
const (
	MaxPoints         = 2000
	MaxDim            = 1000
	MaxCenters        = 20
	MaxDelaunayPoints = 100
	MaxFileBytes      = 4 << 20 // before and after decompression

	maxMeshPoints = 256 // a mesh holds n² messages
	maxRacePoints = 100 // MAXNET's steps grow with n, and each step's work with n²
	maxNumbers    = 200_000

	// A request for a far cycle gets as near as this allows, so that the picture keeps moving.
	frameBudget = 12 * time.Millisecond
)

// checkNetwork refuses a network that would be too slow to watch.
func checkNetwork(n int, config network.Config) error {
	switch {
	case config.Wiring == network.Mesh && n > maxMeshPoints:
		return fmt.Errorf("in the demo a mesh takes at most %d points; choose the bus or the tree", maxMeshPoints)
	case !config.UsesRankNet() && n > maxRacePoints:
		return fmt.Errorf("in the demo maxnet takes at most %d points; netsim run takes more", maxRacePoints)
	case config.Wiring == network.Mesh && !config.UsesRankNet() && n > maxRacePoints/4:
		return fmt.Errorf("in the demo maxnet on a mesh takes at most %d points; choose the bus", maxRacePoints/4)
	case config.Centers > MaxCenters:
		return fmt.Errorf("the demo takes at most %d centres; netsim run takes more", MaxCenters)
	}
	return nil
}

func checkSize(n, dim int) error {
	const instead = "; netsim run takes more"
	switch {
	case n > MaxPoints:
		return fmt.Errorf("the demo takes at most %s%s", text.Count(MaxPoints, "point"), instead)
	case dim > MaxDim:
		return fmt.Errorf("the demo takes at most %s%s", text.Count(MaxDim, "dimension"), instead)
	case n*dim > maxNumbers:
		return fmt.Errorf("the demo takes at most %s in all%s", text.Count(maxNumbers, "coordinate"), instead)
	}
	return nil
}

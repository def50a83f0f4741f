package engine

import (
	"fmt"
	"time"

	"github.com/netsim/netsim/internal/text"
)

// The limits keep a class from exhausting the lecturer's laptop. docs/demo.md states them.
const (
	MaxPoints    = 2000
	MaxDim       = 1000
	MaxFileBytes = 4 << 20 // before and after decompression

	maxMeshPoints = 256 // a mesh holds n² messages
	maxNumbers    = 200_000

	// A request for a far cycle gets as near as this allows, so that the picture keeps moving.
	frameBudget = 15 * time.Millisecond
)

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

package plot

import (
	"image"
	"testing"

	"git.sr.ht/~sbinet/gg"
	"github.com/stretchr/testify/assert"

	"github.com/netsim/netsim/internal/scene"
)

func TestAHollowDotDoesNotHideItsNeighbour(t *testing.T) {
	pixels := image.NewRGBA(image.Rect(0, 0, 100, 100))
	c := &rasterCanvas{pixels: pixels, pen: gg.NewContextForRGBA(pixels), scale: 10}
	// Each one's rim passes through the other's centre.
	layer{color: scene.PointColor, shape: hoop, size: 2}.paint(c, nil, []point{{4, 5}, {5.7, 5}})
	red, _, _ := channels(scene.PointColor)
	assert.InDelta(t, red, pixels.RGBAAt(40, 50).R, 2)
	assert.InDelta(t, red, pixels.RGBAAt(57, 50).R, 2)
}

package story

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSentencesSayWhatKindOfNetworkItIs(t *testing.T) {
	for want, c := range map[string]Cycle{
		"point 3 (Oslo) counts all 1,000":       {N: 1000, Rate: 0.25},
		"α = 0.25 of the way to the winner":     {Rate: 0.25},
		"of the way along the geodesic":         {Rate: 0.25, Curved: true},
		"jumps to the exact centre":             {},
		"groups’ winners compete":               {Tree: true},
		"After 36 steps":                        {Steps: 36},
		"the point that seems farthest":         {Imperfect: true},
		"Top neuron 2 moves its W all the way ": {Pulled: 2, Rate: 1},
	} {
		c.Winner = Point(3, "Oslo")
		sentences := c.Sentences()
		assert.Contains(t, strings.Join(sentences[:], " ")+c.Summary(), want)
	}
}

func TestOnlySuccessBeginsConverged(t *testing.T) {
	for stop, success := range map[string]bool{"gap": true, "support": true, "step": false, "cycles": false, "max-cycles": false, "interrupted": false} {
		ending := Ending(stop, 1200)
		assert.Equal(t, success, strings.HasPrefix(ending, "Converged"), ending)
		assert.Contains(t, ending, "1,200 cycles")
	}
}

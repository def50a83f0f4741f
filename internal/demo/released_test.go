package demo

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// sceneFigures is what a link must give in every release.
const sceneFigures = `[player.stage.n, player.frame.cycle, player.phase, player.frame.winner, player.stage.exact.radius, ...player.weight.slice(0, 3)]`

// testReleasedLinks compares the page with what that of 0.1.0 showed.
func testReleasedLinks(t *testing.T, p *tab) {
	recorded, err := os.ReadFile("testdata/links-0.1.0.json")
	require.NoError(t, err)
	var links map[string][]float64
	require.NoError(t, json.Unmarshal(recorded, &links))
	require.NotEmpty(t, links)
	p.open("")
	for link, want := range links {
		p.follow(link)
		assert.InDeltaSlice(t, want, evaluate[[]float64](p, sceneFigures), 1e-9*max(1, want[4]), link)
	}
}

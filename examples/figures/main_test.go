package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDrawAll(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new")
	require.NoError(t, drawAll(t.Context(), folder))
	count := func(figure, of string) int {
		file, err := os.ReadFile(filepath.Join(folder, figure+".svg"))
		require.NoError(t, err)
		return strings.Count(string(file), of)
	}
	const voronoiEdge, blueLine, solidDot = "stroke:#5F6670", "stroke:#0072B2", `Z"  />`
	for _, figure := range []string{"fig1", "fig2", "fig4a", "fig8"} {
		assert.Equal(t, 1, count(figure, blueLine), figure)
	}
	for figure, edges := range map[string]int{"fig4a": 1, "fig4b": 3, "fig4c": 3, "fig3a": 3} {
		assert.GreaterOrEqual(t, count(figure, voronoiEdge), edges, figure)
	}
	assert.Equal(t, 5, count("fig7", solidDot), "the five stray points are the outliers")
	for _, figure := range []string{"delaunay-kl", "delaunay-exponential"} {
		assert.InDelta(t, 37, count(figure, blueLine), 5, "16 points have from 29 to 42 edges")
	}
}

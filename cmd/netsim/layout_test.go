package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// rowOf returns a package's row in docs/architecture.md, from the bottom, and whether
// it may import the others of that row.
func rowOf(path string) (row int, shares bool) {
	folder, inside, _ := strings.Cut(path, "/")
	bottom := []string{"dense", "guard", "kernel", "metric", "names", "parallel", "setcover", "stats", "text"}
	if folder == "internal" && slices.Contains(bottom, inside) {
		return 0, true
	}
	rows := map[string]int{
		"geom": 1, "clock": 1, "learn": 2, "neuron": 3, "solver": 4, "layer": 4, "network": 5,
		"analysis": 6, "pointio": 7, "internal": 8, "cmd": 9, "examples": 9, "tools": 9,
	}
	return rows[folder], folder == "internal"
}

func TestAPackageImportsOnlyFromTheRowsBelowIt(t *testing.T) {
	const module = "github.com/netsim/netsim/"
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	require.NoError(t, err)
	require.Contains(t, string(listing), module+"neuron ")
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		importer := strings.TrimPrefix(paths[0], module)
		row, shares := rowOf(importer)
		for _, path := range paths[1:] {
			imported, ours := strings.CutPrefix(path, module)
			if folder, _, _ := strings.Cut(importer, "/"); !ours || strings.HasPrefix(imported, folder+"/internal/") {
				continue
			}
			other, _ := rowOf(imported)
			assert.True(t, other < row || other == row && shares, "%s imports %s", importer, imported)
		}
	}
}

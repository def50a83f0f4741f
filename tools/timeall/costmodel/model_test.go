package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/netsim/netsim/internal/bench"
)

func TestFitRecoversKnownCosts(t *testing.T) {
	var results []bench.Result
	for _, n := range []int{500, 1500, 5000, 20_000} {
		for _, dim := range []int{2, 100} {
			for _, cores := range []int{1, 2} {
				for _, group := range []int{128, n} {
					g, p := float64(2*n), float64(cores)
					nanoseconds := 50*g + (150*g+300*max(g-4000, 0)+0.2*float64(n*dim)+0.08*float64(n*group))/p
					results = append(results, bench.Result{
						Cell:    bench.Cell{N: n, Dim: dim, Cores: cores},
						Figures: &bench.Figures{Goroutines: 2 * n, Comparisons: int64(n * group), Median: nanoseconds / 1e9},
					})
				}
			}
		}
	}
	m := fit(results)
	assert.Equal(t, []float64{4000, 0.25}, []float64{m.cached, m.serial})
	assert.InDeltaSlice(t, []float64{200e-9, 300e-9, 0.2e-9, 0.08e-9, 0}, m.costs, 1e-15)
}

func TestReadRefusesWhatItCannotFit(t *testing.T) {
	const cell = `{"n":9,"cores":1,"cpus":2,"median_seconds":1,"rule":"paper"}` + "\n"
	for input, cause := range map[string]string{
		cell:                    "a fit needs 8",
		cell + "n,dim":          "line 2",
		strings.Repeat(cell, 8): "two numbers of cores",
		strings.Repeat(cell, 8) + strings.Replace(cell, "paper", "corrective", 1): "one machine",
	} {
		_, err := read(strings.NewReader(input))
		assert.ErrorContains(t, err, cause)
	}
}

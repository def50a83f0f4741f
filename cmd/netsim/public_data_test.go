package main

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/internal/testkit"
)

func publicData(t *testing.T, name string) string {
	t.Helper()
	folder := os.Getenv("NETSIM_DATA")
	if folder == "" {
		t.Skip("NETSIM_DATA is not set")
	}
	return filepath.Join(folder, name)
}

func TestPublicDataGivesTheExpectedBalls(t *testing.T) {
	for _, row := range testkit.ReadTable(t, publicData(t, "expected.tsv"), '\t')[1:] {
		for _, command := range []string{"solve", "run --rule corrective"} {
			t.Run(command+" "+row[0]+" "+row[1], func(t *testing.T) {
				var stdout, stderr bytes.Buffer
				args := append(strings.Fields(command+" --json "+row[1]), publicData(t, row[0]))
				require.Zero(t, execute(t.Context(), args, nil, &stdout, &stderr), stderr.String())
				var ball struct {
					Center []float64
					Radius float64
				}
				require.NoError(t, json.Unmarshal(stdout.Bytes(), &ball))
				radius := testkit.Numbers(t, row[2])[0]
				assert.InEpsilon(t, radius, ball.Radius, 1e-12)
				if row[3] != "" {
					assert.InDeltaSlice(t, testkit.Numbers(t, strings.Split(row[3], ",")...), ball.Center, 1e-7)
				}
			})
		}
	}
}

func TestEarthquakesFitInNoHemisphere(t *testing.T) {
	var stdout, stderr bytes.Buffer
	assert.Equal(t, exitFailure, execute(t.Context(), []string{"solve", publicData(t, "earthquakes.json")}, nil, &stdout, &stderr))
	assert.Contains(t, stderr.String(), "no cap smaller than half the Earth")
}

//go:build !pointio_lite && linux

package pointio

import (
	"cmp"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/stretchr/testify/require"
)

// BenchmarkSolveFile times the command on 1e7 points in the plane and on ten lines. With
// GNU time it reports the peak memory, and with NumPy (in $PYTHON or python3) loadtxt's time.
func BenchmarkSolveFile(b *testing.B) {
	const n = 10_000_000
	dir := b.TempDir()
	netsim := filepath.Join(dir, "netsim")
	require.NoError(b, exec.CommandContext(b.Context(), "go", "build", "-o", netsim, "../cmd/netsim").Run())
	type point struct{ X, Y float64 }
	rng, points, csv := rand.New(rand.NewPCG(1, 2)), make([]point, n), []byte("x,y\n")
	for i := range points {
		points[i] = point{rng.NormFloat64(), rng.NormFloat64()}
		csv = append(strconv.AppendFloat(csv, points[i].X, 'g', 17, 64), ',')
		csv = append(strconv.AppendFloat(csv, points[i].Y, 'g', 17, 64), '\n')
	}
	for _, f := range [][2]string{
		{"large.csv", string(csv)},
		{"large.parquet", parquetOf(b, points, parquet.Compression(&parquet.Snappy), parquet.MaxRowsPerRowGroup(1<<20))},
		{"ten-lines.csv", strings.Join(strings.SplitAfter(string(csv[:1000]), "\n")[:10], "")},
	} {
		path := filepath.Join(dir, f[0])
		require.NoError(b, os.WriteFile(path, []byte(f[1]), 0o600))
		b.Run(f[0], func(b *testing.B) {
			for b.Loop() {
				require.NoError(b, exec.CommandContext(b.Context(), netsim, "solve", path).Run())
			}
			// A child of this large process would inherit its peak.
			peak := exec.CommandContext(b.Context(), "time", "-f", "%M", "-o", path+".peak", netsim, "solve", path)
			if peak.Run() == nil && len(f[1]) > n {
				text, _ := os.ReadFile(path + ".peak")
				kib, _ := strconv.ParseFloat(strings.TrimSpace(string(text)), 64)
				b.ReportMetric(kib*1024/(16*n), "memory/coordinates")
			}
		})
	}
	b.Run("numpy.loadtxt", func(b *testing.B) {
		const script = "import numpy, sys, time; t = time.time(); numpy.loadtxt(sys.argv[1], delimiter=',', skiprows=1); print(time.time() - t, end='s')"
		best := time.Hour
		for b.Loop() {
			out, err := exec.CommandContext(b.Context(), cmp.Or(os.Getenv("PYTHON"), "python3"), "-c", script, filepath.Join(dir, "large.csv")).Output()
			if err != nil {
				b.Skip("NumPy is not installed")
			}
			took, _ := time.ParseDuration(string(out))
			best = min(best, took)
		}
		b.ReportMetric(float64(best), "ns/op")
	})
}

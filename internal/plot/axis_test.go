package plot

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func readNumber(t require.TestingT, words string) float64 {
	x, err := strconv.ParseFloat(strings.NewReplacer("−", "-", " ", "").Replace(words), 64)
	require.NoError(t, err)
	return x
}

// A reader who follows the axis's label gets each tick's value back.
func TestTicksReadTrue(t *testing.T) {
	suffixPattern := regexp.MustCompile(`^( [−+] [^,]+)?(?:, in units of (.+))?$`)
	rapid.Check(t, func(t *rapid.T) {
		width := rapid.Float64Range(1, 10).Draw(t, "width") * math.Pow10(rapid.IntRange(-250, 250).Draw(t, "scale"))
		low := width * rapid.Float64Range(-10, 10).Draw(t, "offset") * math.Pow10(rapid.IntRange(-1, 11).Draw(t, "digits"))
		ticks, suffix := axis{low: low, high: low + width}.ticks(6.5)
		require.GreaterOrEqual(t, len(ticks), 2)
		require.LessOrEqual(t, len(ticks), 7)

		added, unit := 0.0, 1.0
		parts := suffixPattern.FindStringSubmatch(suffix)
		if parts[1] != "" {
			added = readNumber(t, parts[1])
		}
		if parts[2] != "" {
			unit = readNumber(t, parts[2])
		}
		for _, tick := range ticks {
			require.LessOrEqual(t, len([]rune(tick.label)), 9, tick.label)
			require.InDelta(t, tick.value, readNumber(t, tick.label)*unit-added, width/1000)
			require.InDelta(t, low+width/2, tick.value, width*0.501)
		}
	})
}

func TestTickLabels(t *testing.T) {
	for want, a := range map[string]axis{
		"−1.0 −0.5 0 0.5 1.0":                {low: -1.1, high: 1.1},
		"1 2":                                {low: 0.9, high: 2.1, whole: true},
		"0 1 2 3 4 − 1e9":                    {low: 1e9, high: 1e9 + 4},
		"0 1 2 3 4, in units of 1e−200":      {low: 0, high: 4.2e-200},
		"1 10 100 1000 1e4":                  {low: 0.9, high: 2e4, log: true},
		"1e−15 1e−12 1e−9 1e−6 0.001 1":      {low: 1e-16, high: 2, log: true},
		"1 2 5 10 20":                        {low: 0.9, high: 22, log: true},
		"500000 500100 500200 500300 500400": {low: 500000, high: 500400},
	} {
		ticks, suffix := a.ticks(6.5)
		var labels []string
		for _, tick := range ticks {
			labels = append(labels, tick.label)
		}
		assert.Equal(t, want, strings.Join(labels, " ")+suffix)
	}
}

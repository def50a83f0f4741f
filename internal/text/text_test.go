package text_test

import (
	"math"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/netsim/netsim/internal/text"
)

func TestExactReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := rapid.Float64().Draw(t, "x")
		back, err := strconv.ParseFloat(text.Exact(x), 64)
		require.NoError(t, err)
		require.Equal(t, x, back)
	})
}

func TestNumbersForPeople(t *testing.T) {
	assert.Equal(t, "0", text.Number(math.Copysign(0, -1), 6))
	assert.Equal(t, "5400000.123", text.Number(5400000.123456, text.Digits(5400000.123456, 100, 6)))
	assert.Equal(t, "1,234,567 points", text.Count(1234567, "point"))
	assert.Equal(t, "1 point", text.Count(1, "point"))
	assert.Equal(t, "-123", text.Count(-123, ""))
	assert.Equal(t, "1 ms", text.Duration(999700*time.Nanosecond))
	assert.Equal(t, "12.3 µs", text.Duration(12345))
	assert.Equal(t, "a, b, c, …, f (6 in all)", text.List([]string{"a", "b", "c", "d", "e", "f"}, 5))
}

func TestLabelsStayText(t *testing.T) {
	for label, want := range map[string]string{
		"Nouméa": "Nouméa", "": "", "-5.5": "-5.5", "=1+1": "'=1+1", "+A1": "'+A1", "-inf": "'-inf", "@x": "'@x", "\t=1": "'\t=1",
	} {
		assert.Equal(t, want, text.Cell(label))
	}
	assert.Equal(t, "' =1", text.Cell(" =1"))
	assert.Equal(t, "Nouméa", text.Plain("Nouméa"))
	assert.Equal(t, `"\x1b[2J"`, text.Plain("\x1b[2J"))
}

func TestPlainShowsBytesThatAreNotUTF8(t *testing.T) {
	assert.Equal(t, `"S\xe3o"`, text.Plain("S\xe3o"))
}

func TestWrapKeepsEveryWordAndTheWidth(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(rapid.StringMatching(`[a-zµ-]{1,30}`), 1, 40).Draw(t, "words")
		wrapped := text.Wrap("name  ", strings.Join(words, " "))
		require.Equal(t, append([]string{"name"}, words...), strings.Fields(wrapped))
		for line := range strings.SplitSeq(wrapped, "\n") {
			require.Regexp(t, `^(name| {4})  \S.{0,73}$`, line)
		}
	})
}

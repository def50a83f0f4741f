package pointio

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/geom"
)

// endless returns start followed by unit without end.
func endless(start, unit string) io.Reader {
	rest, block := start, strings.Repeat(unit, 1+4096/len(unit))
	return readerFunc(func(p []byte) (int, error) {
		if rest == "" {
			rest = block
		}
		n := copy(p, rest)
		rest = rest[n:]
		return n, nil
	})
}

// bomb is the same, gzipped.
func bomb(start, unit string) io.Reader {
	return endless(zipped(start), zipped(strings.Repeat(unit, 1<<20/len(unit))))
}

func allocatedBy(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestEndlessInputIsRefused(t *testing.T) {
	comment := "# " + strings.Repeat("a", 1000) + "\n"
	small := Options{MaxBytes: 1 << 20}
	for _, c := range []struct {
		name string
		r    io.Reader
		opts Options
		want string
	}{
		{"rows", endless("", "1,2\n"), Options{MaxRows: 1000}, "too many rows"},
		{"JSON rows", endless("[", "[1,2],"), Options{MaxRows: 1000}, "too many rows"},
		{"numbers", endless("", "1,2\n"), Options{MaxNumbers: 5000}, "limit of 5000 numbers"},
		{"bad rows", endless("1,2\n", "1,x\n"), Options{MaxNumbers: 5000, SkipInvalid: true}, "limit of 5000 numbers"},
		{"blank lines", bomb("", "\n"), small, "limit of 1 MiB"},
		{"JSON space", bomb("[", " "), small, "limit of 1 MiB"},
		{"comments", endless("1,2\n3,4\n5,6\n7,8\n", comment), Options{}, "comments run on past the limit"},
		{"one line", endless("x\n1\n", "1"), Options{}, "line 3: the line is longer than the limit of 16 MiB"},
		{"one quote", endless("a,1\nb,2\nc,3\n\"", comment), Options{}, "line 4: a quote opens here"},
		{"gzip", bomb("", "1,2\n"), Options{}, "expands more than 64 times"},
		{"array shape", strings.NewReader(floats("(500000000, 2)")), Options{}, "cut short"},
		{"Fortran array shape", strings.NewReader(npyFile("'<f8'", "True", "(500000000, 2)", []byte{})), Options{}, "cut short"},
	} {
		t.Run(c.name, func(t *testing.T) {
			var err error
			allocated := allocatedBy(func() { _, err = Read(t.Context(), "f", c.r, c.opts) })
			require.ErrorContains(t, err, c.want)
			assert.Equal(t, c.opts.MaxRows > 0, errors.Is(err, ErrTooManyRows))
			assert.Less(t, allocated, uint64(400<<20))
		})
	}
}

func TestBombAfterSoundDataIsRefused(t *testing.T) {
	noise := make([]byte, freeExpansion/maxExpansion)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	content, err := openContent(t.Context(), bomb(string(noise), "1"), defaultMaxBytes)
	require.NoError(t, err)
	_, err = io.Copy(io.Discard, content)
	assert.ErrorIs(t, err, errExpansion)
}

func TestLimitsAreExact(t *testing.T) {
	check(t, []example{
		{"rows", "1\n2\n", "1: [1] [2]", Options{MaxRows: 2, MaxNumbers: 2, MaxBytes: 4}},
		{"one row more", "1\n2\n", "!too many rows", Options{MaxRows: 1}},
		{"one byte more", "1\n2\n", "!limit of 3 B", Options{MaxBytes: 3}},
		{"one dimension more", strings.Repeat("1,", geom.MaxDim) + "1", "!100001 dimensions", Options{}},
	})
	assert.Equal(t, geom.MaxDim, mustRead(t, strings.Repeat("1 ", geom.MaxDim), Options{}).Dim)
}

func TestCancellation(t *testing.T) {
	for _, start := range []string{"1,2\n", "[[1,2],", floats("(500000000,)")} {
		ctx, cancel := context.WithCancel(t.Context())
		stalled := make(chan struct{})
		r := io.MultiReader(strings.NewReader(start), readerFunc(func([]byte) (int, error) {
			cancel()
			<-stalled
			return 0, nil
		}))
		_, err := Read(ctx, "f", r, Options{})
		assert.ErrorIs(t, err, context.Canceled)
		close(stalled)
	}
}

func TestReadErrorsAreKept(t *testing.T) {
	broken := errors.New("broken")
	rows := strings.Repeat("1,2\n", 100_000)
	for _, start := range []string{"", rows, "[" + strings.Repeat("[1],", 5000), zipped(rows), floats("(9000,)", make([]float64, 1000)...)} {
		_, err := Read(t.Context(), "f", io.MultiReader(strings.NewReader(start), iotest.ErrReader(broken)), Options{})
		assert.ErrorIs(t, err, broken)
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

package input

import (
	"math"
	"math/big"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

var decimalSyntax = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)

// agreesWithStrconv checks s alone, and followed by enough text for the wide loads.
func agreesWithStrconv(t *testing.T, s string, valid bool) {
	want, err := strconv.ParseFloat(s, 64)
	valid = valid && err == nil
	for _, text := range []string{s, s + ";123456789"} {
		got, end := scanNumber([]byte(text), 0, '.')
		if (end == len(s)) != valid || valid && math.Float64bits(got) != math.Float64bits(want) {
			t.Fatalf("%q: got %v up to %d, want %v, valid %v", text, got, end, want, valid)
		}
	}
	if got, _ := scanNumber([]byte(strings.Replace(s, ".", ",", 1)), 0, ','); valid && got != want {
		t.Fatalf("%q with a comma: got %v, want %v", s, got, want)
	}
}

func TestNumbersRoundAsStrconvDoes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 40_000 {
		x := rng.NormFloat64() * math.Pow10(rng.IntN(50)-25)
		for _, format := range []byte("efg") {
			agreesWithStrconv(t, strconv.FormatFloat(x, format, rng.IntN(24)-1, 64), true)
		}
		agreesWithStrconv(t, strconv.FormatFloat(rng.NormFloat64()*math.Pow10(rng.IntN(8)), 'f', rng.IntN(8), 64), true)
		agreesWithStrconv(t, strconv.FormatUint(rng.Uint64()>>rng.IntN(20), 10)+"e"+strconv.Itoa(rng.IntN(60)-35), true)
	}
}

// Numbers at or next to the midpoint of two floats are where rounding goes wrong.
func TestNumbersNearMidpoints(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 20_000 {
		odd := 1<<53 | rng.Uint64()>>11 | 1
		midpoint := new(big.Float).SetUint64(odd)
		midpoint.SetMantExp(midpoint, []int{-rng.IntN(4), 9 - rng.IntN(90)}[rng.IntN(2)])
		for digits := 16; digits <= 19; digits++ {
			agreesWithStrconv(t, midpoint.Text('e', digits), true)
		}
	}
}

func FuzzNumber(f *testing.F) {
	for _, seed := range []string{
		"", "-", ".", "-0", "1e", "1e+", "1.e5", ".5", "+-1", "0x10", "1_0", "inf", "1e309", "4.9e-324", "1e-999", "0e999999999999999999999",
		"9007199254740993", "18446744073709551616", "0.000000000000000000000000001", "1.7976931348623157e308", "0.12345678\xff",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) { agreesWithStrconv(t, s, decimalSyntax.MatchString(s)) })
}

package plot

import (
	"math"
	"strconv"
	"strings"

	"github.com/netsim/netsim/internal/scene"
)

// axis is a range of values, with low < high.
type axis struct {
	label     string
	low, high float64
	log       bool
	whole     bool // it counts things, so no tick falls between integers
	hidden    bool
}

type tick struct {
	value float64
	label string
}

// share returns how far along the axis a value is: 0 at low, and 1 at high.
func (a axis) share(value float64) float64 {
	if a.log {
		return (math.Log(value) - math.Log(a.low)) / (math.Log(a.high) - math.Log(a.low))
	}
	return (value/2 - a.low/2) / (a.high/2 - a.low/2)
}

// ticks returns at most about the given number of ticks, and what the axis's label
// must add for them to be read: an offset, or a unit.
func (a axis) ticks(most float64) (ticks []tick, suffix string) {
	switch {
	case a.hidden:
		return nil, ""
	case a.log && a.high/a.low > 8:
		return a.logTicks(most), ""
	}
	const mostDigits = 7
	step := scene.RoundStep((a.high/2 - a.low/2) / most * 2)
	if a.whole {
		step = max(step, 1)
	}
	offset, size := 0.0, max(math.Abs(a.low), math.Abs(a.high))
	if exponent(size)-exponent(step) >= mostDigits-1 {
		offset = roundestNear(a.low, a.high)
		size = max(math.Abs(a.low-offset), math.Abs(a.high-offset))
		sign := " − "
		if offset < 0 {
			sign = " + "
		}
		suffix = sign + number(math.Abs(offset), -1)
	}
	power := 0
	if exponent(size) >= mostDigits || exponent(step) < -4 && exponent(size) < -2 {
		power = exponent(size)
		suffix += ", in units of 1e" + strings.Replace(strconv.Itoa(power), "-", "−", 1)
	}
	decimals := max(power-exponent(step), 0)
	first := math.Ceil((a.low - offset) / step)
	for k := first; k*step <= a.high-offset && k <= first+most; k++ {
		label := strconv.FormatFloat(k*(step/math.Pow10(power)), 'f', decimals, 64)
		if k == 0 {
			label = "0"
		}
		ticks = append(ticks, tick{offset + k*step, strings.Replace(label, "-", "−", 1)})
	}
	return ticks, suffix
}

func (a axis) logTicks(most float64) (ticks []tick) {
	decades := math.Log10(a.high) - math.Log10(a.low)
	digits, stride := []float64{1}, int(math.Ceil(decades/most))
	if 3*decades <= most+2 {
		digits = []float64{1, 2, 5}
	}
	for power := exponent(a.low); power <= exponent(a.high); power++ {
		for _, digit := range digits {
			if value := digit * math.Pow10(power); power%stride == 0 && value >= a.low && value <= a.high {
				ticks = append(ticks, tick{value, number(value, 1)})
			}
		}
	}
	return ticks
}

// exponent returns the power of ten of a number's first digit.
func exponent(x float64) int {
	_, digits, _ := strings.Cut(strconv.FormatFloat(x, 'e', 12, 64), "e")
	power, _ := strconv.Atoi(digits)
	return power
}

// roundestNear returns the number with the fewest digits that is close to an interval.
func roundestNear(low, high float64) float64 {
	middle := low/2 + high/2
	for digits := range 17 {
		if round := rounded(middle, digits+1); math.Abs(round-middle) <= 20*(high-low) {
			return round
		}
	}
	return middle
}

func rounded(x float64, digits int) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64)
	return x
}

// number writes x to the given significant digits, or to all that it has if that is -1.
func number(x float64, digits int) string {
	x = rounded(x, digits)
	plain := strconv.FormatFloat(x, 'f', -1, 64)
	short := strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-").Replace(strconv.FormatFloat(x, 'e', -1, 64))
	if len(short)+1 < len(plain) {
		plain = short
	}
	return strings.ReplaceAll(plain, "-", "−")
}

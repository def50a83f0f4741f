package plot

import (
	"math"
	"slices"
	"strconv"
	"strings"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/netsim/netsim/internal/scene"
)

// axis is a range of values, with low < high.
type axis struct {
	label     string
	low, high float64
	log       bool
	whole     bool     // it counts things, so no tick falls between integers
	names     []string // of 0, 1, 2 and so on, in place of numbers
	hidden    bool
}

// apply sets up one of gonum's axes, for a given length. It returns how far along that
// a value is, from 0 to 1.
func (a axis) apply(to *gonum.Axis, c draw.Canvas, length vg.Length) (share func(float64) float64) {
	offset, unit, suffix := a.rescale()
	to.Min, to.Max = (a.low-offset)/unit, (a.high-offset)/unit
	if a.log {
		to.Scale = gonum.LogScale{}
	}
	small := letter(c, smallSize, ink)
	ticks := a.ticks(to.Min, to.Max, min(length.Points()/18, 6.5))
	for i, name := range a.names {
		ticks = append(ticks, gonum.Tick{Value: float64(i), Label: small.fit(name, length/vg.Length(len(a.names)))})
	}
	to.Padding, to.Color, to.Tick.Color, to.Tick.Length, to.Tick.Marker = 0, faintInk, faintInk, 3, gonum.ConstantTicks(ticks)
	to.Tick.Label.Font, to.Tick.Label.Color = small.Font, ink

	// A long name gives way to the offset and the unit, without which the ticks would mislead.
	label := letter(c, labelSize, ink)
	if label.Width(label.clean(a.label)+suffix) > length {
		label.Font.Size = smallSize - 1
	}
	to.Label.Text = label.fit(a.label, max(length-label.Width(suffix), 30)) + suffix
	to.Label.TextStyle.Font, to.Label.TextStyle.Color, to.Label.Padding = label.Font, ink, 2
	return func(value float64) float64 {
		if a.log && !(value > 0) {
			return math.NaN()
		}
		return to.Norm((value - offset) / unit)
	}
}

// rescale returns an offset and a unit that keep ticks short, and words for the label that say so.
func (a axis) rescale() (offset, unit float64, suffix string) {
	if a.log && a.high > 8*a.low || a.hidden {
		return 0, 1, ""
	}
	middle, half := a.low/2+a.high/2, a.high/2-a.low/2
	if math.Abs(middle) > 5e4*half && !a.log {
		for digits := 1; math.Abs(offset-middle) > 40*half; digits++ {
			offset = rounded(middle, digits)
		}
		suffix = strings.Replace(" − "+number(offset, -1), "− −", "+ ", 1)
	}
	unit = 1
	if size := max(math.Abs(a.low-offset), math.Abs(a.high-offset)); size >= 1e7 || size < 1e-2 && half < 3e-3 {
		unit = math.Pow10(int(math.Floor(math.Log10(size))))
		suffix += ", in units of " + number(unit, 1)
	}
	return offset, unit, suffix
}

// ticks returns about the given number of ticks at most. gonum's DefaultTicks would label
// 0.98, 1 and 1.02 as 0.98, 1 and 1, and its LogTicks every decade, however close they are.
func (a axis) ticks(low, high, most float64) (ticks []gonum.Tick) {
	switch decades := math.Log10(high) - math.Log10(low); {
	case a.hidden || a.names != nil:
	case a.log && decades > 0.9:
		for _, t := range (gonum.LogTicks{}).Ticks(low/10, high) {
			power, first := math.Round(math.Log10(t.Value)), strconv.FormatFloat(t.Value, 'e', 0, 64)[0]
			if t.Label != "" && math.Mod(power, math.Ceil(decades/most)) == 0 || 3*decades <= most+2 && (first == '2' || first == '5') {
				ticks = append(ticks, gonum.Tick{Value: t.Value, Label: number(t.Value, 1)})
			}
		}
	default:
		step := scene.RoundStep((high - low) / most)
		if a.whole {
			step = max(step, 1)
		}
		for k := range int(most) + 1 {
			value := (math.Ceil(low/step) + float64(k)) * step
			ticks = append(ticks, gonum.Tick{Value: value, Label: strings.Replace(strconv.FormatFloat(rounded(value, 9)+0, 'f', -1, 64), "-", "−", 1)})
		}
	}
	return slices.DeleteFunc(ticks, func(t gonum.Tick) bool { return t.Value < low || t.Value > high })
}

func rounded(x float64, digits int) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64)
	return x
}

// number writes x to the given significant digits, or to all that it has if that is -1.
func number(x float64, digits int) string {
	x = rounded(x, digits) + 0
	plain := strconv.FormatFloat(x, 'f', -1, 64)
	short := strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-").Replace(strconv.FormatFloat(x, 'e', -1, 64))
	if len(short)+1 < len(plain) {
		plain = short
	}
	return strings.ReplaceAll(plain, "-", "−")
}

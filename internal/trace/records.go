package trace

import (
	"fmt"
	"math"
	"strconv"

	"github.com/netsim/netsim/internal/text"
)

// appendNumbers appends values exactly, with commas between, and with missing in
// place of one that is infinite.
func appendNumbers(dst []byte, missing string, values ...float64) []byte {
	for i, x := range values {
		if i > 0 {
			dst = append(dst, ',')
		}
		if math.Abs(x) <= math.MaxFloat64 {
			dst = text.AppendExact(dst, x)
		} else {
			dst = append(dst, missing...)
		}
	}
	return dst
}

func appendIntegers(dst []byte, values ...int) []byte {
	for i, n := range values {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = strconv.AppendInt(dst, int64(n), 10)
	}
	return dst
}

// rate returns the line's rate, or infinity, which is written as missing, if its rule has none.
func (l *line) rate() float64 {
	if l.Rate == 0 {
		return math.Inf(1)
	}
	return l.Rate
}

// jsonEncoder writes by hand because encoding/json has no null for an infinite distance.
type jsonEncoder struct{ Options }

func (e jsonEncoder) line(dst []byte, l *line) []byte {
	dst = appendIntegers(append(dst, `{"cycle":`...), l.Cycle)
	dst = appendNumbers(append(dst, `,"w":[`...), "null", l.W...)
	dst = appendIntegers(append(dst, `],"winner":`...), e.Row(l.Winner))
	dst = appendNumbers(append(dst, `,"distance":`...), "null", l.Distance)
	dst = appendNumbers(append(dst, `,"rate":`...), "null", l.rate())
	dst = appendNumbers(append(dst, `,"lower_bound":`...), "null", l.LowerBound)
	dst = appendNumbers(append(dst, `,"gap":`...), "null", l.Gap)
	dst = appendNumbers(append(dst, `,"radius":`...), "null", l.Radius)
	if e.hasSteps() {
		dst = appendIntegers(append(dst, `,"steps":`...), l.Steps)
	}
	if e.hasBall() {
		dst = appendIntegers(append(dst, `,"ball":`...), l.Center+1)
	}
	if e.Neurons {
		dst = appendNumbers(append(dst, `,"distances":[`...), "null", l.distances...)
		dst = append(appendIntegers(append(dst, `],"ranks":[`...), l.ranks...), ']')
	}
	if len(l.upper) > 0 {
		dst = append(appendIntegers(append(dst, `,"group_size":`...), l.groupSize), `,"upper_ranks":[`...)
		for _, ranks := range l.upper {
			dst = append(appendIntegers(append(dst, '['), ranks...), "],"...)
		}
		dst[len(dst)-1] = ']'
	}
	return append(dst, "}\n"...)
}

// csvEncoder writes only numbers, which need no quotes. The columns of format 1 come
// first, so that they keep their places.
type csvEncoder struct {
	Options
	begun bool
}

func (e *csvEncoder) header(dst []byte, l *line) []byte {
	dst = append(dst, "cycle"...)
	for j := range e.Points.Dim() {
		dst = fmt.Appendf(dst, ",w%d", j+1)
	}
	dst = append(dst, ",winner,distance,rate,lower_bound,gap"...)
	for _, name := range []string{"distance", "rank"} {
		for i := range l.ranks {
			dst = fmt.Appendf(dst, ",%s%d", name, e.Row(i))
		}
	}
	dst = append(dst, ",radius"...)
	if e.hasSteps() {
		dst = append(dst, ",steps"...)
	}
	if e.hasBall() {
		dst = append(dst, ",ball"...)
	}
	if len(l.upper) > 0 {
		dst = append(dst, ",group_size"...)
	}
	for level, ranks := range l.upper {
		for i := range ranks {
			dst = fmt.Appendf(dst, ",level%d_rank%d", level+2, i+1)
		}
	}
	return append(dst, '\n')
}

func (e *csvEncoder) line(dst []byte, l *line) []byte {
	if !e.begun {
		dst, e.begun = e.header(dst, l), true
	}
	dst = appendIntegers(dst, l.Cycle)
	dst = appendNumbers(append(dst, ','), "", l.W...)
	dst = appendIntegers(append(dst, ','), e.Row(l.Winner))
	dst = appendNumbers(append(dst, ','), "", l.Distance, l.rate(), l.LowerBound, l.Gap)
	if e.Neurons {
		dst = appendNumbers(append(dst, ','), "", l.distances...)
		dst = appendIntegers(append(dst, ','), l.ranks...)
	}
	dst = appendNumbers(append(dst, ','), "", l.Radius)
	if e.hasSteps() {
		dst = appendIntegers(append(dst, ','), l.Steps)
	}
	if e.hasBall() {
		dst = appendIntegers(append(dst, ','), l.Center+1)
	}
	if len(l.upper) > 0 {
		dst = appendIntegers(append(dst, ','), l.groupSize)
	}
	for _, ranks := range l.upper {
		dst = appendIntegers(append(dst, ','), ranks...)
	}
	return append(dst, '\n')
}

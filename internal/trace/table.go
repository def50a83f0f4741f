package trace

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/netsim/netsim/internal/text"
)

const (
	// Of a long vector a table shows this many coordinates; the other formats have all.
	tableCoordinates = 2
	numberWidth      = 9
	mostDigits       = 6
)

// tableEncoder has fixed widths, so that it can stream.
type tableEncoder struct {
	Options
	origin []float64 // taken from each coordinate shown, so that an offset costs no columns
	lines  int       // written so far
	winner int       // in the last
}

func newTableEncoder(options Options) *tableEncoder {
	e := &tableEncoder{Options: options}
	low, high := options.Points.Bounds()
	for j := range min(len(low), tableCoordinates) {
		origin, extent := 0.0, high[j]-low[j]
		if extent > 0 && math.Abs(low[j]) > 100*extent {
			unit := math.Pow10(int(math.Ceil(math.Log10(extent))))
			origin, _ = strconv.ParseFloat(text.Number(math.Floor(low[j]/unit)*unit, 15), 64) // a round number
		}
		e.origin = append(e.origin, origin)
	}
	return e
}

// fit returns a space and x, with as many digits as the width has room for.
func fit(x float64, width, digits int) string {
	cell := "-"
	if size := math.Abs(x); size >= 1e6 && size < math.Pow10(width-1) {
		digits = width // a whole number, as of metres, is shorter than its exponent form
	}
	for ; !math.IsInf(x, 0) && digits > 0; digits-- {
		if cell = text.Number(x, digits); len(cell) > width {
			cell = strconv.FormatFloat(x, 'e', digits-1, 64)
		}
		if len(cell) <= width {
			break
		}
	}
	return fmt.Sprintf(" %*s", width, cell)
}

func number(x float64) string { return fit(x, numberWidth, mostDigits) }

func (e *tableEncoder) names(prefix string) (row string) {
	for j := range e.origin {
		row += fmt.Sprintf(" %*s", numberWidth, fmt.Sprint(prefix, j+1))
	}
	return row
}

func (e *tableEncoder) vector(vector []float64) (row string) {
	for j, origin := range e.origin {
		row += number(vector[j] - origin)
	}
	return row
}

// preface says what the columns leave out.
func (e *tableEncoder) preface() (lines string) {
	lines = e.Preface
	if dim := e.Points.Dim(); dim > len(e.origin) {
		lines += fmt.Sprintf("Of W's %s, the table shows %d; --trace-file has all.\n", text.Count(dim, "coordinate"), len(e.origin))
	}
	for j, origin := range e.origin {
		if origin != 0 {
			lines += fmt.Sprintf("Coordinate %d is shown as its difference from %s.\n", j+1, text.Exact(origin))
		}
	}
	if e.Height > 0 && !e.Neurons {
		lines += "A * marks a change of winner. The gap is radius / bound - 1.\n"
	}
	return lines
}

// middle returns the ten columns after the winner: the distance, unless the run has
// more to tell.
func (e *tableEncoder) middle(distance, ball, steps any) string {
	switch {
	case e.hasBall() && e.hasSteps():
		return fmt.Sprintf("%4v %5v", ball, steps)
	case e.hasBall():
		return fmt.Sprintf("%10v", ball)
	case e.hasSteps():
		return fmt.Sprintf("%10v", steps)
	}
	return fmt.Sprintf("%10v", distance)
}

func (e *tableEncoder) line(dst []byte, l *line) []byte {
	if e.lines == 0 {
		dst = append(dst, e.preface()...)
	}
	if e.lines > 0 && e.Neurons {
		dst = append(dst, '\n')
	}
	if e.lines == 0 || e.Neurons || e.Height > 2 && e.lines%(e.Height-2) == 0 {
		dst = fmt.Appendf(dst, "%6s%s %6s %s %6s %9s %9s %8s\n",
			"cycle", e.names("w"), "winner", e.middle("distance", "ball", "steps"), "rate", "radius", "bound", "gap")
	}
	mark := ' '
	if e.Height > 0 && e.lines > 0 && l.Winner != e.winner {
		mark = '*'
	}
	e.lines, e.winner = e.lines+1, l.Winner
	dst = fmt.Appendf(dst, "%6d%s %6d%c%s%s%s%s%s\n", l.Cycle, e.vector(l.W), e.Row(l.Winner), mark,
		e.middle(number(l.Distance), l.Center+1, l.Steps), fit(l.rate(), 6, 4), number(l.Radius), number(l.LowerBound), fit(l.Gap, 8, 3))
	if e.Neurons {
		dst = e.neurons(dst, l)
	}
	return dst
}

func (e *tableEncoder) neurons(dst []byte, l *line) []byte {
	dst = fmt.Appendf(dst, "%6s%s %6s %10s\n", "row", e.names("p"), "rank", "distance")
	var winners []int // the point that each group of a tree sends up
	for i, distance := range l.distances {
		if len(l.upper) > 0 && i%l.groupSize == 0 {
			dst = fmt.Appendf(dst, "level 1, group %d\n", i/l.groupSize+1)
		}
		point := append([]float64{e.Points.At(i)[0] + l.Drifted}, e.Points.At(i)[1:len(e.origin)]...)
		dst = fmt.Appendf(dst, "%6d%s%s", e.Row(i), e.vector(point), standing(l, i, l.ranks[i], distance, len(l.upper) == 0))
		if winsGroup(l.ranks, i, l.groupSize) {
			winners = append(winners, i)
		}
	}
	blank := strings.Repeat(" ", len(e.names("p")))
	for level, ranks := range l.upper {
		points := winners
		winners = nil
		for place, i := range points {
			if place%l.groupSize == 0 {
				dst = fmt.Appendf(dst, "level %d, group %d\n", level+2, place/l.groupSize+1)
			}
			dst = fmt.Appendf(dst, "%6d%s%s", e.Row(i), blank, standing(l, i, ranks[place], l.distances[i], level == len(l.upper)-1))
			if winsGroup(ranks, place, l.groupSize) {
				winners = append(winners, i)
			}
		}
	}
	return fmt.Appendf(dst, "%6s%s\n", "new W", e.vector(l.Next))
}

func winsGroup(ranks []int, place, groupSize int) bool {
	return ranks[place] == min(groupSize, len(ranks)-place/groupSize*groupSize)
}

// standing returns the end of a neuron's row.
func standing(l *line, point, rank int, distance float64, isLastLevel bool) string {
	row := fmt.Sprintf(" %6d %s", rank, number(distance))
	switch {
	case math.IsInf(distance, -1):
		return row + "  dead\n"
	case point == l.Winner && isLastLevel:
		return row + "  winner\n"
	}
	return row + "\n"
}

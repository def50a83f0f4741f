package trace

import (
	"fmt"
	"math"

	"github.com/netsim/netsim/internal/text"
)

const (
	tableDigits = 6
	// Of a long vector a table shows this many coordinates; the other formats have all.
	tableCoordinates = 4
	// A number may need this much beside its digits: "-0.000", or a sign, a point and "e+100".
	numberPadding = 7
)

// tableEncoder has fixed widths, so that it can stream.
type tableEncoder struct {
	Options
	digits []int // of each coordinate shown
}

func newTableEncoder(options Options) tableEncoder {
	e := tableEncoder{Options: options}
	low, high := options.Points.Bounds()
	for j := range min(len(low), tableCoordinates) {
		e.digits = append(e.digits, text.Digits(low[j], high[j]-low[j], tableDigits))
	}
	return e
}

func (e tableEncoder) header(dst []byte) []byte {
	if e.Neurons {
		return dst // each cycle has headings of its own
	}
	return e.headings(dst)
}

func (e tableEncoder) headings(dst []byte) []byte {
	dst = e.appendNames(fmt.Appendf(dst, "%6s", "cycle"), "w")
	return fmt.Appendf(dst, " %7s %12s %11s %12s %9s\n", "winner", "distance", "rate", "lower bound", "gap")
}

func (e tableEncoder) appendNames(dst []byte, prefix string) []byte {
	for j, digits := range e.digits {
		dst = fmt.Appendf(dst, " %*s", digits+numberPadding, fmt.Sprint(prefix, j+1))
	}
	return e.appendEllipsis(dst)
}

func (e tableEncoder) appendVector(dst []byte, vector []float64) []byte {
	for j, digits := range e.digits {
		dst = fmt.Appendf(dst, " %*s", digits+numberPadding, text.Number(vector[j], digits))
	}
	return e.appendEllipsis(dst)
}

func (e tableEncoder) appendEllipsis(dst []byte) []byte {
	if e.Points.Dim() > len(e.digits) {
		return append(dst, " …"...)
	}
	return dst
}

func cell(x float64, digits int) string {
	if math.IsInf(x, 0) {
		return "-"
	}
	return text.Number(x, digits)
}

func (e tableEncoder) line(dst []byte, l *line) []byte {
	if e.Neurons {
		dst = e.headings(dst)
	}
	dst = e.appendVector(fmt.Appendf(dst, "%6d", l.Cycle), l.W)
	dst = fmt.Appendf(dst, " %7d %12s %11s %12s %9s\n", e.Row(l.Winner),
		cell(l.Distance, tableDigits), cell(l.rate(), 5), cell(l.LowerBound, tableDigits), cell(l.Gap, 3))
	if !e.Neurons {
		return dst
	}
	dst = fmt.Appendf(e.appendNames(fmt.Appendf(dst, "%6s", "row"), "p"), " %7s %12s\n", "rank", "distance")
	for i, distance := range l.distances {
		dst = e.appendVector(fmt.Appendf(dst, "%6d", e.Row(i)), e.Points.At(i))
		dst = fmt.Appendf(dst, " %7d %12s", l.ranks[i], cell(distance, tableDigits))
		if i == l.Winner {
			dst = append(dst, "  winner"...)
		}
		dst = append(dst, '\n')
	}
	return append(e.appendVector(fmt.Appendf(dst, "%6s", "new W"), l.Next), "\n\n"...)
}

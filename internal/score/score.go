package score

import (
	"context"
	"io"

	"github.com/netsim/netsim/internal/parallel"
	"github.com/netsim/netsim/pointio"
)

// Scanner reads an input a part at a time, as [pointio.Scan] does.
type Scanner func(options pointio.Options, visit func(part *pointio.Table) error) (*pointio.Table, error)

// Tally is what a whole input came to.
type Tally struct {
	Table        *pointio.Table // with no points
	Rows, Inside int
	WithRadii    bool
}

// piece is some whole rows of a part, which one core scores.
type piece struct {
	from, to     int
	lines        []byte
	rows, inside int
}

// pieceSize is in coordinates. It makes a piece long beside the cost of sharing it out.
const pieceSize = 4096

// Score writes a line for each row of an input as it is read, in CSV or JSON. With
// options.GroupBy, a row is measured against its own group's ball.
func (r *Result) Score(ctx context.Context, w io.Writer, asJSON bool, options pointio.Options, scan Scanner) (tally Tally, err error) {
	j, err := newJudge(r, options.GroupBy != "")
	if err != nil {
		return Tally{}, err
	}
	format := newFormat(r, asJSON)
	var pieces []piece
	lines := format.header()
	tally.Table, err = scan(r.prefer(options), func(part *pointio.Table) error {
		if tally.Rows == 0 {
			if err := r.checkColumns(part, options.Columns != ""); err != nil {
				return err
			}
		}
		pieces, tally.WithRadii = cut(pieces, part), part.Radii != nil
		if err := parallel.Each(ctx, len(pieces), func(k int) error { return pieces[k].score(j, format, part) }); err != nil {
			return err
		}
		for _, p := range pieces {
			lines, tally.Rows, tally.Inside = append(lines, p.lines...), tally.Rows+p.rows, tally.Inside+p.inside
		}
		_, err := w.Write(lines)
		lines = lines[:0]
		return err
	})
	return tally, err
}

// cut divides a part between rows, and reuses the memory of the last part's pieces.
func cut(old []piece, part *pointio.Table) []piece {
	pieces, count := old[:0], part.Len()
	for from, to := 0, 0; from < count; from = to {
		for to = min(from+1+pieceSize/part.Dim, count); to < count && part.Row(to) == part.Row(to-1); {
			to++
		}
		next := piece{from: from, to: to}
		if len(pieces) < len(old) {
			next.lines = old[len(pieces)].lines[:0]
		}
		pieces = append(pieces, next)
	}
	return pieces
}

// score writes the piece's lines. A feature has the verdict of its worst vertex.
func (p *piece) score(j *judge, format *format, part *pointio.Table) error {
	verdicts, err := j.verdicts(part, p.from, p.to)
	if err != nil {
		return err
	}
	lines, rows, inside := p.lines, 0, 0 // the pieces share cache lines
	for i, next := p.from, part.Row(p.from); i < p.to; rows++ {
		first, row, worst := i, next, verdicts[i-p.from]
		for i++; i < p.to; i++ {
			if next = part.Row(i); next != row {
				break
			}
			if v := verdicts[i-p.from]; v.isWorse(worst) {
				worst = v
			}
		}
		if lines = format.line(lines, row, part.Label(first), worst); worst.inside {
			inside++
		}
	}
	p.lines, p.rows, p.inside = lines, rows, inside
	return nil
}

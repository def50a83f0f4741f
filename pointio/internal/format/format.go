// Package format is what the formats in its folders share. Each offers a sample to a
// [Sink], sends it every row, and returns a [Writer] of those rows.
package format

import (
	"bufio"
	"iter"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/netsim/netsim/pointio/internal/layout"
)

// BlockSize is the bytes in a block, which stays in a core's own cache with its numbers.
const BlockSize = 256 << 10

// A Block yields consecutive rows, and may reuse their memory. It runs on another
// goroutine, perhaps twice.
type Block = iter.Seq[*layout.Row]

// A Sink turns a format's rows into points.
type Sink interface {
	// Start chooses the columns, before the first Add.
	Start(*layout.Sample) (*layout.Layout, error)
	// Add takes the next rows. Its error may be that of any earlier block.
	Add(Block) error
	// Wait finishes the blocks so far, and counts their rows. Their faults come earlier
	// in the input than later, so that is returned only if they have none.
	Wait(later error) (rows int, err error)
	// Note tells the user of something that was passed over.
	Note(format string, args ...any)
}

// Kept is a row to write again: its number from 1, and its Source.
type Kept struct {
	Row    int
	Source string
}

// A Writer writes some of the rows, in order. It may leave w's errors to Flush.
type Writer func(w *bufio.Writer, rows []Kept) error

// Framed writes the rows' sources between a head and a tail.
func Framed(head, separator, tail string) Writer {
	return func(w *bufio.Writer, rows []Kept) error {
		_, _ = w.WriteString(head)
		for k, row := range rows {
			if k > 0 {
				_, _ = w.WriteString(separator)
			}
			_, _ = w.WriteString(row.Source)
		}
		_, err := w.WriteString(tail)
		return err
	}
}

// Size writes a limit, such as 16 MiB.
func Size(bytes int64) string { return strings.Replace(humanize.IBytes(uint64(bytes)), ".0 ", " ", 1) }

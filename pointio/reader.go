package pointio

import (
	"context"
	"runtime"
	"slices"

	"github.com/netsim/netsim/internal/guard"
)

// A reader fills batches on all cores, and joins them in order into a table.
type reader struct {
	ctx   context.Context
	opts  Options
	size  int64 // of the input in bytes, or 0 if unknown
	table *Table
	parts chan *Table // where Scan's batches go, in place of the table

	*layout
	carried
	tallies
	queue      []*batch
	overflow   [][]float64 // coordinates past the room that was made for them
	groupIndex map[string]int32
	pointCount int
	idle       int // bytes of blank lines and comments since the last row
	sums       []float64
}

// start chooses the layout.
func (r *reader) start(format Format, s *sample) (err error) {
	r.table.Format = format
	for _, c := range s.columns {
		r.table.AllColumns = append(r.table.AllColumns, c.name)
	}
	if r.layout, err = chooseLayout(s, r.opts, r.table.Name); err == nil {
		r.describe(r.table)
		r.sums = make([]float64, r.table.Dim)
	}
	return err
}

// submit has fill add the next rows, which take size bytes of the input, to a batch on
// another goroutine. It may be called a second time, with another batch.
func (r *reader) submit(size int, fill func(*batch)) error {
	// Long lines go nearly one at a time.
	for len(r.queue) > min(2*runtime.GOMAXPROCS(0), 32) || len(r.queue) > 1 && size > 16*blockSize {
		if err := r.mergeOldest(); err != nil {
			return err
		}
	}
	b := r.newBatch(size, fill)
	b.unfinished = "" // a guess, which mergeOldest checks
	r.queue = append(r.queue, b)
	go b.run()
	return r.ctx.Err()
}

func (r *reader) newBatch(size int, fill func(*batch)) *batch {
	return &batch{layout: r.layout, carried: r.carried, size: size, fill: fill, filled: make(chan struct{})}
}

func (b *batch) run() {
	defer close(b.filled)
	defer guard.Recover(&b.failure)
	b.fill(b)
}

// drain merges the batches that are waiting. Their faults come earlier in the input
// than err, so it is returned only if they have none.
func (r *reader) drain(err error) error {
	for len(r.queue) > 0 {
		if err := r.mergeOldest(); err != nil {
			return err
		}
	}
	return err
}

func (r *reader) mergeOldest() error {
	b := r.queue[0]
	r.queue = slices.Delete(r.queue, 0, 1)
	<-b.filled
	// It was filled on the guess that it starts at a row and agrees on the decimal mark.
	if r.unfinished != "" || r.mark != 0 && b.mark != r.mark {
		b = r.newBatch(b.size, b.fill)
		b.run()
	}
	err := r.merge(b)
	if err != nil {
		r.queue = nil
	}
	return err
}

package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"runtime"
)

const blockSize = 256 << 10 // a block and its numbers stay in a core's own cache

var (
	errLongLine    = fmt.Errorf("the line is longer than the limit of %s; write one point on each line, or use .npy", byteSize(maxLine))
	errWithoutRows = fmt.Errorf("blank lines and comments run on past the limit of %s", byteSize(maxWithoutRows))
)

// A blockReader cuts a stream into blocks of whole lines.
type blockReader struct {
	r     io.Reader
	carry []byte // the start of a line that the last block left out
	done  bool
}

// next returns the next block, in buffer if it fits.
func (br *blockReader) next(buffer []byte) ([]byte, error) {
	block := buffer[:0]
	block = append(block, br.carry...)
	for goal := len(block) + blockSize; ; goal = min(2*goal, maxLine+2) {
		for len(block) < goal && !br.done {
			block = roomFor(block, min(peekSize, goal-len(block)))
			n, err := br.r.Read(block[len(block):min(cap(block), goal)])
			block = block[:len(block)+n]
			if br.done = errors.Is(err, io.EOF); err != nil && !br.done {
				return nil, err
			}
		}
		if len(block) > maxLine && !bytes.ContainsAny(block[:maxLine+1], "\r\n") {
			return nil, errLongLine
		}
		if br.done {
			return block, nil
		}
		// A final \r may be half of a line end, so it waits for the next block.
		if end := bytes.LastIndexAny(bytes.TrimSuffix(block, []byte("\r")), "\r\n") + 1; end > 0 {
			br.carry = append(br.carry[:0], block[end:]...)
			return block[:end], nil
		}
	}
}

// queueDepth is how many blocks are in flight: enough to keep the cores busy.
func queueDepth() int { return min(4*runtime.GOMAXPROCS(0), 32) }

// A job parses one block on a goroutine of its own.
type job struct {
	*rowParser
	block  []byte
	parsed chan struct{}
}

// A pipeline parses blocks in parallel and merges them in order.
//
// Each block is parsed on the guess that it starts at a record and agrees with
// the earlier ones on the decimal mark. The rare wrong guess is found at the
// merge, which parses that block again.
type pipeline struct {
	*builder
	dialect
	template batch

	lineCount   int
	hollowRows  int
	hiddenRows  tally
	withoutRows int // bytes since the last row
	lastRow     []byte
	unfinished  []byte
}

// run reads first, and then the rest of blocks.
func (p *pipeline) run(first []byte, blocks *blockReader) error {
	var queue []*job
	defer func() {
		for _, j := range queue {
			<-j.parsed
		}
	}()
	start := func(j *job) {
		queue = append(queue, j)
		mark := p.template.mark
		go func() {
			j.parse(j.block, mark)
			j.parsed <- struct{}{}
		}()
	}
	mergeOldest := func() (*job, error) {
		j := queue[0]
		queue = append(queue[:0], queue[1:]...)
		<-j.parsed
		return j, p.mergeJob(j)
	}

	start(p.newJob(first))
	depth := queueDepth()
	var readErr error
	for !blocks.done && readErr == nil {
		var j *job
		if len(queue) < depth && len(queue[len(queue)-1].block) <= 4*blockSize { // long lines go one at a time
			j = p.newJob(make([]byte, 0, blockSize+peekSize))
		} else if oldest, err := mergeOldest(); err != nil {
			return err
		} else {
			j = oldest
		}
		if j.block, readErr = blocks.next(j.block); readErr == nil {
			start(j)
		}
	}
	for len(queue) > 0 {
		if _, err := mergeOldest(); err != nil {
			return err
		}
	}
	switch {
	case errors.Is(readErr, errLongLine):
		return faultAt(p.lineCount+1, "%v", readErr)
	case readErr == nil && len(p.unfinished) > 0:
		return faultAt(p.lineCount+1, "%v", errOpenQuote)
	}
	return readErr
}

func (p *pipeline) newJob(block []byte) *job {
	return &job{newRowParser(p.template, p.dialect), block, make(chan struct{}, 1)}
}

func (p *pipeline) mergeJob(j *job) error {
	mark := p.template.mark
	if len(p.unfinished) > 0 {
		j.parse(append(p.unfinished, j.block...), mark)
	} else if mark != noMark && j.mark != mark {
		j.parse(j.block, mark)
	}
	if p.rowCount == 0 && len(j.block) > blockSize/2 {
		// A quarter to spare, which takes no memory until it is written.
		p.expect(int(1.25 * float64(j.rows.count) * float64(p.size) / float64(len(j.block))))
	}
	if err := p.merge(&j.batch, p.lineCount); err != nil {
		return err
	}
	p.template.mark = j.mark
	p.hiddenRows.add(j.hiddenRows, p.lineCount)
	p.lineCount += j.lineCount
	p.hollowRows += j.hollowRows
	if p.withoutRows += len(j.block); j.rowCount+j.meshLines > 0 {
		p.withoutRows = 0
		p.lastRow = append(p.lastRow[:0], j.lastRow...)
	}
	p.unfinished = append(p.unfinished[:0], j.unfinished...)
	switch {
	case len(p.unfinished) > maxLine:
		return faultAt(p.lineCount+1, "a quote opens here and is not closed within the limit of %s", byteSize(maxLine))
	case p.withoutRows > maxWithoutRows:
		return faultAt(p.lineCount, "%v", errWithoutRows)
	}
	return nil
}

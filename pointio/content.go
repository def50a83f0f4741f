package pointio

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/klauspost/compress/gzip"

	"github.com/netsim/netsim/pointio/internal/format"
)

const (
	gzipMagic   = "\x1f\x8b"
	peekSize    = 4 << 10
	bufferSize  = 64 << 10
	maxInMemory = 1 << 30

	// Measurements shrink 2 to 20 times under gzip, and pure repetition 100 to
	// 1,000 times. Judging by the ratio stops a bomb long before its numbers
	// reach their limit, which takes 8 GiB.
	maxExpansion  = 64
	freeExpansion = 128 << 20
)

var errExpansion = fmt.Errorf("the gzip data expands more than %d times, which is the limit past %s; if it is sound, decompress it first",
	maxExpansion, format.Size(freeExpansion))

// content is an input's bytes, decompressed and limited.
type content struct {
	*bufio.Reader
	file *io.SectionReader // the same bytes, or nil
}

// whole gives the random access that an archive needs, by reading a pipe into memory
// or, with copied, any input.
func (c *content) whole(copied bool) (*io.SectionReader, error) {
	if c.file != nil && !copied {
		return c.file, nil
	}
	data, err := io.ReadAll(io.LimitReader(c, maxInMemory+1))
	if len(data) > maxInMemory {
		return nil, fmt.Errorf("larger than the limit of %s for this format from a pipe or gzip, or when rows are kept", format.Size(maxInMemory))
	}
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), err
}

func openContent(ctx context.Context, r io.Reader, maxBytes int64) (*content, error) {
	file := regularFile(r)
	stored := &meter{ctx: ctx, r: r, limit: maxBytes}
	raw := bufio.NewReaderSize(stored, bufferSize)
	start, err := peek(raw)
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(start, []byte(gzipMagic)) {
		if file != nil && file.Size() > maxBytes {
			return nil, stored.tooLarge()
		}
		return &content{raw, file}, nil
	}
	raw = bufio.NewReaderSize(raw, freeExpansion/maxExpansion)
	if maxBytes > freeExpansion && startsAsBomb(raw) {
		return nil, errExpansion
	}
	unzipped, err := gzip.NewReader(raw)
	if err != nil {
		return nil, stored.gzipFault(err)
	}
	return &content{Reader: bufio.NewReaderSize(&meter{ctx: ctx, r: unzipped, limit: maxBytes, packed: stored}, bufferSize)}, nil
}

// startsAsBomb tries the start of gzip data, keeping nothing, so that the usual
// bomb is refused before it takes any memory. Reading it again finds any fault.
func startsAsBomb(packed *bufio.Reader) bool {
	start, _ := packed.Peek(packed.Size())
	trial, err := gzip.NewReader(bytes.NewReader(start))
	if err != nil {
		return false
	}
	n, _ := io.CopyN(io.Discard, trial, freeExpansion+1)
	return n > freeExpansion
}

// regularFile returns r if it is one, and is still at its start.
func regularFile(r io.Reader) *io.SectionReader {
	if f, ok := r.(*os.File); ok {
		info, err := f.Stat()
		if at, _ := f.Seek(0, io.SeekCurrent); err == nil && info.Mode().IsRegular() && at == 0 {
			return io.NewSectionReader(f, 0, info.Size())
		}
	}
	return nil
}

// peek returns the first bytes of r without consuming them.
func peek(r *bufio.Reader) ([]byte, error) {
	start, err := r.Peek(peekSize)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return start, err
}

// A meter ends a stream that is cancelled or grows too large.
type meter struct {
	ctx    context.Context
	r      io.Reader
	limit  int64
	packed *meter // the compressed stream beneath r, if any
	count  int64
	err    error // sticks, so that a terminal is not asked for a second end of file
}

func (m *meter) Read(p []byte) (int, error) {
	if m.err == nil {
		m.err = m.ctx.Err()
	}
	if m.err != nil {
		return 0, m.err
	}
	n, err := m.r.Read(p)
	m.count += int64(n)
	switch {
	case m.count > m.limit:
		err = m.tooLarge()
	case m.packed == nil:
	case m.count > max(freeExpansion, maxExpansion*m.packed.count):
		err = errExpansion
	case err != nil && !errors.Is(err, io.EOF):
		err = m.packed.gzipFault(err)
	}
	m.err = err
	return n, err
}

func (m *meter) tooLarge() error {
	return fmt.Errorf("larger than the limit of %s; split it, or use a sample of its rows", format.Size(m.limit))
}

// gzipFault blames the compressed data for err, unless reading it failed.
func (m *meter) gzipFault(err error) error {
	if m.err != nil && !errors.Is(m.err, io.EOF) {
		return m.err
	}
	return fmt.Errorf("the gzip data is damaged or cut short: %w", err)
}

package pointio

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/klauspost/compress/gzip"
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
	maxExpansion, byteSize(freeExpansion))

// content is an input's bytes, decompressed and limited.
type content struct {
	*bufio.Reader
	size int64       // or 0 if unknown
	file io.ReaderAt // the same bytes, or nil
}

// whole gives the random access that an archive needs, by reading a pipe into memory
// or, with copied, any input.
func (c *content) whole(copied bool) (*io.SectionReader, error) {
	if c.file != nil && !copied {
		return io.NewSectionReader(c.file, 0, c.size), nil
	}
	data, err := io.ReadAll(io.LimitReader(c, maxInMemory+1))
	if len(data) > maxInMemory {
		return nil, fmt.Errorf("larger than the limit of %s for this format from a pipe or gzip, or when rows are kept", byteSize(maxInMemory))
	}
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), err
}

func openContent(ctx context.Context, r io.Reader, maxBytes int64) (*content, error) {
	size, file := sizeOf(r)
	stored := &meter{ctx: ctx, r: r, limit: maxBytes}
	raw := bufio.NewReaderSize(stored, bufferSize)
	start, err := peek(raw)
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(start, []byte(gzipMagic)) {
		if size > maxBytes {
			return nil, stored.tooLarge()
		}
		return &content{raw, size, file}, nil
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
	const bestRatio = 1032 // of the DEFLATE format
	if len(start) < freeExpansion/bestRatio {
		return false
	}
	trial, err := gzip.NewReader(bytes.NewReader(start))
	if err != nil {
		return false
	}
	n, _ := io.CopyN(io.Discard, trial, freeExpansion+1)
	return n > freeExpansion
}

// sizeOf returns the size of a file or a slice that is still at its start.
func sizeOf(r io.Reader) (int64, io.ReaderAt) {
	file, ok := r.(interface {
		io.Seeker
		io.ReaderAt
	})
	if !ok {
		return 0, nil
	}
	if at, err := file.Seek(0, io.SeekCurrent); err != nil || at != 0 {
		return 0, nil
	}
	switch r := r.(type) {
	case fs.File:
		if info, err := r.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size(), file
		}
	case interface{ Size() int64 }:
		return r.Size(), file
	}
	return 0, nil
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
	return fmt.Errorf("larger than the limit of %s; split it, or use a sample of its rows", byteSize(m.limit))
}

// gzipFault blames the compressed data for err, unless reading it failed.
func (m *meter) gzipFault(err error) error {
	if m.err != nil && !errors.Is(m.err, io.EOF) {
		return m.err
	}
	return fmt.Errorf("the gzip data is damaged or cut short: %w", err)
}

func byteSize(n int64) string { return strings.Replace(humanize.IBytes(uint64(n)), ".0 ", " ", 1) }

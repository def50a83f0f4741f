package input

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/klauspost/compress/gzip"
)

const (
	gzipMagic  = "\x1f\x8b"
	peekSize   = 4 << 10
	bufferSize = 64 << 10

	// Measurements shrink 2 to 20 times under gzip, and pure repetition 100 to
	// 1,000 times. Judging by the ratio stops a bomb long before its numbers
	// reach their limit, which takes 8 GiB.
	maxExpansion  = 64
	freeExpansion = 128 << 20
)

var errExpansion = fmt.Errorf("the gzip data expands more than %d times, which is the limit past %s; if it is sound, decompress it first",
	maxExpansion, byteSize(freeExpansion))

// openContent returns r's bytes, decompressed and limited, and how many there
// are if that is known, or else 0.
func openContent(ctx context.Context, r io.Reader, maxBytes int64) (*bufio.Reader, int64, error) {
	size := sizeOf(r)
	stored := &meter{ctx: ctx, r: r, limit: maxBytes}
	content := bufio.NewReaderSize(stored, bufferSize)
	start, err := peek(content)
	if err != nil {
		return nil, 0, err
	}
	if !bytes.HasPrefix(start, []byte(gzipMagic)) {
		if size > maxBytes {
			return nil, 0, stored.tooLarge()
		}
		return content, size, nil
	}
	content = bufio.NewReaderSize(content, freeExpansion/maxExpansion)
	if maxBytes > freeExpansion && startsAsBomb(content) {
		return nil, 0, errExpansion
	}
	unzipped, err := gzip.NewReader(content)
	if err != nil {
		return nil, 0, stored.gzipFault(err)
	}
	return bufio.NewReaderSize(&meter{ctx: ctx, r: unzipped, limit: maxBytes, packed: stored}, bufferSize), 0, nil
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

func sizeOf(r io.Reader) int64 {
	switch r := r.(type) {
	case fs.File:
		if info, err := r.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size()
		}
	case interface{ Len() int }:
		return int64(r.Len())
	}
	return 0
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

func byteSize(n int64) string {
	for i, unit := range []string{"GiB", "MiB", "KiB"} {
		if size := int64(1) << (30 - 10*i); n%size == 0 {
			return fmt.Sprintf("%d %s", n/size, unit)
		}
	}
	return fmt.Sprintf("%d bytes", n)
}

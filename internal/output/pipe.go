package output

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"runtime"
	"sync"
	"syscall"

	"github.com/netsim/netsim/internal/interrupt"
)

// ErrStdoutClosed says that the reader of standard output has left, as head does. It
// is the one failed write that is no fault.
var ErrStdoutClosed = errors.New("standard output was closed")

// Stdout returns standard output. If it is a pipe, a blocked write ends soon after ctx does.
func Stdout(ctx context.Context) io.Writer { return standard(ctx, os.Stdout, ErrStdoutClosed) }

// Stderr is as [Stdout], but a reader that leaves stops nothing.
func Stderr(ctx context.Context) io.Writer { return standard(ctx, os.Stderr, nil) }

func standard(ctx context.Context, file *os.File, whenClosed error) io.Writer {
	if info, err := file.Stat(); err != nil || !isPipe(info) {
		return file
	}
	return &pipe{ctx: ctx, file: file, whenClosed: whenClosed}
}

func isPipe(info fs.FileInfo) bool { return info.Mode()&(fs.ModeNamedPipe|fs.ModeSocket) != 0 }

// pipe writes to a reader that may stall or leave.
type pipe struct {
	ctx        context.Context
	file       *os.File
	whenClosed error // what a write returns once the reader has left

	mu      sync.Mutex
	chunk   []byte // a copy, since a write that is left behind keeps it
	failure error
}

func (p *pipe) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	written := 0
	for written < len(data) && p.failure == nil {
		p.chunk = append(p.chunk[:0], data[written:min(len(data), written+bufferSize)]...)
		var n int
		n, p.failure = interrupt.Await(p.ctx, func() (int, error) { return p.file.Write(p.chunk) })
		written += n
	}
	switch {
	case !readerLeft(p.failure, runtime.GOOS):
		return written, p.failure
	case p.whenClosed == nil:
		return len(data), nil
	}
	return written, p.whenClosed
}

func readerLeft(err error, system string) bool {
	const brokenPipe, noData = syscall.Errno(109), syscall.Errno(232)
	return errors.Is(err, syscall.EPIPE) || system == "windows" && (errors.Is(err, brokenPipe) || errors.Is(err, noData))
}

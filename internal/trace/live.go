package trace

import (
	"bufio"
	"io"
	"os"
	"time"

	"golang.org/x/term"
)

// HeightOf returns the rows of the terminal that w is, or 0 if it is none.
func HeightOf(w io.Writer) (rows int) {
	if file, ok := w.(*os.File); ok {
		_, rows, _ = term.GetSize(int(file.Fd())) // it fails on anything else
	}
	return max(rows, 0)
}

// Live gathers the lines of fast cycles into few writes, and shows those of slow cycles
// at once. Call Flush at the end.
type Live struct {
	buffer *bufio.Writer
	due    time.Time
}

// NewLive returns a Live that writes to w.
func NewLive(w io.Writer) *Live { return &Live{buffer: bufio.NewWriterSize(w, 64<<10)} }

func (l *Live) Write(data []byte) (int, error) {
	n, err := l.buffer.Write(data)
	if now := time.Now(); err == nil && now.After(l.due) {
		err, l.due = l.Flush(), now.Add(50*time.Millisecond)
	}
	return n, err
}

// Flush writes what is left.
func (l *Live) Flush() error { return l.buffer.Flush() }
